#include "passes/common/ir-extras.h"
#include "worker/bridge/versions.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/IRBuilder.h>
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

LLVMValueRef ir_first_non_phi(LLVMBasicBlockRef block)
{
    static auto *last_phis = new DenseMap<LLVMBasicBlockRef, WeakVH>();
    WeakVH &last = (*last_phis)[block];
    auto *known = cast_or_null<PHINode>(last);
    LLVMValueRef at =
        known && wrap(known->getParent()) == block ? wrap(known) : LLVMGetFirstInstruction(block);

    for (; LLVMIsAPHINode(at); at = LLVMGetNextInstruction(at))
        last = unwrap(at);
    return at;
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

void ir_delete_blocks(LLVMBasicBlockRef const *blocks, unsigned n_blocks)
{
    for (LLVMBasicBlockRef block : ArrayRef(blocks, n_blocks))
        unwrap(block)->dropAllReferences();
    for (LLVMBasicBlockRef block : ArrayRef(blocks, n_blocks)) {
        for (Instruction &instruction : *unwrap(block))
            if (!instruction.use_empty())
                instruction.replaceAllUsesWith(PoisonValue::get(instruction.getType()));
        unwrap(block)->eraseFromParent();
    }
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

bool ir_has_no_effects(LLVMValueRef instruction)
{
    return wouldInstructionBeTriviallyDead(unwrap<Instruction>(instruction));
}

LLVMValueRef ir_switch_case_value(LLVMValueRef instruction, unsigned successor)
{
    return wrap(SwitchInst::CaseIt::fromSuccessorIndex(unwrap<SwitchInst>(instruction), successor)
                    ->getCaseValue());
}

bool ir_is_musttail_or_deoptimize(LLVMValueRef instruction)
{
    auto *call = dyn_cast<CallInst>(unwrap(instruction));
    return call &&
           (call->isMustTailCall() || call->getIntrinsicID() == Intrinsic::experimental_deoptimize);
}

bool ir_is_convergent(LLVMValueRef instruction)
{
    auto *call = dyn_cast<CallBase>(unwrap(instruction));
    return call && call->isConvergent();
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
    for (DbgVariableRecord *record : debug_records_of(unwrap(from)))
        record->replaceVariableLocationOp(unwrap(from), unwrap(to));
}

bool ir_intrinsic_is_lane_wise(unsigned id)
{
    return isTriviallyVectorizable(id);
}

LLVMValueRef ir_build_intrinsic(LLVMBuilderRef builder, unsigned id, LLVMTypeRef result,
                                LLVMValueRef *arguments, unsigned n_arguments, const char *name)
{
    ArrayRef<Value *> values(unwrap(arguments), n_arguments);
    return wrap(unwrap(builder)->CreateIntrinsic(unwrap(result), id, values, {}, name));
}

LLVMTypeRef ir_gep_index_type(LLVMValueRef gep)
{
    auto *instruction = unwrap<Instruction>(gep);
    return wrap(instruction->getDataLayout().getIndexType(instruction->getType()));
}

LLVMTypeRef ir_gep_result_element_type(LLVMValueRef gep)
{
    return wrap(unwrap<GetElementPtrInst>(gep)->getResultElementType());
}

LLVMValueRef ir_gep_constant_offset(LLVMValueRef gep)
{
    auto *instruction = unwrap<GetElementPtrInst>(gep);
    const DataLayout &layout = instruction->getDataLayout();
    APInt offset(layout.getIndexTypeSizeInBits(instruction->getType()), 0);
    if (!instruction->accumulateConstantOffset(layout, offset))
        return nullptr;
    return wrap(ConstantInt::get(instruction->getContext(), offset));
}

bool ir_gep_selects_field(LLVMValueRef gep, unsigned operand)
{
    return operand > 0 && std::next(gep_type_begin(unwrap<User>(gep)), operand - 1).isStruct();
}
