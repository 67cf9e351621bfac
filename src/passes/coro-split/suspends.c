/* Takes the suspend points out. Each records its number in the frame and goes on to the code that
 * returns. The blocks behind it are cut off for now: the parts will enter there. */
#include "passes/coro-split/phases.h"

LLVMValueRef resume_index(const Coroutine *coroutine, const Suspend *suspend)
{
    return LLVMConstInt(frame_field(coroutine, coroutine->index_field)->layout.type,
                        suspend->number, false);
}

static void build_index_store(const Coroutine *coroutine, IrBuilder *builder,
                              const Suspend *suspend)
{
    build_field_store(coroutine, builder, coroutine->index_field, resume_index(coroutine, suspend),
                      "index.addr");
}

static void build_done_store(const Coroutine *coroutine, IrBuilder *builder)
{
    build_field_store(coroutine, builder, RESUME_FIELD,
                      LLVMConstNull(LLVMTypeOf(coroutine->function)), "resume.addr");
}

static void store_index(const Coroutine *coroutine, const Suspend *suspend)
{
    LLVMValueRef save = LLVMIsAInstruction(LLVMGetOperand(suspend->call, 0));
    LLVMValueRef place = save ? save : suspend->call;
    g_autoptr(IrBuilder) builder = insertion_builder(insertion_before(place), place);
    const char *point = save ? N_("at llvm.coro.save: from here on it may be resumed")
                             : N_("just before the suspend point");

    build_index_store(coroutine, builder, suspend);
    narrate(&(Narration){
        .rule = "store-index",
        .summary = N_("Store the resume index {0}"),
        .why = N_("Field {1} records where the coroutine stopped. The resume and destroy functions "
                  "will switch on it to come back to suspend {0}."),
        .point = point,
        .words = {say_number(suspend->number), say_number(coroutine->index_field)},
        .subjects = &suspend->call,
        .n_subjects = 1,
        .field_number = coroutine->index_field + 1,
    });
    if (!suspend->final)
        return;

    build_done_store(coroutine, builder);
    narrate(&(Narration){
        .rule = "final-suspend",
        .summary = N_("Mark the coroutine as done at suspend {0}"),
        .why = N_("After the final suspend a coroutine may only be destroyed. Its resume function "
                  "becomes null, which is what llvm.coro.done tests."),
        .point = point,
        .words = {say_number(suspend->number)},
        .subjects = &suspend->call,
        .n_subjects = 1,
        .field_number = RESUME_FIELD + 1,
    });
}

static void cut(Suspend *suspend)
{
    LLVMValueRef choice = LLVMGetNextInstruction(suspend->call);
    LLVMValueRef save = LLVMIsAInstruction(LLVMGetOperand(suspend->call, 0));
    guint pause = suspend_successor(suspend, WAY_PAUSE);
    const char *target = say_block(LLVMGetSuccessor(choice, pause));

    suspend->on_resume = LLVMGetSuccessor(choice, suspend_successor(suspend, WAY_RESUME));
    suspend->on_destroy = LLVMGetSuccessor(choice, suspend_successor(suspend, WAY_DESTROY));
    keep_only_successor(choice, pause);
    LLVMInstructionEraseFromParent(g_steal_pointer(&suspend->call));
    if (save)
        LLVMInstructionEraseFromParent(save);
    narrate(&(Narration){
        .rule = "cut-suspend",
        .summary = N_("Suspend {0} leaves through {1}"),
        .why = N_("Whichever function reaches a suspend point goes on to {1}, to return. The other "
                  "ways out are taken by a later call, so their edges go."),
        .words = {say_number(suspend->number), target},
    });
}

/* `final` is NULL if the body never ends normally, and the final suspend was deleted as dead. */
static void mark_done_on_unwind(const Coroutine *coroutine, const Suspend *final)
{
    g_autoptr(GPtrArray) ends = list_calls(coroutine->flow, "coro.end");

    for (guint i = 0; i < ends->len; i++) {
        LLVMValueRef end = ends->pdata[i];
        if (!end_unwinds(end) || !has_frame(coroutine, end))
            continue;

        g_autoptr(IrBuilder) builder = insertion_builder(insertion_before(end), end);
        if (final)
            build_index_store(coroutine, builder, final);
        build_done_store(coroutine, builder);
        narrate(&(Narration){
            .rule = "unwind-done",
            .summary = N_("Mark the coroutine as done when an exception leaves it"),
            .why = final ? N_("The frame outlives the exception, and its owner will destroy it. So "
                              "it is made to look as if it had reached the final suspend {0}.")
                         : N_("The frame outlives the exception, and its owner may ask whether it "
                              "is done. There is no final suspend, so the resume index stays."),
            .point = N_("just before llvm.coro.end"),
            .words = {final ? say_number(final->number) : NULL},
            .field_number = RESUME_FIELD + 1,
        });
    }
}

static void erase_unused_saves(const Coroutine *coroutine)
{
    g_autoptr(GPtrArray) saves = list_calls(coroutine->flow, "coro.save");

    for (guint i = 0; i < saves->len; i++) {
        if (LLVMGetFirstUse(saves->pdata[i]))
            continue;

        const char *name = say(saves->pdata[i]);
        LLVMInstructionEraseFromParent(saves->pdata[i]);
        narrate(&(Narration){
            .rule = "unused-save",
            .summary = N_("Delete {0}"),
            .why =
                N_("No suspend point belongs to this llvm.coro.save, so it has no index to store."),
            .words = {name},
        });
    }
}

void cut_suspends(Coroutine *coroutine)
{
    const GPtrArray *suspends = coroutine->suspends;
    const Suspend *final = NULL;

    erase_unused_saves(coroutine);
    for (guint i = 0; i < suspends->len; i++) {
        const Suspend *suspend = suspends->pdata[i];
        store_index(coroutine, suspend);
        if (suspend->final)
            final = suspend;
    }
    mark_done_on_unwind(coroutine, final);
    for (guint i = 0; i < suspends->len; i++)
        cut(suspends->pdata[i]);
}
