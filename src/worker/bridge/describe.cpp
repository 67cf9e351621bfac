#include "worker/bridge/describe.h"

#include "worker/bridge/text.h"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/ConstantRange.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Intrinsics.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>
#include <llvm/Support/ModRef.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/TargetParser/Triple.h>

using namespace llvm;

namespace {

guint flag_if(bool condition, guint flag)
{
    return condition ? flag : 0;
}

void describe_operator(const Operator *value, Description *out)
{
    out->opcode = Instruction::getOpcodeName(value->getOpcode());
    if (const auto *op = dyn_cast<OverflowingBinaryOperator>(value))
        out->flags |=
            flag_if(op->hasNoUnsignedWrap(), FLAG_NUW) | flag_if(op->hasNoSignedWrap(), FLAG_NSW);
    if (const auto *op = dyn_cast<TruncInst>(value))
        out->flags |=
            flag_if(op->hasNoUnsignedWrap(), FLAG_NUW) | flag_if(op->hasNoSignedWrap(), FLAG_NSW);
    if (const auto *op = dyn_cast<PossiblyExactOperator>(value))
        out->flags |= flag_if(op->isExact(), FLAG_EXACT);
    if (const auto *op = dyn_cast<PossiblyDisjointInst>(value))
        out->flags |= flag_if(op->isDisjoint(), FLAG_DISJOINT);
    if (const auto *op = dyn_cast<PossiblyNonNegInst>(value))
        out->flags |= flag_if(op->hasNonNeg(), FLAG_NNEG);
#if LLVM_VERSION_MAJOR >= 20
    if (const auto *op = dyn_cast<ICmpInst>(value))
        out->flags |= flag_if(op->hasSameSign(), FLAG_SAMESIGN);
#endif
    if (const auto *op = dyn_cast<CmpInst>(value))
        out->predicate = op->getPredicate();
    if (const auto *op = dyn_cast<FPMathOperator>(value)) {
        out->approximations = op->hasAllowReassoc() | op->hasAllowReciprocal() << 1 |
                              op->hasAllowContract() << 2 | op->hasApproxFunc() << 3;
        out->flags |= flag_if(op->hasNoNaNs(), FLAG_NNAN) | flag_if(op->hasNoInfs(), FLAG_NINF) |
                      flag_if(op->hasNoSignedZeros(), FLAG_NSZ) |
                      flag_if(out->approximations, FLAG_APPROXIMATE);
    }
    if (const auto *op = dyn_cast<GEPOperator>(value)) {
        out->inner_type = wrap(op->getSourceElementType());
        if (auto range = op->getInRange())
            out->inrange = hash_combine(range->getLower(), range->getUpper()) | 1;
        out->flags |= flag_if(op->isInBounds(), FLAG_INBOUNDS) |
                      flag_if(op->hasNoUnsignedSignedWrap(), FLAG_NSW) |
                      flag_if(op->hasNoUnsignedWrap(), FLAG_NUW);
    }
}

template <typename Access>
void describe_access(const Access *access, AtomicOrdering ordering, Description *out)
{
    out->alignment = access->getAlign().value();
    out->flags |= flag_if(access->isVolatile(), FLAG_VOLATILE);
    if (access->isAtomic()) {
        out->flags |= FLAG_ATOMIC;
        out->ordering = (guint)ordering | access->getSyncScopeID() << 8;
    }
}

void describe_instruction(const Instruction *instruction, Description *out)
{
    if (const auto *load = dyn_cast<LoadInst>(instruction)) {
        describe_access(load, load->getOrdering(), out);
    } else if (const auto *store = dyn_cast<StoreInst>(instruction)) {
        describe_access(store, store->getOrdering(), out);
    } else if (const auto *update = dyn_cast<AtomicRMWInst>(instruction)) {
        describe_access(update, update->getOrdering(), out);
        out->predicate = LLVMGetAtomicRMWBinOp(wrap(instruction));
    } else if (const auto *exchange = dyn_cast<AtomicCmpXchgInst>(instruction)) {
        describe_access(exchange, exchange->getSuccessOrdering(), out);
        out->ordering |= (guint)exchange->getFailureOrdering() << 16 | exchange->isWeak() << 24;
    } else if (const auto *fence = dyn_cast<FenceInst>(instruction)) {
        out->flags |= FLAG_ATOMIC;
        out->ordering = (guint)fence->getOrdering() | fence->getSyncScopeID() << 8;
    } else if (const auto *alloca = dyn_cast<AllocaInst>(instruction)) {
        out->alignment = alloca->getAlign().value();
        out->inner_type = wrap(alloca->getAllocatedType());
    } else if (const auto *call = dyn_cast<CallBase>(instruction)) {
        out->intrinsic = call->getIntrinsicID();
        out->signature = wrap(call->getFunctionType());
        out->attributes = call->getAttributes().getRawPointer();
        out->calling_convention = call->getCallingConv();
        out->is_tail = call->isTailCall();
    }
}

void describe_global(const GlobalValue *global, Description *out)
{
    out->inner_type = wrap(global->getValueType());
    out->flags = flag_if(global->hasLocalLinkage(), FLAG_LOCAL) |
                 flag_if(global->isInterposable(), FLAG_REPLACEABLE) |
                 flag_if(global->hasExternalWeakLinkage() || global->isAbsoluteSymbolRef(),
                         FLAG_MAY_BE_NULL) |
                 flag_if(global->hasAtLeastLocalUnnamedAddr(), FLAG_UNNAMED_ADDR);
    if (const auto *variable = dyn_cast<GlobalVariable>(global)) {
        out->alignment = variable->getAlign().valueOrOne().value();
        out->flags |= flag_if(variable->isConstant(), FLAG_CONSTANT) |
                      flag_if(variable->isExternallyInitialized(), FLAG_REPLACEABLE);
    } else if (const auto *function = dyn_cast<Function>(global)) {
        out->alignment = function->getAlign().valueOrOne().value();
        out->inner_type = wrap(function->getReturnType());
        out->signature = wrap(function->getFunctionType());
        out->attributes = function->getAttributes().getRawPointer();
        out->calling_convention = function->getCallingConv();
    }
}

const char *intern(StringRef text)
{
    return g_intern_string(text.str().c_str());
}

AttributeView view_of(Attribute attribute, int place)
{
    AttributeView view{};

    view.place = place;
    view.identity = attribute.getRawPointer();
    if (attribute.isStringAttribute()) {
        view.name = intern(attribute.getKindAsString());
        view.text = intern(attribute.getValueAsString());
        return view;
    }
    view.name = intern(Attribute::getNameFromAttrKind(attribute.getKindAsEnum()));
    if (attribute.isIntAttribute())
        view.number = attribute.getValueAsInt();
    if (attribute.isTypeAttribute())
        view.type = wrap(attribute.getValueAsType());
    if (attribute.isConstantRangeAttribute()) {
        const ConstantRange &range = attribute.getValueAsConstantRange();
        view.range[0] = {range.getBitWidth(), range.getLower().getRawData()};
        view.range[1] = {range.getBitWidth(), range.getUpper().getRawData()};
    }
    if (attribute.hasAttribute(Attribute::Memory)) {
        MemoryEffects effects = attribute.getMemoryEffects();
        view.flags =
            flag_if(effects.onlyReadsMemory(), FLAG_NO_WRITES) |
            flag_if(effects.onlyWritesMemory(), FLAG_NO_READS) |
            flag_if(isNoModRef(effects.getModRef(IRMemLocation::Other)), FLAG_ARGUMENT_MEMORY);
    }
    return view;
}

} // namespace

