#include "worker/bridge/bridge.h"
#include "worker/bridge/text.h"

#include <climits>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/CodeGen/CommandFlags.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ModuleSlotTracker.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Pass.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;

char *bridge_set_options(int argc, const char *const *argv)
{
    static codegen::RegisterCodeGenFlags flags;
    std::string complaint;
    raw_string_ostream out(complaint);

    InitializeAllTargets();
    InitializeAllTargetMCs();
    return cl::ParseCommandLineOptions(argc, argv, "", &out) ? nullptr : copy_text(complaint);
}

/* Allocates the same for any name, so that addresses, and with them steps, do not depend on it. */
static void set_name(std::string &field, const char *name)
{
    field.reserve(PATH_MAX);
    field.assign(name);
}

LLVMModuleRef bridge_parse(LLVMContextRef context, const char *name, const char *bytes, gsize size,
                           const char *triple, char **error)
{
    auto infer_layout = [&](StringRef own_triple, StringRef layout) -> std::optional<std::string> {
        std::string target = *triple ? Triple::normalize(triple) : own_triple.str();
        if (!layout.empty() || target.empty())
            return std::nullopt;
        auto machine = codegen::createTargetMachineForTriple(target, CodeGenOptLevel::None);
        if (machine)
            return (*machine)->createDataLayout().getStringRepresentation();
        consumeError(machine.takeError());
        return std::nullopt;
    };
    const char *stand_in = "\1";
    SMDiagnostic diagnostic;

    unwrap(context)->enableDebugTypeODRUniquing();
    auto module = parseIR(MemoryBufferRef(StringRef(bytes, size), stand_in), diagnostic,
                          *unwrap(context), ParserCallbacks(infer_layout));
    if (!module) {
        std::string text;
        raw_string_ostream out(text);
        diagnostic.Filename = name;
        diagnostic.print(nullptr, out, false, false);
        *error = copy_text(StringRef(text).rtrim());
        return nullptr;
    }
    if (*triple)
        LLVMSetTarget(wrap(module.get()), Triple::normalize(triple).c_str());
    set_name(module->ModuleID, name);
    if (module->SourceFileName == stand_in)
        set_name(module->SourceFileName, name);
    return wrap(module.release());
}

char *bridge_verify_module(LLVMModuleRef module, bool *broken_debug_info)
{
    std::string complaint;
    raw_string_ostream out(complaint);

    return verifyModule(*unwrap(module), &out, broken_debug_info) ? copy_text(complaint) : nullptr;
}

/* verifyFunction() walks all the metadata that a function reaches, each time. The old pass keeps
 * its verifier, which remembers what it has seen. It only tells of trouble by printing, and what it
 * remembers can mislead it, so a fresh one has the last word. */
char *bridge_verify_function(LLVMValueRef function)
{
    static std::unique_ptr<FunctionPass> seasoned;
    std::string complaint;
    raw_string_ostream out(complaint);
    uint64_t printed = errs().tell();

    if (!seasoned) {
        seasoned.reset(createVerifierPass(false));
        seasoned->doInitialization(*unwrap<Function>(function)->getParent());
    }
    seasoned->runOnFunction(*unwrap<Function>(function));
    if (errs().tell() == printed)
        return nullptr;
    seasoned.reset();

    return verifyFunction(*unwrap<Function>(function), &out) ? copy_text(complaint) : nullptr;
}

LLVMValueRef bridge_find_quoted(LLVMValueRef function, const char *complaint)
{
    ModuleSlotTracker slots(unwrap<Function>(function)->getParent());
    Instruction *first = nullptr;
    size_t first_offset = StringRef::npos;

    for (Instruction &instruction : instructions(*unwrap<Function>(function))) {
        std::string text;
        raw_string_ostream out(text);
        instruction.print(out, slots);
        size_t offset = StringRef(complaint).find(text + "\n");
        if (offset < first_offset) {
            first = &instruction;
            first_offset = offset;
        }
    }
    return wrap(first);
}

char *bridge_demangle(const char *name)
{
    std::string demangled = demangle(name);
    return demangled == name ? nullptr : copy_text(demangled);
}

bool bridge_split_symbol(const char *symbol, char **scope, char **name)
{
    ItaniumPartialDemangler demangler;
    std::string owner = StringRef(symbol).split('.').first.str();

    if (demangler.partialDemangle(owner.c_str()) || !demangler.isFunction())
        return false;
    *scope = demangler.getFunctionDeclContextName(nullptr, nullptr);
    *name = demangler.getFunctionBaseName(nullptr, nullptr);
    return true;
}

guint bridge_edit_distance(const char *first, const char *second)
{
    return StringRef(first).edit_distance_insensitive(second);
}
