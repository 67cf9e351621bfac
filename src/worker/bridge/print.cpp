#include "worker/bridge/bridge.h"
#include "worker/bridge/text.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRPrintingPasses.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ModuleSlotTracker.h>
#include <llvm/Support/SaveAndRestore.h>

using namespace llvm;

namespace {

std::vector<std::pair<StructType *, StringMapEntry<StructType *> *>> unnamed_types;

template <typename T> StringMapEntry<T *> *make_name(const Twine &name)
{
    MallocAllocator allocator;
    return StringMapEntry<T *>::create(name.str(), allocator);
}

/* Lends names for one print. No symbol table hears of them, so LLVM's later names are the same. */
class BorrowedNames {
    SmallVector<std::pair<Value *, ValueName *>, 8> own_names;

public:
    explicit BorrowedNames(ArrayRef<Value *> holes)
    {
        static std::vector<ValueName *> names;

        for (Value *hole : holes) {
            if (names.size() == own_names.size())
                names.push_back(make_name<Value>(HOLE_PREFIX + Twine(names.size()) + "_"));
            own_names.emplace_back(hole, hole->getValueName());
            hole->setValueName(names[own_names.size() - 1]);
        }
        for (auto [type, name] : unnamed_types)
            type->SymbolTableEntry = type->SymbolTableEntry ?: name;
    }

    ~BorrowedNames()
    {
        for (auto [value, name] : own_names)
            value->setValueName(name);
        for (auto [type, name] : unnamed_types) {
            if (type->SymbolTableEntry == name)
                type->SymbolTableEntry = nullptr;
        }
    }
};

/* LLVM prints only whole functions, so print a stand-in with an empty body. */
void print_header(Function &function, raw_ostream &out)
{
    static Module *scratch = new Module("", function.getContext());
    Function *copy = Function::Create(function.getFunctionType(), function.getLinkage(),
                                      function.getAddressSpace(), function.getName(), scratch);
    std::string text;
    raw_string_ostream copy_out(text);

    if (scratch->getDataLayoutStr() != function.getParent()->getDataLayoutStr())
        scratch->setDataLayout(function.getParent()->getDataLayout());
    copy->copyAttributesFrom(&function);
    copy->setComdat(function.getComdat());
    if (!function.isDeclaration()) {
        BasicBlock::Create(function.getContext(), "body", copy);
        for (auto [argument, copied] : zip(function.args(), copy->args()))
            copied.setName(argument.getName());
    }
    copy->print(copy_out);
    copy->eraseFromParent();

    StringRef rest = StringRef(text).ltrim();
    while (rest.starts_with(";"))
        rest = rest.split('\n').second;
    rest = rest.split('\n').first;
    rest.consume_back(" {");
    out << rest;
}

} // namespace

char *bridge_print_module_with_use_order(LLVMModuleRef module)
{
    std::string text;
    raw_string_ostream out(text);

    unwrap(module)->print(out, nullptr, true);
    return copy_text(text);
}

void bridge_print(LLVMValueRef wrapped, bool as_operand, const LLVMValueRef *holes, guint n_holes,
                  GString *out)
{
    SaveAndRestore unhooked(bridge_hooks_enabled, false);
    SaveAndRestore hidden(bridge_hides_globals, true);
    BorrowedNames names(ArrayRef(reinterpret_cast<Value *const *>(holes), n_holes));
    ModuleSlotTracker no_slots(nullptr);
    Value *value = unwrap(wrapped);
    SmallString<256> text;
    raw_svector_ostream stream(text);

    if (as_operand)
        value->printAsOperand(stream, false, no_slots);
    else if (auto *function = dyn_cast<Function>(value))
        print_header(*function, stream);
    else
        value->print(stream, no_slots);
    append(out, text.str().trim());
}

void bridge_print_type(LLVMTypeRef type, GString *out)
{
    BorrowedNames names(ArrayRef<Value *>{});
    SmallString<64> text;
    raw_svector_ostream stream(text);

    unwrap(type)->print(stream, false, true);
    append(out, text);
}

void bridge_number_types(LLVMModuleRef module)
{
    unnamed_types.clear();
    for (StructType *type : unwrap(module)->getIdentifiedStructTypes()) {
        if (!type->hasName() && !type->isLiteral())
            unnamed_types.emplace_back(
                type, make_name<StructType>(HOLE_PREFIX "type" + Twine(unnamed_types.size())));
    }
}

void bridge_print_name(const char *name, gsize length, GString *out)
{
    SmallString<64> text;
    raw_svector_ostream stream(text);

    printLLVMNameWithoutPrefix(stream, StringRef(name, length));
    append(out, text);
}

char *bridge_print_attribute_group(gconstpointer group)
{
    return copy_text(
        AttributeSet(static_cast<AttributeSetNode *>(const_cast<void *>(group))).getAsString());
}

bool bridge_is_printed_in_place(LLVMMetadataRef metadata)
{
    return isa_and_nonnull<DIExpression, MDString>(unwrap(metadata));
}

char *bridge_print_metadata(LLVMMetadataRef metadata)
{
    ModuleSlotTracker no_slots(nullptr);
    SmallString<64> text;
    raw_svector_ostream stream(text);

    unwrap(metadata)->printAsOperand(stream, no_slots);
    return copy_text(text);
}