void bridge_describe(LLVMValueRef wrapped, Description *description)
{
    const Value *value = unwrap(wrapped);

    *description = {};
    description->type = wrap(value->getType());
    if (const auto *op = dyn_cast<Operator>(value))
        describe_operator(op, description);
    if (const auto *instruction = dyn_cast<Instruction>(value))
        describe_instruction(instruction, description);
    else if (const auto *global = dyn_cast<GlobalValue>(value))
        describe_global(global, description);
}

const int *bridge_indices(LLVMValueRef wrapped, guint *count)
{
    const Value *value = unwrap(wrapped);
    auto give = [&](auto indices) {
        *count = indices.size();
        return reinterpret_cast<const int *>(indices.data());
    };

    if (const auto *shuffle = dyn_cast<ShuffleVectorInst>(value))
        return give(shuffle->getShuffleMask());
    if (const auto *extract = dyn_cast<ExtractValueInst>(value))
        return give(extract->getIndices());
    if (const auto *insert = dyn_cast<InsertValueInst>(value))
        return give(insert->getIndices());
    const auto *expression = dyn_cast<ConstantExpr>(value);
    if (expression && expression->getOpcode() == Instruction::ShuffleVector)
        return give(expression->getShuffleMask());
    return give(ArrayRef<int>());
}

