/* The resume, destroy and cleanup functions. Each is a copy of the whole coroutine, with a new
 * entry block that switches on the resume index. What that does not reach is deleted. */
#include "passes/coro-split/phases.h"

#include <string.h>

static const struct {
    const char *suffix;
    const char *why;
} descriptions[N_PARTS] = {
    [PART_RESUME] = {"resume", N_("{0} carries on from a suspend point. It starts as a copy of {1} "
                                  "that takes only the frame and returns nothing.")},
    [PART_DESTROY] = {"destroy", N_("{0} ends a suspended coroutine: it runs the cleanups that are "
                                    "due and frees the frame. It starts as a copy of {1}.")},
    [PART_CLEANUP] = {"cleanup",
                      N_("{0} is like the destroy function, but does not free the frame. It is for "
                         "a caller that keeps the frame on its own stack.")},
};

typedef struct {
    const Coroutine *coroutine;
    PartKind kind;
    LLVMValueRef function;
    IrCopies *copies;
} Part;

static void describe_frame_argument(const Part *part, const char *attribute, guint64 value)
{
    LLVMAddAttributeAtIndex(
        part->function, 1,
        LLVMCreateEnumAttribute(part->coroutine->context, attribute_kind(attribute), value));
}

static void set_signature(const Part *part)
{
    LLVMSetLinkage(part->function, LLVMInternalLinkage);
    LLVMSetFunctionCallConv(part->function, LLVMFastCallConv);

    /* These describe the ramp and its arguments. */
    const char *const stale[] = {"presplitcoroutine", "allocsize", "allockind", "memory"};
    for (guint i = 0; i < G_N_ELEMENTS(stale); i++)
        LLVMRemoveEnumAttributeAtIndex(part->function, LLVMAttributeFunctionIndex,
                                       attribute_kind(stale[i]));

    /* LLVM's coro-elide reads the frame's size and alignment from here. */
    describe_frame_argument(part, "dereferenceable", part->coroutine->frame_size);
    describe_frame_argument(part, "align", part->coroutine->frame_alignment);
}

static void take_frame_as_argument(const Part *part)
{
    LLVMValueRef frame = LLVMGetParam(part->function, 0);
    LLVMValueRef begin = ir_copy_of(part->copies, part->coroutine->begin);
    size_t length;

    ir_take_name(frame, begin);
    LLVMGetValueName2(frame, &length);
    if (length == 0)
        LLVMSetValueName2(frame, "frame", strlen("frame"));
    LLVMReplaceAllUsesWith(begin, frame);
    LLVMInstructionEraseFromParent(begin);
}

static void return_nothing(LLVMBasicBlockRef block)
{
    g_autoptr(IrBuilder) builder = reopen_block(block);
    LLVMBuildRetVoid(builder);
}

static void copy_function(Part *part)
{
    const Coroutine *coroutine = part->coroutine;
    g_autofree char *name =
        value_derive_name(coroutine->function, "%s", descriptions[part->kind].suffix);

    part->function =
        LLVMAddFunction(LLVMGetGlobalParent(coroutine->function), name, part_type(coroutine));
    part->copies = ir_copy_body(part->function, coroutine->function);
    set_signature(part);
    take_frame_as_argument(part);
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(part->function); block;
         block = LLVMGetNextBasicBlock(block))
        if (LLVMIsAReturnInst(LLVMGetBasicBlockTerminator(block)))
            return_nothing(block);
    narrate(&(Narration){
        .rule = "clone",
        .summary = N_("Clone {0}"),
        .why = descriptions[part->kind].why,
        .words = {say(part->function), say(coroutine->function)},
        .function = part->function,
    });
}

/* These take the token of llvm.coro.id, which only the old entry has. */
static void answer_frame_questions(const Part *part)
{
    g_autoptr(GPtrArray) calls = value_list_users(ir_copy_of(part->copies, part->coroutine->id));
    bool on_heap = part->kind != PART_CLEANUP;

    for (guint i = 0; i < calls->len; i++) {
        LLVMValueRef call = calls->pdata[i];

        if (is_intrinsic(call, "coro.alloc"))
            answer_intrinsic(call, "frame-on-heap", LLVMConstInt(LLVMTypeOf(call), on_heap, false),
                             N_("llvm.coro.alloc tells whether the frame is on the heap. It is, "
                                "except in the cleanup function."));
        else if (is_intrinsic(call, "coro.free") && on_heap)
            answer_intrinsic(call, "free-frame", LLVMGetOperand(call, 1),
                             N_("llvm.coro.free gives the memory to free, which is the frame."));
        else if (is_intrinsic(call, "coro.free"))
            answer_intrinsic(call, "free-frame", LLVMConstNull(LLVMTypeOf(call)),
                             N_("llvm.coro.free gives the memory to free. The frame belongs to the "
                                "caller here, so there is none."));
    }
}

