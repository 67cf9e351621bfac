#include "worker/bridge/bridge.h"
#include "worker/bridge/text.h"
#include "worker/bridge/versions.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/DebugProgramInstruction.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>
#include <llvm/Support/xxhash.h>

using namespace llvm;

namespace {

struct Hash {
    guint64 value = 1;

    template <typename... Words> void add(Words... words)
    {
        ((value = hash_mix(value, (guint64)words)), ...);
    }

    template <typename Range> void add_all(const Range &range)
    {
        for (const auto &word : range)
            add(word);
    }
};

/* The packed bits hold flags, predicates, alignment, ordering and calling conventions. */
void add_common_state(Hash &hash, const Value *value)
{
    hash.add(value->getType(), value->getValueID() | value->getRawSubclassOptionalData() << 8 |
                                   (guint64)value->getSubclassDataFromValue() << 16);
}

inline void add_call_state(Hash &hash, const CallBase *call)
{
    hash.add(call->getFunctionType(), call->getAttributes().getRawPointer());
    for (const CallBase::BundleOpInfo &bundle : call->bundle_op_infos())
        hash.add(bundle.Tag, bundle.Begin, bundle.End);
    if (const auto *branch = dyn_cast<CallBrInst>(call))
        hash.add(branch->getNumIndirectDests());
    if (call->isMustTailCall() && call->getParent() && call->getFunction())
        hash.add(call->getFunction()->isVarArg());
}

[[gnu::always_inline]] inline void add_instruction_state(Hash &hash, const Instruction *instruction)
{
    add_common_state(hash, instruction);
    switch (instruction->getOpcode()) {
    case Instruction::GetElementPtr:
        return hash.add(cast<GetElementPtrInst>(instruction)->getSourceElementType());
    case Instruction::Alloca:
        return hash.add(cast<AllocaInst>(instruction)->getAllocatedType());
    case Instruction::Call:
    case Instruction::Invoke:
    case Instruction::CallBr:
        return add_call_state(hash, cast<CallBase>(instruction));
    case Instruction::ShuffleVector:
        return hash.add_all(cast<ShuffleVectorInst>(instruction)->getShuffleMask());
    case Instruction::ExtractValue:
        return hash.add_all(cast<ExtractValueInst>(instruction)->indices());
    case Instruction::InsertValue:
        return hash.add_all(cast<InsertValueInst>(instruction)->indices());
    case Instruction::Switch:
        for (const auto &option : cast<SwitchInst>(instruction)->cases())
            hash.add(option.getCaseValue());
        return;
    case Instruction::Load:
        return hash.add(cast<LoadInst>(instruction)->getSyncScopeID());
    case Instruction::Store:
        return hash.add(cast<StoreInst>(instruction)->getSyncScopeID());
    case Instruction::Fence:
    case Instruction::AtomicRMW:
    case Instruction::AtomicCmpXchg:
        return hash.add(getAtomicSyncScopeID(instruction).value_or(0));
    }
}

void add_global_state(Hash &hash, const GlobalValue *global)
{
    add_common_state(hash, global);
    hash.add(global->getValueType(), global->getLinkage(), global->getVisibility(),
             global->getUnnamedAddr(), global->getDLLStorageClass(), global->getThreadLocalMode(),
             global->isDSOLocal(), global->isDeclaration(), global->SubClassData);
    if (const auto *object = dyn_cast<GlobalObject>(global))
        hash.add(object->getComdat(), xxh3_64bits(object->getSection()), object->hasMetadata());
    if (const auto *function = dyn_cast<Function>(global))
        hash.add(function->getAttributes().getRawPointer(), function->getSubprogram());
    if (const auto *variable = dyn_cast<GlobalVariable>(global))
        hash.add(variable->isConstant(), variable->isExternallyInitialized());
}

[[gnu::noinline]] guint64 hash_attachments(const Value *value)
{
    Hash hash;
    SmallVector<std::pair<unsigned, MDNode *>> attachments;

    value->getAllMetadata(attachments);
    for (auto [kind, node] : attachments)
        hash.add(kind, node);
    return hash.value;
}

[[gnu::always_inline]] inline void add_uses(Hash &hash, const User *user)
{
    if (!bridge_is_hooked && user->hasMetadata())
        hash.add(hash_attachments(user));
    for (const Use &operand : user->operands())
        hash.add(operand.get());
}

[[gnu::always_inline]] inline guint64 fingerprint_of(const Instruction *instruction)
{
    Hash hash;

    add_instruction_state(hash, instruction);
    hash.add((bridge_hides_locations ? 0 : (guint64)instruction->getDebugLoc().getAsMDNode()) |
             instruction->Value::hasMetadata());
    if (instruction->DebugMarker)
        hash.value ^= bridge_hash_debug_records(wrap(instruction));
    if (const auto *phi = dyn_cast<PHINode>(instruction))
        hash.add_all(phi->blocks());
    add_uses(hash, instruction);
    return hash.value;
}

SmallVector<Metadata *, 7> operands_of(DbgRecord &record)
{
    Metadata *location = record.getDebugLoc().getAsMDNode();

    if (auto *label = dyn_cast<DbgLabelRecord>(&record))
        return {label->getRawLabel(), location};
    auto &variable = cast<DbgVariableRecord>(record);
    if (variable.isDbgAssign())
        return {variable.getRawLocation(),
                variable.getRawVariable(),
                variable.getRawExpression(),
                variable.getRawAssignID(),
                variable.getRawAddress(),
                variable.getRawAddressExpression(),
                location};
    return {variable.getRawLocation(), variable.getRawVariable(), variable.getRawExpression(),
            location};
}

void add_debug_operand(Hash &hash, Metadata *operand)
{
    if (auto *wrapper = dyn_cast_or_null<ValueAsMetadata>(operand)) {
        hash.add(wrapper->getValue());
    } else if (auto *list = dyn_cast_or_null<DIArgList>(operand)) {
        for (ValueAsMetadata *argument : list->getArgs())
            hash.add(argument->getValue());
    } else if (operand) {
        hash.add(operand);
    }
}

const char *keyword_of(DbgRecord &record)
{
    auto *variable = dyn_cast<DbgVariableRecord>(&record);

    if (!variable)
        return "label";
    if (variable->isDbgValue())
        return "value";
    if (variable->isDbgAssign())
        return "assign";
    return variable->isDbgDeclare() ? "declare" : "declare_value";
}

} // namespace

