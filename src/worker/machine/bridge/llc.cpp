#include "worker/machine/bridge/llc.h"

#include "worker/bridge/text.h"
#include "worker/machine/bridge/handles.h"
#include "worker/machine/bridge/versions.h"

#include <llvm/CodeGen/LinkAllAsmWriterComponents.h>
#include <llvm/CodeGen/LinkAllCodegenComponents.h>
#include <llvm/CodeGen/MIRParser/MIRParser.h>
#include <llvm/CodeGen/MachineFunctionPass.h>
#include <llvm/CodeGen/TargetPassConfig.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/PassInfo.h>
#include <llvm/Support/FormattedStream.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetLoweringObjectFile.h>
#include <llvm/TargetParser/Host.h>

using namespace llvm;

namespace {

/* Learns where -verify-machineinstrs puts the verifier. Those passes are kept only if the user
 * asked for them: they run whether or not anything changed, and keep analyses alive. */
struct Passes : legacy::PassManager {
    bool keeps_verifiers = false;
    bool has_met_verify = false;
    SmallVector<Pass *> added;
    DenseSet<const Pass *> verified;

    void add(Pass *pass) override
    {
        const PassInfo *info = Pass::lookupPassInfo(pass->getPassID());

        if (info && info->getPassArgument() == "machineverifier") {
            verified.insert(added.back());
            if (!keeps_verifiers)
                return;
        }
        /* The first is there to check the input, which the worker has done. */
        if (info && info->getPassArgument() == "verify" && !std::exchange(has_met_verify, true))
            return;
        added.push_back(pass);
        legacy::PassManager::add(pass);
    }
};

/* The worker exits without taking any of this down. */
struct Session {
    CodeGenerator *target;
    std::unique_ptr<MIRParser> parser;
    MachineModuleInfoWrapperPass *functions;
    Passes passes;
    AsmPrinter *printer;
    SmallString<0> output;
    raw_svector_ostream stream{output};
    raw_ostream *assembly = nullptr; /* in front of `stream` */

    size_t flush()
    {
        if (assembly)
            assembly->flush();
        return output.size();
    }
} *session;

/* The printer tells its handlers of each instruction. */
struct LineWatcher : DebugHandlerBase {
    void (*visit)(MirInstr *, const char *, gsize) = nullptr;
    const MachineInstr *instr = nullptr;
    size_t start = 0;

    LineWatcher() : DebugHandlerBase(session->printer)
    {
    }

    void beginInstruction(const MachineInstr *next) override
    {
        instr = next;
        start = session->flush();
    }

    void endInstruction() override
    {
        size_t end = session->flush();

        visit(wrap(instr), session->output.data() + start, end - start);
    }

    /* Without a printer, the base class does nothing. */
    void beginModule(Module *) override
    {
        Asm = nullptr;
    }

    void beginFunctionImpl(const MachineFunction *) override
    {
    }

    void endFunctionImpl(const MachineFunction *) override
    {
    }

    void endModule() override
    {
    }
};

/* Keeps the first error that the reader of machine IR reports. */
struct ReaderErrors : DiagnosticHandler {
    std::string first;