/* Returns the switch, which has no cases yet. */
static LLVMValueRef add_entry(const Part *part)
{
    const Coroutine *coroutine = part->coroutine;
    LLVMValueRef frame = LLVMGetParam(part->function, 0);
    LLVMBasicBlockRef entry = LLVMInsertBasicBlockInContext(
        coroutine->context, LLVMGetEntryBasicBlock(part->function), "dispatch");
    LLVMBasicBlockRef bad =
        LLVMAppendBasicBlockInContext(coroutine->context, part->function, "bad.index");
    g_autoptr(IrBuilder) builder = LLVMCreateBuilderInContext(coroutine->context);

    LLVMPositionBuilderAtEnd(builder, bad);
    LLVMBuildUnreachable(builder);
    LLVMPositionBuilderAtEnd(builder, entry);
    LLVMValueRef address =
        build_field_address(coroutine, builder, frame, coroutine->index_field, "index.addr");
    LLVMValueRef index = LLVMBuildLoad2(
        builder, frame_field(coroutine, coroutine->index_field)->layout.type, address, "index");
    LLVMValueRef dispatch = LLVMBuildSwitch(builder, index, bad, coroutine->suspends->len);

    for (guint i = 0; i < coroutine->entry_values->len; i++) {
        LLVMValueRef value = ir_copy_of(part->copies, coroutine->entry_values->pdata[i]);
        erase_lifetime_markers(value); /* its lifetime may have started in another call */
        ir_move_before(value, address);
    }
    narrate(&(Narration){
        .rule = "dispatch",
        .summary = N_("Start {0} with a switch on the resume index"),
        .why = N_("The frame is the argument {1}, and field {2} says where the coroutine "
                  "stopped. The old entry will never run, so the addresses of locals move here."),
        .words = {say(part->function), say(frame), say_number(coroutine->index_field)},
        .function = part->function,
        .field_number = coroutine->index_field + 1,
    });
    return dispatch;
}

static LLVMValueRef connect_case(const Part *part, LLVMValueRef dispatch, const Suspend *suspend)
{
    LLVMBasicBlockRef original =
        part->kind == PART_RESUME ? suspend->on_resume : suspend->on_destroy;
    LLVMValueRef target = ir_copy_of(part->copies, LLVMBasicBlockAsValue(original));

    LLVMAddCase(dispatch, resume_index(part->coroutine, suspend), LLVMValueAsBasicBlock(target));
    return target;
}

static void add_case(const Part *part, LLVMValueRef dispatch, const Suspend *suspend)
{
    bool resumes = part->kind == PART_RESUME;

    if (resumes && suspend->final) {
        narrate(&(Narration){
            .rule = "final-suspend",
            .summary = N_("Suspend {0} is never resumed"),
            .why = N_("It is the final suspend, and resuming there is undefined. The switch gets "
                      "no case for it."),
            .words = {say_number(suspend->number)},
            .subjects = &dispatch,
            .n_subjects = 1,
        });
        return;
    }

    LLVMValueRef target = connect_case(part, dispatch, suspend);
    narrate(&(Narration){
        .rule = "dispatch-case",
        .summary = N_("Suspend {0} continues in {1}"),
        .why = resumes ? N_("In this function llvm.coro.suspend returns 0, for “resumed”, and that "
                            "led to {1}.")
                       : N_("In this function llvm.coro.suspend returns 1, for “destroyed”, and "
                            "that led to {1}."),
        .words = {say_number(suspend->number), say_block(LLVMValueAsBasicBlock(target))},
    });
}

/* Each step holds the whole switch, so a step for every case would take quadratic room. */
static void add_cases(const Part *part, LLVMValueRef dispatch)
{
    const GPtrArray *suspends = part->coroutine->suspends;
    guint n_single = MIN(suspends->len, MOST_STEPS_OF_A_KIND);

    for (guint i = 0; i < n_single; i++)
        add_case(part, dispatch, suspends->pdata[i]);
    if (n_single == suspends->len)
        return;

    for (guint i = n_single; i < suspends->len; i++) {
        const Suspend *suspend = suspends->pdata[i];
        if (part->kind != PART_RESUME || !suspend->final)
            connect_case(part, dispatch, suspend);
    }
    narrate(&(Narration){
        .rule = "dispatch-case",
        .summary = N_("Add the cases from suspend {0} on"),
        .why = N_("Each continues in the same way as those above."),
        .words = {say_number(n_single)},
    });
}

