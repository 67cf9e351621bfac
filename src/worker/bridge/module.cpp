#include "worker/bridge/bridge.h"
#include "worker/bridge/text.h"

#include <climits>
#include <cxxabi.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/CodeGen/CommandFlags.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Module.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/IPO/WholeProgramDevirt.h>

using namespace llvm;

char *bridge_set_options(int argc, const char *const *argv)
{
    static codegen::RegisterCodeGenFlags flags;
    std::string complaint;
    raw_string_ostream out(complaint);

    InitializeAllTargets();
    InitializeAllTargetMCs();
    InitializeAllAsmParsers(); /* for the symbols of module asm */
    return cl::ParseCommandLineOptions(argc, argv, "", &out) ? nullptr : copy_text(complaint);
}

char *bridge_get_option_help(const char *name)
{
    const cl::Option *option = cl::getRegisteredOptions().lookup(name);

    return option ? copy_text(option->HelpStr) : nullptr;
}

void bridge_apply_options_to_module(LLVMModuleRef module)
{
    updateVCallVisibilityInModule(*unwrap(module), false, {}, false,
                                  [](StringRef) { return true; });
    if (Triple(unwrap(module)->getTargetTriple()).getArch() == Triple::UnknownArch)
        codegen::setFunctionAttributes("", "", *unwrap(module));
    else
        codegen::setFunctionAttributes(codegen::getCPUStr(), codegen::getFeaturesStr(),
                                       *unwrap(module));
}

char *bridge_get_layout(const char *triple)
{
    auto machine = codegen::createTargetMachineForTriple(triple, CodeGenOptLevel::None);

    if (machine)
        return copy_text((*machine)->createDataLayout().getStringRepresentation());
    consumeError(machine.takeError());
    return nullptr;
}

void bridge_merge_debug_types(LLVMContextRef context)
{
    unwrap(context)->enableDebugTypeODRUniquing();
}

/* Allocates the same for any name, so that addresses, and with them steps, do not depend on it. */
static void set_name(std::string &field, const char *name)
{
    field.reserve(PATH_MAX);
    field.assign(name);
}

LLVMModuleRef bridge_read_module(LLVMContextRef context, const char *name, const char *bytes,
                                 gsize size, LayoutChooser choose_layout, char **error)
{
    auto infer_layout = [&](StringRef triple, StringRef layout) -> std::optional<std::string> {
        g_autofree char *chosen =
            choose_layout ? choose_layout(triple.str().c_str(), layout.str().c_str()) : nullptr;
        return chosen ? std::optional<std::string>(chosen) : std::nullopt;
    };
    const char *stand_in = "\1";
    SMDiagnostic diagnostic;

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
    set_name(module->ModuleID, name);
    if (module->SourceFileName == stand_in)
        set_name(module->SourceFileName, name);
    return wrap(module.release());
}

char *bridge_demangle(const char *name)
{
    std::string demangled = demangle(name);

    if (demangled != name)
        return copy_text(demangled);
    /* LLVM's gives up on a generic lambda within a function. */
    return g_str_has_prefix(name, "_ZZ") ? abi::__cxa_demangle(name, nullptr, nullptr, nullptr)
                                         : nullptr;
}

char *bridge_demangle_function_name(const char *name)
{
    ItaniumPartialDemangler demangler;
    std::string owner = StringRef(name).split('.').first.str();

    if (demangler.partialDemangle(owner.c_str()) || !demangler.isFunction())
        return nullptr;
    return demangler.getFunctionName(nullptr, nullptr);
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
