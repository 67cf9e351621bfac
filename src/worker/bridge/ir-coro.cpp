#include "passes/coro-split/ir-coro.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

struct IrCopies {
    ValueToValueMapTy map;
};

bool ir_precedes(LLVMValueRef instruction, LLVMValueRef other)
{
    return unwrap<Instruction>(instruction)->comesBefore(unwrap<Instruction>(other));
}

bool ir_is_uncaptured_argument(LLVMUseRef use)
{
    auto *call = dyn_cast<CallBase>(unwrap(use)->getUser());
    return call && call->isArgOperand(unwrap(use)) &&
           call->doesNotCapture(unwrap(use)->getOperandNo());
}

LLVMValueRef ir_strip_pointer_casts(LLVMValueRef pointer)
{
    return wrap(unwrap(pointer)->stripPointerCasts());
}

bool ir_is_swift_error(LLVMValueRef value)
{
    return unwrap(value)->isSwiftError();
}

bool ir_type_has_fixed_size(LLVMTypeRef type)
{
    return unwrap(type)->isSized() && !unwrap(type)->isScalableTy();
}

LLVMTypeRef ir_byval_type(LLVMValueRef value)
{
    auto *argument = dyn_cast<Argument>(unwrap(value));
    return argument && argument->hasByValAttr() ? wrap(argument->getParamByValType()) : nullptr;
}

unsigned ir_switch_successor(LLVMValueRef switch_instruction, LLVMValueRef constant)
{
    return unwrap<SwitchInst>(switch_instruction)
        ->findCaseValue(unwrap<ConstantInt>(constant))
        ->getSuccessorIndex();
}

IrCopies *ir_copy_body(LLVMValueRef to, LLVMValueRef from)
{
    auto *copies = new IrCopies;
    auto *copy = unwrap<Function>(to);
    SmallVector<ReturnInst *> returns;

    for (Argument &argument : unwrap<Function>(from)->args())
        copies->map[&argument] = PoisonValue::get(argument.getType());
    CloneFunctionInto(copy, unwrap<Function>(from), copies->map,
                      CloneFunctionChangeType::LocalChangesOnly, returns);
    copy->setAttributes(copy->getAttributes().removeAttributesAtIndex(copy->getContext(),
                                                                      AttributeList::ReturnIndex));
    return copies;
}

LLVMValueRef ir_copy_of(const IrCopies *copies, LLVMValueRef original)
{
    return wrap(copies->map.lookup(unwrap(original)));
}

void ir_copies_free(IrCopies *copies)
{
    delete copies;
}