/* Leaves the function after the instruction; through `pad`, if there is one. */
static void leave_after(LLVMValueRef instruction, LLVMValueRef pad)
{
    LLVMBasicBlockRef block = LLVMGetInstructionParent(instruction);
    LLVMValueRef next = LLVMGetNextInstruction(instruction);
    g_autofree char *name = value_derive_name(LLVMBasicBlockAsValue(block), "rest");

    if (!LLVMIsATerminatorInst(next) || LLVMGetNumSuccessors(next) > 0)
        ir_split_block(next, name);

    g_autoptr(IrBuilder) builder = reopen_block(block);
    if (pad)
        LLVMBuildCleanupRet(builder, pad, NULL);
    else
        LLVMBuildRetVoid(builder);
}

/* Their code generators refuse an indirect musttail call, unless a feature is turned on. */
static bool lacks_tail_calls(const Part *part)
{
    const char *triple = LLVMGetTarget(LLVMGetGlobalParent(part->function));
    return g_str_has_prefix(triple, "wasm") || g_str_has_prefix(triple, "powerpc") ||
           g_str_has_prefix(triple, "ppc");
}

static void lower_transfer(const Part *part, LLVMValueRef call)
{
    LLVMSetTailCallKind(call,
                        lacks_tail_calls(part) ? LLVMTailCallKindTail : LLVMTailCallKindMustTail);
    leave_after(call, NULL);
    narrate(&(Narration){
        .rule = "symmetric-transfer",
        .summary = N_("Resume {0} with a tail call"),
        .why = N_("All that is left here is to return. With a tail call, coroutines can hand over "
                  "to each other for ever without growing the stack."),
        .words = {say(LLVMGetOperand(call, 0))},
    });
}

static void lower_end(LLVMValueRef end)
{
    bool unwinds = end_unwinds(end);
    const char *block = say_block(LLVMGetInstructionParent(end));

    answer_end(end, false);
    if (!unwinds || end_funclet(end))
        leave_after(end, unwinds ? end_funclet(end) : NULL);
    LLVMInstructionEraseFromParent(end);
    narrate(&(Narration){
        .rule = "end",
        .summary = unwinds ? N_("Let the exception out in {0}") : N_("Return in {0}"),
        .why = unwinds ? N_("At this llvm.coro.end an exception leaves the coroutine, and goes to "
                            "whoever resumed it.")
                       : N_("What follows llvm.coro.end is for the ramp alone. Here the function "
                            "returns to whoever resumed or destroyed the coroutine."),
        .words = {block},
    });
}

static void lower_intrinsics(const Part *part)
{
    const Coroutine *coroutine = part->coroutine;
    g_autoptr(Flow) flow = flow_new(part->function);
    g_autoptr(GPtrArray) instructions = list_instructions(flow);
    g_autoptr(GHashTable) transfers = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < coroutine->transfers->len; i++)
        g_hash_table_add(transfers, ir_copy_of(part->copies, coroutine->transfers->pdata[i]));
    for (guint i = 0; i < instructions->len; i++) {
        LLVMValueRef call = instructions->pdata[i];

        if (g_hash_table_contains(transfers, call))
            lower_transfer(part, call);
        else if (is_intrinsic(call, "coro.end"))
            lower_end(call);
        else if (is_intrinsic(call, "coro.is_in_ramp"))
            answer_intrinsic(call, "in-ramp", LLVMConstNull(LLVMTypeOf(call)),
                             N_("This function is not the ramp."));
    }
}

static void erase_unused_addresses(const Part *part)
{
    const GPtrArray *originals = part->coroutine->entry_values;
    bool erased = false;

    for (guint i = originals->len; i-- > 0;) {
        LLVMValueRef value = ir_copy_of(part->copies, originals->pdata[i]);
        if (!LLVMGetFirstUse(value)) {
            ir_erase(value);
            erased = true;
        }
    }
    if (erased)
        narrate(&(Narration){
            .rule = "unused-addresses",
            .summary = N_("Delete the addresses that {0} does not use"),
            .why = N_("The code that used these locals runs in other parts of the coroutine."),
            .words = {say(part->function)},
        });
}

LLVMValueRef create_part(const Coroutine *coroutine, PartKind kind)
{
    Part part = {coroutine, kind};

    copy_function(&part);
    answer_frame_questions(&part);
    add_cases(&part, add_entry(&part));
    lower_intrinsics(&part);
    prune_function(part.function);
    erase_unused_addresses(&part);
    ir_copies_free(part.copies);
    return part.function;
}
