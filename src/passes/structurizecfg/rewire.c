#include "passes/structurizecfg/rewire.h"

#include "passes/common/ir-extras.h"
#include "passes/narration.h"

#include <llvm-c/DebugInfo.h>

char *name_after_block(const char *prefix, LLVMBasicBlockRef block)
{
    const char *name = LLVMGetBasicBlockName(block);
    return g_strconcat(prefix, ".", *name ? name : say_block(block) + strlen("%"), NULL);
}

static LLVMContextRef context_of(LLVMBasicBlockRef block)
{
    return LLVMGetTypeContext(LLVMTypeOf(LLVMBasicBlockAsValue(block)));
}

LLVMBasicBlockRef add_block_after(LLVMBasicBlockRef previous, const char *name)
{
    LLVMBasicBlockRef next = LLVMGetNextBasicBlock(previous);

    if (next)
        return LLVMInsertBasicBlockInContext(context_of(previous), next, name);
    return LLVMAppendBasicBlockInContext(context_of(previous), LLVMGetBasicBlockParent(previous),
                                         name);
}

IrBuilder *builder_at_end(LLVMBasicBlockRef block, LLVMValueRef origin)
{
    IrBuilder *builder = LLVMCreateBuilderInContext(context_of(block));

    LLVMPositionBuilderAtEnd(builder, block);
    LLVMSetCurrentDebugLocation2(builder, origin ? LLVMInstructionGetDebugLoc(origin) : NULL);
    return builder;
}

void replace_terminator(LLVMBasicBlockRef block, LLVMBasicBlockRef to)
{
    LLVMValueRef old = LLVMGetBasicBlockTerminator(block);
    g_autoptr(IrBuilder) builder = insertion_builder(insertion_before(old), old);

    LLVMBuildBr(builder, to);
    LLVMInstructionEraseFromParent(old);
}

void redirect_edges(LLVMBasicBlockRef block, LLVMBasicBlockRef old_to, LLVMBasicBlockRef new_to)
{
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);

    for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++) {
        if (LLVMGetSuccessor(terminator, i) == old_to)
            LLVMSetSuccessor(terminator, i, new_to);
    }
}

void phi_add_input(LLVMValueRef phi, LLVMValueRef value, LLVMBasicBlockRef from)
{
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(from);

    for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++) {
        if (LLVMGetSuccessor(terminator, i) == LLVMGetInstructionParent(phi))
            LLVMAddIncoming(phi, &value, &from, 1);
    }
}

void phi_remove_inputs(LLVMValueRef phi, LLVMBasicBlockRef from)
{
    for (int index; (index = ir_phi_find_block(phi, from)) >= 0;)
        ir_phi_remove_input(phi, index);
}

void move_phi_inputs(LLVMBasicBlockRef block, LLVMBasicBlockRef old_from,
                     LLVMBasicBlockRef new_from)
{
    LLVMValueRef phi = LLVMGetFirstInstruction(block);

    for (; LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi)) {
        unsigned kept = ir_phi_find_block(phi, old_from);
        for (unsigned i = LLVMCountIncoming(phi) - 1; i > kept; i--) {
            if (LLVMGetIncomingBlock(phi, i) == old_from)
                ir_phi_remove_input(phi, i);
        }
        ir_phi_set_block(phi, kept, new_from);
    }
}