    bool handleDiagnostics(const DiagnosticInfo &info) override
    {
        const auto *error = dyn_cast<DiagnosticInfoMIRParser>(&info);
        raw_string_ostream out(first);

        if (error && info.getSeverity() == DS_Error && first.empty())
            error->getDiagnostic().print(nullptr, out, false, false);
        return true;
    }
};

template <typename Read> char *catch_reader_errors(LLVMContext &context, Read succeeds)
{
    std::unique_ptr<DiagnosticHandler> earlier = context.getDiagnosticHandler();
    auto *errors = new ReaderErrors();

    context.setDiagnosticHandler(std::unique_ptr<DiagnosticHandler>(errors));

    char *complaint = succeeds() ? nullptr : copy_text(StringRef(errors->first).rtrim());
    context.setDiagnosticHandler(std::move(earlier));
    return complaint;
}

void register_passes()
{
    PassRegistry &registry = *PassRegistry::getPassRegistry();

    InitializeAllAsmPrinters();
    for (auto initialize :
         {initializeCore, initializeCodeGen, initializeScalarOpts, initializeVectorization,
          initializeTransformUtils, initializeLowerIntrinsicsPass, initializeScavengerTestPass,
          initializeUnreachableBlockElimLegacyPassPass, initializeExpandReductionsPass,
          initializeHardwareLoopsLegacyPass, initializeReplaceWithVeclibLegacyPass,
          register_passes_of_release})
        initialize(registry);
}

bool apply_settings(TargetOptions &options, const LlcSettings &settings)
{
    MCTargetOptions &printing = options.MCOptions;

    options.BinutilsVersion = TargetMachine::parseBinutilsVersion(settings.binutils_version);
    options.ObjectFilenameForDebug = "-";
    allow_any_argument_extension(options);
    printing.AsmVerbose = settings.is_verbose;
    printing.ShowMCEncoding = settings.shows_encoding;
    printing.PreserveAsmComments = settings.keeps_comments;
    printing.SplitDwarfFile = settings.split_dwarf_file;
    printing.MCUseDwarfDirectory = MCTargetOptions::DefaultDwarfDirectory;
    if (settings.dwarf_directory >= 0)
        printing.MCUseDwarfDirectory = MCTargetOptions::DwarfDirectory(settings.dwarf_directory);
    return set_printer_options(printing, settings.syntax_variant, settings.printer_options);
}

char *add_named_passes(const LlcSettings &settings)
{
    TargetPassConfig *config = session->target->createPassConfig(session->passes);

    if (config->hasLimitedCodeGenPipeline())
        return copy_text("-run-pass does not go with " + config->getLimitedCodeGenPipelineReason());
    config->setDisableVerify(settings.skips_ir_verifier);
    session->passes.add(config);
    session->passes.add(session->functions);
    config->printAndVerify("");
    for (const char *const *name = settings.only_passes; *name; name++) {
        const PassInfo *info = PassRegistry::getPassRegistry()->getPassInfo(StringRef(*name));
        if (StringRef(*name) == "none")
            continue;
        if (!info || !info->getNormalCtor())
            return g_strconcat("-run-pass cannot run ", *name, nullptr);
        config->addMachinePrePasses();
        session->passes.add(info->getNormalCtor()());
        config->addMachinePostPasses("After " + info->getPassName().str());
    }
    config->setInitialized();
    session->passes.add(createPrintMIRPass(session->stream));
    session->passes.add(createFreeMachineFunctionPass());
    return nullptr;
}

char *add_all_passes(const LlcSettings &settings)
{
    if (session->target->addPassesToEmitFile(session->passes, session->stream, nullptr,
                                             CodeGenFileType::AssemblyFile,
                                             settings.skips_ir_verifier, session->functions))
        return copy_text("the target cannot write assembly with these options");
    if (TargetPassConfig::willCompleteCodeGenPipeline())
        session->printer = static_cast<AsmPrinter *>(session->passes.added.end()[-2]);
    return nullptr;
}

void ask_for_verifiers()
{
    auto *option = static_cast<cl::opt<cl::boolOrDefault> *>(
        cl::getRegisteredOptions().lookup("verify-machineinstrs"));

    session->passes.keeps_verifiers = *option == cl::BOU_TRUE;
    if (*option == cl::BOU_UNSET && session->target->isMachineVerifierClean())
        *option = cl::BOU_TRUE;
}

} // namespace

char *llc_choose_target(const char *triple_name, const LlcSettings *settings)
{
    Triple triple(*triple_name ? triple_name : sys::getDefaultTargetTriple());
    std::string complaint;

    register_passes();

    const Target *kind = TargetRegistry::lookupTarget(codegen::getMArch(), triple, complaint);
    if (!kind)
        return copy_text(StringRef(complaint).rtrim());

    TargetOptions options = codegen::InitTargetOptionsFromCodeGenFlags(triple);
    if (options.XCOFFReadOnlyPointers && !(triple.isOSAIX() && options.DataSections))
        return copy_text("-mxcoff-roptr needs AIX and -data-sections");
    if (!apply_settings(options, *settings))
        return copy_text("this llc lacks -M or -output-asm-variant");

    session = session ?: new Session();
    session->target = static_cast<CodeGenerator *>(kind->createTargetMachine(
        TRIPLE_ARGUMENT(triple), codegen::getCPUStr(), codegen::getFeaturesStr(), options,
        codegen::getExplicitRelocModel(), codegen::getExplicitCodeModel(),
        CodeGenOptLevel(settings->level)));
    return session->target ? nullptr : copy_text("the target has no code generator");
}

char *llc_get_layout(void)
{
    return copy_text(session->target->createDataLayout().getStringRepresentation());
}

LLVMModuleRef llc_read_mir_module(LLVMContextRef context, const char *name, const char *text,
                                  gsize size, char *(*choose_layout)(const char *, const char *),
                                  char **complaint)
{
    std::unique_ptr<Module> module;

    session = session ?: new Session();
    *complaint = catch_reader_errors(*unwrap(context), [&] {
        session->parser =
            createMIRParser(MemoryBuffer::getMemBuffer(StringRef(text, size), name),
                            *unwrap(context), [](Function &function) {
                                codegen::setFunctionAttributes(codegen::getCPUStr(),
                                                               codegen::getFeaturesStr(), function);
                            });
        module = session->parser->parseIRModule([&](StringRef triple, StringRef layout) {
            g_autofree char *chosen = choose_layout(triple.str().c_str(), layout.str().c_str());
            return std::optional<std::string>(chosen);
        });
        return module != nullptr;
    });
    return wrap(module.release());
}

