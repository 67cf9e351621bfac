#include "passes/common/edges.h"

#include "passes/common/ir-extras.h"

#include <llvm-c/DebugInfo.h>

bool is_exception_pad(LLVMValueRef instruction)
{
    return LLVMIsALandingPadInst(instruction) || LLVMIsAFuncletPadInst(instruction) ||
           LLVMIsACatchSwitchInst(instruction);
}

bool block_has_one_edge_in(LLVMBasicBlockRef block)
{
    guint n_edges = 0;
    LLVMUseRef use = LLVMGetFirstUse(LLVMBasicBlockAsValue(block));
    for (; use && n_edges < 2; use = LLVMGetNextUse(use))
        n_edges += LLVMIsAInstruction(LLVMGetUser(use)) != NULL;
    return n_edges == 1;
}

bool edge_can_split(LLVMBasicBlockRef from, unsigned successor)
{
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(from);
    return !LLVMIsAIndirectBrInst(terminator) &&
           !is_exception_pad(ir_first_non_phi(LLVMGetSuccessor(terminator, successor)));
}

static char *name_edge(LLVMBasicBlockRef from, LLVMBasicBlockRef to)
{
    const char *from_name = LLVMGetBasicBlockName(from);
    const char *to_name = LLVMGetBasicBlockName(to);
    return *from_name && *to_name ? g_strconcat(from_name, ".to.", to_name, NULL)
                                  : g_strdup("edge");
}

LLVMBasicBlockRef edge_split(LLVMBasicBlockRef from, unsigned successor)
{
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(from);
    LLVMBasicBlockRef to = LLVMGetSuccessor(terminator, successor);
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(terminator));
    g_autofree char *name = name_edge(from, to);
    LLVMBasicBlockRef next = LLVMGetNextBasicBlock(from);
    LLVMBasicBlockRef middle =
        next ? LLVMInsertBasicBlockInContext(context, next, name)
             : LLVMAppendBasicBlockInContext(context, LLVMGetBasicBlockParent(from), name);

    LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
    LLVMPositionBuilderAtEnd(builder, middle);
    LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(terminator));
    LLVMBuildBr(builder, to);
    LLVMDisposeBuilder(builder);

    LLVMSetSuccessor(terminator, successor, middle);
    /* Searches the whole block, since <before-fix> may leave a PHI below another instruction. */
    for (LLVMValueRef row = LLVMGetFirstInstruction(to); row; row = LLVMGetNextInstruction(row))
        if (LLVMIsAPHINode(row))
            ir_phi_set_block(row, ir_phi_find_block(row, from), middle);
    return middle;
}
