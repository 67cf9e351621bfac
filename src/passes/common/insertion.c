#include "passes/common/insertion.h"

#include "passes/common/edges.h"
#include "passes/common/ir-extras.h"

#include <glib/gi18n.h>
#include <llvm-c/DebugInfo.h>

static InsertionPoint above(LLVMValueRef next, const char *phrase)
{
    return (InsertionPoint){INSERTION_READY, phrase, .before = next, .above_records = true};
}

static InsertionPoint nowhere(const char *phrase)
{
    return (InsertionPoint){INSERTION_IMPOSSIBLE, phrase};
}

/* Set once a <before-fix> may have put something between PHIs. Blocks must then be searched. */
static bool has_strays;

/* The first instruction from `row` on that is a PHI, or that is not; NULL if there is none. */
static LLVMValueRef search(LLVMValueRef row, bool is_phi)
{
    while (row && (LLVMIsAPHINode(row) != NULL) != is_phi)
        row = LLVMGetNextInstruction(row);
    return row;
}

InsertionPoint insertion_at_block_start(LLVMBasicBlockRef block)
{
    LLVMValueRef first =
        has_strays ? search(LLVMGetFirstInstruction(block), false) : ir_first_non_phi(block);

    if (LLVMIsACatchSwitchInst(first))
        return nowhere(N_("a block with a catchswitch may hold nothing else but PHIs"));
    if (is_exception_pad(first))
        return above(LLVMGetNextInstruction(first),
                     N_("after the exception pad, which must come first"));
    if (first == LLVMGetFirstInstruction(block))
        return above(first, N_("at the top of the block"));
    if (has_strays && search(first, true))
        return above(first, N_("at the first non-PHI, though more PHIs follow it"));
    return above(first, N_("after the last PHI"));
}

InsertionPoint insertion_before(LLVMValueRef instruction)
{
    if (is_exception_pad(instruction))
        return nowhere(N_("only PHIs may stand above an exception pad"));
    if (LLVMIsAPHINode(instruction))
        return above(instruction, N_("among the PHIs at the top of the block"));
    return (InsertionPoint){INSERTION_READY, N_("just before its use"), .before = instruction};
}

static bool has_phi_of(LLVMBasicBlockRef block, LLVMValueRef value)
{
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use))
        if (LLVMIsAPHINode(LLVMGetUser(use)) && LLVMGetInstructionParent(LLVMGetUser(use)) == block)
            return true;
    return false;
}

InsertionPoint insertion_on_edge(LLVMBasicBlockRef from, unsigned successor)
{
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(from);
    LLVMBasicBlockRef to = LLVMGetSuccessor(terminator, successor);

    if (block_has_one_edge_in(to) && !has_phi_of(to, terminator))
        return insertion_at_block_start(to);
    if (!edge_can_split(from, successor))
        return nowhere(N_("the edge cannot be given a block of its own"));
    return (InsertionPoint){INSERTION_NEEDS_SPLIT, N_("in a new block on the edge"), .from = from,
                            .successor = successor};
}

/* An invoke or a callbr ends its block, so its result first exists on the way out. */
static InsertionPoint after_terminator(LLVMValueRef terminator)
{
    if (LLVMIsACatchSwitchInst(terminator))
        return nowhere(N_("a catchswitch ends its block"));
    if (LLVMIsACallBrInst(terminator) && LLVMGetNumSuccessors(terminator) > 1)
        return nowhere(N_("the result of a callbr leaves by several edges"));

    InsertionPoint point = insertion_on_edge(LLVMGetInstructionParent(terminator), 0);
    if (point.state == INSERTION_READY)
        point.phrase = N_("where the call returns to: its result exists only there");
    else if (point.state == INSERTION_NEEDS_SPLIT)
        point.phrase = N_("on the edge that the call returns by: its result exists only there");
    return point;
}

InsertionPoint insertion_after_definition(LLVMValueRef value, PhiPolicy policy)
{
    if (LLVMIsAArgument(value))
        return above(LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(LLVMGetParamParent(value))),
                     N_("at the top of the entry block, where arguments are ready"));
    if (LLVMIsATerminatorInst(value))
        return after_terminator(value);
    if (ir_is_musttail_or_deoptimize(value))
        return nowhere(N_("only a return may follow this call"));
    if (!LLVMIsAPHINode(value))
        return above(LLVMGetNextInstruction(value), N_("straight after the definition"));
    if (policy == STRAIGHT_AFTER_PHI) {
        has_strays = true;
        return above(LLVMGetNextInstruction(value),
                     N_("straight after the PHI, whatever follows it"));
    }
    return insertion_at_block_start(LLVMGetInstructionParent(value));
}

LLVMBasicBlockRef insertion_split(InsertionPoint *point)
{
    if (point->state != INSERTION_NEEDS_SPLIT)
        return NULL;

    LLVMBasicBlockRef block = edge_split(point->from, point->successor);
    *point = above(LLVMGetBasicBlockTerminator(block), point->phrase);
    return block;
}

IrBuilder *insertion_builder(InsertionPoint point, LLVMValueRef origin)
{
    g_assert(point.state == INSERTION_READY);
    IrBuilder *builder = LLVMCreateBuilderInContext(LLVMGetTypeContext(LLVMTypeOf(point.before)));

    if (point.above_records)
        LLVMPositionBuilderBeforeInstrAndDbgRecords(builder, point.before);
    else
        LLVMPositionBuilderBefore(builder, point.before);
    LLVMSetCurrentDebugLocation2(
        builder, LLVMIsAInstruction(origin) ? LLVMInstructionGetDebugLoc(origin) : NULL);
    return builder;
}