const char *bridge_raw_data(LLVMValueRef sequence, gsize *size)
{
    StringRef data = unwrap<ConstantDataSequential>(sequence)->getRawDataValues();

    *size = data.size();
    return data.data();
}

LLVMValueRef bridge_case_value(LLVMValueRef instruction, guint index)
{
    return wrap((unwrap<SwitchInst>(instruction)->case_begin() + index)->getCaseValue());
}

LLVMValueRef bridge_addressed_block(LLVMValueRef block_address)
{
    return wrap(static_cast<Value *>(unwrap<BlockAddress>(block_address)->getBasicBlock()));
}

const char *bridge_bundle(LLVMValueRef call, guint index, guint *begin, guint *end)
{
    const auto *base = unwrap<CallBase>(call);

    if (index >= base->getNumOperandBundles())
        return nullptr;
    const CallBase::BundleOpInfo &bundle = base->bundle_op_info_begin()[index];
    *begin = bundle.Begin;
    *end = bundle.End;
    return bundle.Tag->getKeyData();
}

guint bridge_read_number(LLVMValueRef constant, guint64 *words)
{
    const auto *integer = dyn_cast<ConstantInt>(unwrap(constant));
    APInt bits =
        integer ? integer->getValue() : unwrap<ConstantFP>(constant)->getValue().bitcastToAPInt();

    std::copy_n(bits.getRawData(), bits.getNumWords(), words);
    return bits.getBitWidth();
}

char *bridge_intrinsic_name(guint intrinsic)
{
    return copy_text(Intrinsic::getBaseName(intrinsic));
}

void bridge_visit_attributes(gconstpointer attributes,
                             void (*visit)(const AttributeView *, gpointer), gpointer data)
{
    AttributeList list(static_cast<AttributeListImpl *>(const_cast<gpointer>(attributes)));

    for (unsigned index : list.indexes()) {
        for (Attribute attribute : list.getAttributes(index)) {
            AttributeView view = view_of(attribute, (int)index - 1);
            visit(&view, data);
        }
    }
}

LLVMValueRef bridge_metadata_constant(LLVMMetadataRef node, guint index)
{
    const auto *tuple = unwrap<MDNode>(node);

    return index < tuple->getNumOperands()
               ? wrap(mdconst::dyn_extract_or_null<ConstantInt>(tuple->getOperand(index)))
               : nullptr;
}

guint bridge_index_width(LLVMModuleRef module, guint address_space)
{
    return unwrap(module)->getDataLayout().getIndexSizeInBits(address_space);
}

bool bridge_is_integral(LLVMModuleRef module, guint address_space)
{
    return !unwrap(module)->getDataLayout().isNonIntegralAddressSpace(address_space);
}

bool bridge_has_fixed_size(LLVMTypeRef type)
{
    return unwrap(type)->isSized() && !unwrap(type)->isScalableTy();
}

bool bridge_is_library_function(LLVMModuleRef module, const char *name)
{
    static const TargetLibraryInfoImpl library{Triple(unwrap(module)->getTargetTriple())};
    LibFunc function{};

    return library.getLibFunc(name, function);
}

LLVMValueRef bridge_parse_constant(LLVMModuleRef module, const char *text, char **error)
{
    SMDiagnostic complaint;
    Constant *constant = parseConstantValue(text, complaint, *unwrap(module));

    if (!constant)
        *error = copy_text(complaint.getMessage());
    return wrap(constant);
}
