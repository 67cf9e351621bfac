#include "passes/common/ir-extras.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

void ir_phi_set_value(LLVMValueRef phi, unsigned index, LLVMValueRef value)
{
    unwrap<PHINode>(phi)->setIncomingValue(index, unwrap(value));
}

void ir_phi_set_block(LLVMValueRef phi, unsigned index, LLVMBasicBlockRef block)
{
    unwrap<PHINode>(phi)->setIncomingBlock(index, unwrap(block));
}

void ir_phi_remove_input(LLVMValueRef phi, unsigned index)
{
    // LLVM's own removal fills the gap with the last input, so make this one the last.
    auto *node = unwrap<PHINode>(phi);
    unsigned last = node->getNumIncomingValues() - 1;
    for (unsigned i = index; i < last; i++) {
        node->setIncomingValue(i, node->getIncomingValue(i + 1));
        node->setIncomingBlock(i, node->getIncomingBlock(i + 1));
    }
    node->removeIncomingValue(last, false);
}

int ir_phi_find_block(LLVMValueRef phi, LLVMBasicBlockRef block)
{
    return unwrap<PHINode>(phi)->getBasicBlockIndex(unwrap(block));
}

void ir_use_set(LLVMUseRef use, LLVMValueRef value)
{
    unwrap(use)->set(unwrap(value));
}

unsigned ir_use_index(LLVMUseRef use)
{
    return unwrap(use)->getOperandNo();
}

LLVMBasicBlockRef ir_split_block(LLVMValueRef first, const char *name)
{
    auto *instruction = unwrap<Instruction>(first);
    return wrap(instruction->getParent()->splitBasicBlock(instruction, name));
}

void ir_move_before(LLVMValueRef instruction, LLVMValueRef position)
{
    auto *next = unwrap<Instruction>(position);
    unwrap<Instruction>(instruction)->moveBefore(*next->getParent(), next->getIterator());
}

void ir_take_name(LLVMValueRef value, LLVMValueRef from)
{
    unwrap(value)->takeName(unwrap(from));
}

void ir_copy_flags(LLVMValueRef to, LLVMValueRef from)
{
    unwrap<Instruction>(to)->copyIRFlags(unwrap(from));
}

void ir_merge_location(LLVMValueRef instruction, LLVMValueRef other)
{
    auto *merged = unwrap<Instruction>(instruction);
    merged->applyMergedLocation(merged->getDebugLoc(), unwrap<Instruction>(other)->getDebugLoc());
}

bool ir_is_dead(LLVMValueRef instruction)
{
    return isInstructionTriviallyDead(unwrap<Instruction>(instruction));
}

bool ir_is_musttail_or_deoptimize(LLVMValueRef instruction)
{
    auto *call = dyn_cast<CallInst>(unwrap(instruction));
    return call &&
           (call->isMustTailCall() || call->getIntrinsicID() == Intrinsic::experimental_deoptimize);
}

void ir_erase(LLVMValueRef instruction)
{
    auto *doomed = unwrap<Instruction>(instruction);
    salvageDebugInfo(*doomed);
    if (!doomed->use_empty())
        doomed->replaceAllUsesWith(PoisonValue::get(doomed->getType()));
    doomed->eraseFromParent();
}

void ir_redirect_debug_records(LLVMValueRef from, LLVMValueRef to)
{
    SmallVector<DbgVariableRecord *> records;
    findDbgUsers(unwrap(from), records);
    for (DbgVariableRecord *record : records)
        record->replaceVariableLocationOp(unwrap(from), unwrap(to));
}
