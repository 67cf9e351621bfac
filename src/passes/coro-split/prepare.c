/* Brings a coroutine into the form that the later phases rely on:
 *   - the entry reaches every block;
 *   - a suspend point is followed by a switch on its result, with an edge for each way out;
 *   - the edges for resuming and destroying lead to blocks without PHIs;
 *   - after llvm.coro.begin, no address is used that was derived from a local before it.
 */
#include "passes/common/edges.h"
#include "passes/common/unreachable.h"
#include "passes/coro-split/phases.h"

static void answer_own_addresses(const Coroutine *coroutine)
{
    g_autoptr(GPtrArray) instructions = list_instructions(coroutine->flow);

    for (guint i = 0; i < instructions->len; i++) {
        LLVMValueRef call = instructions->pdata[i];
        LLVMValueRef known = NULL;

        if (is_intrinsic(call, "coro.frame") && has_frame(coroutine, call))
            known = coroutine->begin;
        else if (is_intrinsic(call, "coro.promise") &&
                 LLVMGetOperand(call, 0) == coroutine->begin && LLVMIsNull(LLVMGetOperand(call, 2)))
            known = coroutine->promise;
        if (known && LLVMTypeOf(known) == LLVMTypeOf(call))
            answer_intrinsic(
                call, "own-address", known,
                N_("{0} asks for the address of this coroutine's own frame or promise, and "
                   "that is {1}."));
    }
}

void redirect_late_uses(const Coroutine *coroutine, LLVMValueRef from, LLVMValueRef to)
{
    for (LLVMUseRef use = LLVMGetFirstUse(from), next; use; use = next) {
        next = LLVMGetNextUse(use);
        if (has_frame(coroutine, use_place(use)))
            ir_use_set(use, to);
    }
}

static bool has_late_use(const Coroutine *coroutine, LLVMValueRef value)
{
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use))
        if (has_frame(coroutine, use_place(use)))
            return true;
    return false;
}

/* Users go first: the copy of one is a late use of its operands. */
static void rederive_early_addresses(const Coroutine *coroutine)
{
    g_autoptr(GPtrArray) addresses = list_early_addresses(coroutine);

    for (guint i = addresses->len; i-- > 0;) {
        LLVMValueRef early = addresses->pdata[i];
        if (!has_late_use(coroutine, early))
            continue;

        InsertionPoint point = after_begin(coroutine);
        g_autoptr(IrBuilder) builder = insertion_builder(point, early);
        g_autofree char *name = value_derive_name(early, "again");
        LLVMValueRef late = LLVMInstructionClone(early);
        const char *early_name = say(early);

        LLVMInsertIntoBuilderWithName(builder, late, name);
        redirect_late_uses(coroutine, early, late);
        if (!LLVMGetFirstUse(early))
            ir_erase(early);
        narrate(&(Narration){
            .rule = "rederive-address",
            .summary = N_("Compute {0} again once the frame exists"),
            .why = N_("{0} points into a local, and was computed before llvm.coro.begin. If the "
                      "local moves into the frame, later uses must get the new address."),
            .point = point.phrase,
            .words = {early_name},
        });
    }
}

static bool has_an_edge_for_each_way(const Suspend *suspend)
{
    LLVMValueRef next = LLVMGetNextInstruction(suspend->call);

    if (!LLVMIsASwitchInst(next) || LLVMGetOperand(next, 0) != suspend->call ||
        LLVMGetNextUse(LLVMGetFirstUse(suspend->call)))
        return false;

    guint pause = suspend_successor(suspend, WAY_PAUSE);
    guint resume = suspend_successor(suspend, WAY_RESUME);
    guint destroy = suspend_successor(suspend, WAY_DESTROY);
    return destroy != pause && (suspend->final || (resume != pause && resume != destroy));
}

/* The result becomes a PHI of three constants, with a switch above it that picks one. */
static void add_switch(const Coroutine *coroutine, const Suspend *suspend)
{
    static const struct {
        Way way;
        const char *name;
    } cases[] = {{WAY_RESUME, "resumed"}, {WAY_DESTROY, "destroyed"}};

    LLVMTypeRef type = LLVMTypeOf(suspend->call);
    LLVMBasicBlockRef block = LLVMGetInstructionParent(suspend->call);
    LLVMBasicBlockRef join = ir_split_block(LLVMGetNextInstruction(suspend->call), "after.suspend");
    g_autoptr(IrBuilder) in_join = insertion_builder(insertion_at_block_start(join), NULL);
    LLVMValueRef phi = LLVMBuildPhi(in_join, type, "way");
    LLVMValueRef way = LLVMConstAllOnes(type);

    LLVMReplaceAllUsesWith(suspend->call, phi);
    LLVMAddIncoming(phi, &way, &block, 1);

    g_autoptr(IrBuilder) builder = reopen_block(block);
    LLVMValueRef choice = LLVMBuildSwitch(builder, suspend->call, join, G_N_ELEMENTS(cases));
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        LLVMBasicBlockRef edge =
            LLVMInsertBasicBlockInContext(coroutine->context, join, cases[i].name);
        way = LLVMConstInt(type, cases[i].way, false);
        LLVMPositionBuilderAtEnd(builder, edge);
        LLVMBuildBr(builder, join);
        LLVMAddCase(choice, way, edge);
        LLVMAddIncoming(phi, &way, &edge, 1);
    }
    narrate(&(Narration){
        .rule = "suspend-switch",
        .summary = N_("Give suspend {0} an edge for each way out"),
        .why = N_("{1} is -1 when the coroutine pauses, 0 when it is resumed and 1 when it is "
                  "destroyed. These will happen in different functions, so each needs its own "
                  "edge."),
        .words = {say_number(suspend->number), say(suspend->call)},
    });
}

static void split_edges_into_phis(const Coroutine *coroutine, const Suspend *suspend)
{
    LLVMBasicBlockRef block = LLVMGetInstructionParent(suspend->call);
    LLVMValueRef choice = LLVMGetBasicBlockTerminator(block);

    for (guint i = 0; i < LLVMGetNumSuccessors(choice); i++) {
        LLVMBasicBlockRef target = LLVMGetSuccessor(choice, i);
        if (!suspend_on_edge(coroutine, block, i) ||
            !LLVMIsAPHINode(LLVMGetFirstInstruction(target)))
            continue;

        edge_split(block, i);
        narrate(&(Narration){
            .rule = "split-resume-edge",
            .summary = N_("Split the edge from suspend {0} to {1}"),
            .why = N_("The PHIs of {1} read their inputs on this edge, after the coroutine has "
                      "been suspended. The new block is where it comes back in, and has room for "
                      "reloads."),
            .words = {say_number(suspend->number), say_block(target)},
        });
    }
}

void prepare_coroutine(Coroutine *coroutine)
{
    delete_unreachable_blocks(coroutine->function,
                              N_("No path from the entry leads there, so nothing in there needs a "
                                 "place in the frame."));
    coroutine_survey(coroutine);
    answer_own_addresses(coroutine);
    rederive_early_addresses(coroutine);
    lower_awaits(coroutine);

    for (guint i = 0; i < coroutine->suspends->len; i++) {
        Suspend *suspend = coroutine->suspends->pdata[i];
        if (!has_an_edge_for_each_way(suspend))
            add_switch(coroutine, suspend);
        g_hash_table_insert(coroutine->suspend_in, LLVMGetInstructionParent(suspend->call),
                            suspend);
        split_edges_into_phis(coroutine, suspend);
    }
    coroutine_survey(coroutine);
}