guint64 bridge_hash_own_state(LLVMValueRef wrapped)
{
    const Value *value = unwrap(wrapped);
    Hash hash;

    if (const auto *instruction = dyn_cast<Instruction>(value))
        add_instruction_state(hash, instruction);
    else
        add_common_state(hash, value);
    if (const auto *address = dyn_cast<GEPOperator>(value))
        hash.add(address->getSourceElementType());
    return hash.value;
}

guint64 bridge_hash_debug_records(LLVMValueRef instruction)
{
    Hash hash{0};

    for (DbgRecord &record : unwrap<Instruction>(instruction)->getDbgRecordRange()) {
        hash.add((guint64)&record + (guint64)record.DbgLoc.Loc.get() * 3);
        auto *variable = dyn_cast<DbgVariableRecord>(&record);
        if (!variable)
            continue;
        hash.add((guint64)variable->getRawVariable() + (guint64)variable->getRawExpression() * 3);
        for (Metadata *operand : variable->DebugValues)
            add_debug_operand(hash, operand);
        if (variable->isDbgAssign())
            hash.add(variable->getRawAddressExpression());
    }
    return hash.value;
}

guint64 bridge_fingerprint(LLVMValueRef wrapped)
{
    const Value *value = unwrap(wrapped);
    Hash hash;

    if (const auto *instruction = dyn_cast<Instruction>(value))
        return fingerprint_of(instruction);
    if (const auto *global = dyn_cast<GlobalValue>(value)) {
        add_global_state(hash, global);
        add_uses(hash, global);
    }
    return hash.value;
}

guint64 bridge_fingerprint_rows(LLVMValueRef block, guint *n_rows)
{
    Hash hash;
    guint count = 0;

    for (const Instruction &instruction : *unwrap<BasicBlock>(block)) {
        hash.add(fingerprint_of(&instruction) + (guint64)&instruction);
        count++;
    }
    *n_rows = count;
    return hash.value;
}

void bridge_visit_debug_users(LLVMValueRef value, void (*visit)(LLVMValueRef))
{
    for (DbgVariableRecord *record : debug_records_of(unwrap(value))) {
        if (record->getMarker() && record->getMarker()->MarkedInstr)
            visit(wrap(record->getMarker()->MarkedInstr));
    }
}