char *llc_build_passes(LLVMModuleRef module, const LlcSettings *settings)
{
    CodeGenerator &target = *session->target;
    Triple triple(unwrap(module)->getTargetTriple());
    TargetLibraryInfoImpl builtins = make_builtins(triple);

    if (auto model = unwrap(module)->getCodeModel(); model && !codegen::getExplicitCodeModel())
        target.setCodeModel(*model);
    if (auto threshold = codegen::getExplicitLargeDataThreshold())
        target.setLargeDataThreshold(*threshold);
    if (codegen::getFloatABIForCalls() != FloatABI::Default)
        target.Options.FloatABIType = codegen::getFloatABIForCalls();
    if (settings->has_no_builtins)
        builtins.disableAllFunctions();
    ask_for_verifiers();
    session->passes.add(new TargetLibraryInfoWrapperPass(builtins));
    add_runtime_library(session->passes, triple, target.Options);
    session->functions = new MachineModuleInfoWrapperPass(&target);

    MCContext &symbols = session->functions->getMMI().getContext();
    std::string error;
    symbols.setDiagnosticHandler(
        [&](const SMDiagnostic &said, auto &&...) { error = said.getMessage(); });

    char *complaint =
        *settings->only_passes ? add_named_passes(*settings) : add_all_passes(*settings);
    if (complaint || !error.empty())
        return error.empty() ? complaint : copy_text(error);
    target.getObjFileLowering()->Initialize(symbols, target);
    return nullptr;
}

char *llc_read_mir_functions(LLVMModuleRef module)
{
    return catch_reader_errors(unwrap(module)->getContext(), [&] {
        return !session->parser->parseMachineFunctions(*unwrap(module),
                                                       session->functions->getMMI());
    });
}

void llc_apply_processor(LLVMModuleRef module)
{
    codegen::setFunctionAttributes(codegen::getCPUStr(), codegen::getFeaturesStr(),
                                   *unwrap(module));
}

bool llc_prints_assembly(void)
{
    return session->printer;
}

void llc_run(LLVMModuleRef module, void (*visit)(MirInstr *instr, const char *text, gsize length))
{
    if (session->printer) {
        auto watcher = std::make_unique<LineWatcher>();
        watcher->visit = visit;
        session->printer->ADD_PRINTER_HANDLER(std::move(watcher));
    }
    session->passes.run(*unwrap(module));
}

const char *llc_get_output(gsize *length)
{
    *length = session->flush();
    return session->output.data();
}

/* It is as unbuffered as the stream behind it, and much of what it writes is single characters. */
void llc_buffer_assembly(gpointer owner)
{
    if (!session || session->assembly)
        return;
    session->assembly = static_cast<std::unique_ptr<formatted_raw_ostream> *>(owner)->get();
    session->assembly->SetBuffered();
}

/* ---- While it runs ---- */

const LegacyPass *llc_describe_pass(gconstpointer wrapped)
{
    static auto *described = new DenseMap<gconstpointer, LegacyPass *>();
    LegacyPass *&known = (*described)[wrapped];
    auto *pass = const_cast<Pass *>(static_cast<const Pass *>(wrapped));

    if (known)
        return known;

    const PassInfo *info = Pass::lookupPassInfo(pass->getPassID());
    return known = new LegacyPass{info ? copy_text(info->getPassArgument()) : nullptr,
                                  copy_text(pass->getPassName()),
                                  pass->getAsPMDataManager() != nullptr,
                                  info && info->isAnalysis(),
                                  session->passes.verified.contains(pass),
                                  pass == session->printer,
                                  pass == session->passes.added.back()};
}

MirFunction *llc_find_function(LLVMValueRef function)
{
    return wrap(session->functions->getMMI().getMachineFunction(*unwrap<Function>(function)));
}

char *llc_print_mir_module(LLVMModuleRef module)
{
    std::string text;
    raw_string_ostream out(text);

    printMIR(out, *unwrap(module));
    return copy_text(text);
}

char *llc_print_mir_function(MirFunction *function, bool has_locations)
{
    std::string text;
    raw_string_ostream out(text);

    if (!has_locations)
        *static_cast<cl::opt<bool> *>(cl::getRegisteredOptions().lookup("mir-debug-loc")) = false;
    printMIR(out, MIR_PRINTER_CONTEXT(session->functions->getMMI()) * unwrap(function));
    return copy_text(text);
}

void llc_drop_body(LLVMValueRef function)
{
    unwrap<Function>(function)->deleteBody();
    unwrap<Function>(function)->setComdat(nullptr);
}