bool bridge_visit_wrapped_values(LLVMMetadataRef metadata, void (*visit)(LLVMValueRef, gpointer),
                                 gpointer data)
{
    if (auto *wrapper = dyn_cast_or_null<ValueAsMetadata>(unwrap(metadata))) {
        visit(wrap(wrapper->getValue()), data);
        return true;
    }
    if (!bridge_is_argument_list(metadata))
        return false;
    for (ValueAsMetadata *argument : unwrap<DIArgList>(metadata)->getArgs())
        visit(wrap(argument->getValue()), data);
    return true;
}

void bridge_visit_attachments(LLVMValueRef value, void (*visit)(guint, LLVMMetadataRef, gpointer),
                              gpointer data)
{
    SmallVector<std::pair<unsigned, MDNode *>> attachments;

    if (auto *instruction = dyn_cast<Instruction>(unwrap(value)))
        instruction->getAllMetadata(attachments);
    else
        unwrap<GlobalObject>(value)->getAllMetadata(attachments);
    for (auto [kind, node] : attachments)
        visit(kind, wrap(node), data);
}

void bridge_visit_debug_records(LLVMValueRef instruction,
                                void (*visit)(const char *, const LLVMMetadataRef *, guint,
                                              gpointer),
                                gpointer data)
{
    for (DbgRecord &record : unwrap<Instruction>(instruction)->getDbgRecordRange()) {
        auto operands = operands_of(record);
        visit(keyword_of(record), reinterpret_cast<LLVMMetadataRef *>(operands.data()),
              operands.size(), data);
    }
}

gconstpointer bridge_attribute_group(LLVMValueRef value)
{
    if (auto *call = dyn_cast<CallBase>(unwrap(value)))
        return call->getAttributes().getFnAttrs().SetNode;
    if (auto *function = dyn_cast<Function>(unwrap(value)))
        return function->getAttributes().getFnAttrs().SetNode;
    auto *variable = dyn_cast<GlobalVariable>(unwrap(value));
    return variable ? variable->getAttributes().SetNode : nullptr;
}

LLVMValueRef bridge_next_global(LLVMModuleRef module, LLVMValueRef global)
{
    if (!global || LLVMIsAGlobalVariable(global)) {
        LLVMValueRef next = global ? LLVMGetNextGlobal(global) : LLVMGetFirstGlobal(module);
        return next ?: LLVMGetFirstGlobalAlias(module) ?: LLVMGetFirstGlobalIFunc(module);
    }
    if (LLVMIsAGlobalAlias(global))
        return LLVMGetNextGlobalAlias(global) ?: LLVMGetFirstGlobalIFunc(module);
    return LLVMGetNextGlobalIFunc(global);
}

LLVMValueRef bridge_loop_header(gconstpointer loop)
{
    return wrap(static_cast<Value *>(static_cast<const Loop *>(loop)->getHeader()));
}

const char *bridge_opcode_name(LLVMValueRef instruction)
{
    return unwrap<Instruction>(instruction)->getOpcodeName();
}

char *bridge_predicate_name(LLVMValueRef compare)
{
    return copy_text(CmpInst::getPredicateName(unwrap<CmpInst>(compare)->getPredicate()));
}

char *bridge_attachment_name(LLVMContextRef context, guint kind)
{
    SmallVector<StringRef> names;

    unwrap(context)->getMDKindNames(names);
    return copy_text(names[kind]);
}

bool bridge_has_null_operand(LLVMValueRef user)
{
    return is_contained(unwrap<User>(user)->operand_values(), nullptr);
}

bool bridge_is_eh_pad(LLVMValueRef instruction)
{
    return unwrap<Instruction>(instruction)->isEHPad();
}

bool bridge_is_argument_list(LLVMMetadataRef metadata)
{
    return isa_and_nonnull<DIArgList>(unwrap(metadata));
}

const char *bridge_visitor_name(LLVMValueRef instruction)
{
    switch (unwrap<Instruction>(instruction)->getOpcode()) {
#define HANDLE_INST(number, opcode, Class)                                                         \
    case number:                                                                                   \
        return "visit" #opcode;
#include <llvm/IR/Instruction.def>
    }
    return "visit";
}
