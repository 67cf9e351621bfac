#include "worker/bridge/bridge.h"
#include "worker/bridge/pass-versions.h"
#include "worker/bridge/text.h"
#include "worker/facts/bridge/remarks.h"

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/LazyCallGraph.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/CodeGen/CommandFlags.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/Module.h>
#include <llvm/InitializePasses.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/PassInfo.h>
#include <llvm/PassRegistry.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/StandardInstrumentations.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;

namespace {

/* The worker exits without taking any of this down. */
struct Session {
    Module *module;
    const PassObserver *observer;
    std::unique_ptr<TargetLibraryInfoImpl> builtins;
    PassInstrumentationCallbacks callbacks;
    std::optional<StandardInstrumentations> standard;
    std::unique_ptr<PassBuilder> builder;
    LoopAnalysisManager loops;
    FunctionAnalysisManager functions;
    CGSCCAnalysisManager components;
    ModuleAnalysisManager modules;
    ModulePassManager pipeline;
} *session;

TargetMachine *machine;

/* LLVM names a pass by its class. This one stands for all explained passes, so it names itself. */
template <typename Unit> struct Explained : PassInfoMixin<Explained<Unit>> {
    const ExplainedPass *pass;
    bool before_fix;

    static StringRef name()
    {
        return "Explained";
    }

    void printPipeline(raw_ostream &out, function_ref<StringRef(StringRef)>)
    {
        out << pass->name << (before_fix ? "<before-fix>" : "");
    }

    PreservedAnalyses run(Unit &unit, AnalysisManager<Unit> &)
    {
        bool changed = false;
        if constexpr (std::is_same_v<Unit, Module>) {
            session->observer->before(pass->name, false, UNIT_MODULE, nullptr, 0);
            changed = pass->run_on_module(wrap(&unit), before_fix);
        } else {
            LLVMValueRef function = wrap(&unit);
            session->observer->before(pass->name, false, UNIT_FUNCTION, &function, 1);
            changed = pass->run_on_function(function, before_fix);
        }
        session->observer->after(changed);
        return changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
    }
};

template <typename Unit>
bool add_explained(StringRef name, PassManager<Unit> &manager,
                   ArrayRef<PassBuilder::PipelineElement>)
{
    bool before_fix = false;
    const ExplainedPass *pass = pass_find_explained(name.str().c_str(), &before_fix);

    if (!pass || std::is_same_v<Unit, Module> != !pass->run_on_function)
        return false;
    manager.addPass(Explained<Unit>{{}, pass, before_fix});
    return true;
}

StringRef pass_name_of(StringRef class_name)
{
    StringRef name = session->callbacks.getPassNameForClassName(class_name);
    return name.empty() ? class_name : name;
}

void announce_pass(StringRef class_name, Any ir)
{
    static DenseMap<const char *, std::pair<const char *, bool>> names;
    auto &[name, only_holds_passes] = names[class_name.data()];
    SmallVector<LLVMValueRef> values;
    PassUnit unit = UNIT_MODULE;

    if (!name) {
        name = copy_text(pass_name_of(class_name));
        only_holds_passes = pass_only_holds_passes(class_name.str().c_str());
    }
    if (const auto *function = any_cast<const Function *>(&ir)) {
        unit = UNIT_FUNCTION;
        values.push_back(wrap(*function));
    } else if (const auto *loop = any_cast<const Loop *>(&ir)) {
        unit = UNIT_LOOP;
        values.push_back(wrap((*loop)->getHeader()->getParent()));
        for (Value *block : (*loop)->blocks())
            values.push_back(wrap(block));
    } else if (const auto *component = any_cast<const LazyCallGraph::SCC *>(&ir)) {
        unit = UNIT_CGSCC;
        for (const LazyCallGraph::Node &node : **component)
            values.push_back(wrap(&node.getFunction()));
    }
    session->observer->before(name, only_holds_passes, unit, values.data(), values.size());
}

struct Diagnostics : DiagnosticHandler {
    /* No pass is asked for remarks by name: some would then do extra, costly analysis. */
    bool isAnyRemarkEnabled() const override
    {
        return true;
    }

    /* GVN then looks for what clobbers a load, which changes nothing. */
    bool isMissedOptRemarkEnabled(StringRef pass) const override
    {
        return bridge_on_missed && pass == "gvn";
    }

    bool handleDiagnostics(const DiagnosticInfo &info) override
    {
        bridge_report_if_missed(&info);
        if (const auto *remark = dyn_cast<OptimizationRemark>(&info)) {
            session->observer->remark(remark->getPassName().str().c_str(),
                                      remark->getMsg().c_str());
        } else if (info.getSeverity() == DS_Error) {
            std::string text;
            raw_string_ostream out(text);
            DiagnosticPrinterRawOStream printer(out);
            info.print(printer);
            session->observer->error(text.c_str());
        }
        return true;
    }
};

char *complaint_of(Error error)
{
    return error ? copy_text(toString(std::move(error))) : nullptr;
}

void observe_module(Module &module)
{
    auto after = [](StringRef, const PreservedAnalyses &preserved) {
        session->observer->after(!preserved.areAllPreserved());
    };

    session->builtins =
        std::make_unique<TargetLibraryInfoImpl>(make_builtins(Triple(module.getTargetTriple())));
    module.getContext().setDiagnosticHandler(std::make_unique<Diagnostics>());
    session->standard.emplace(module.getContext(), false);
    session->standard->registerCallbacks(session->callbacks, &session->modules);
    session->callbacks.registerBeforeNonSkippedPassCallback(announce_pass);
    session->callbacks.registerBeforeSkippedPassCallback(
        [](StringRef, const Any &) { session->observer->skipped(); });
    session->callbacks.registerAfterPassInvalidatedCallback(after);
    session->callbacks.registerAfterPassCallback(
        [=](StringRef name, const Any &, const PreservedAnalyses &kept) { after(name, kept); });
}

std::optional<PGOOptions> make_profile(const ProfileSettings &profile)
{
    if (!profile.is_wanted)
        return std::nullopt;
    return PGOOptions(profile.file, profile.context_file, profile.remapping_file,
                      profile.memory_file,
                      PROFILE_FILE_SYSTEM PGOOptions::PGOAction(profile.action),
                      PGOOptions::CSPGOAction(profile.context_action),
                      PGOOptions::ColdFuncOpt(profile.cold_attribute), profile.has_debug_info,
                      profile.has_probes);
}

} // namespace

const bool bridge_can_fuse_loops = LLVM_VERSION_MAJOR >= 22;

void bridge_set_target(const char *triple, guint codegen_level)
{
    if (Triple(triple).getArch() == Triple::UnknownArch)
        return;

    auto made = codegen::createTargetMachineForTriple(triple, CodeGenOptLevel(codegen_level));

    machine = made ? made->release() : nullptr;
    consumeError(made.takeError());
}

bool bridge_has_processor(const char *name)
{
    return machine && machine->getMCSubtargetInfo()->isCPUStringValid(name);
}

bool bridge_has_feature(const char *name)
{
    return machine &&
           any_of(machine->getMCSubtargetInfo()->getAllProcessorFeatures(),
                  [=](auto &feature) { return StringRef(name).equals_insensitive(feature.Key); });
}

void bridge_set_default_processor(LLVMModuleRef module, const char *cpu, const char *features)
{
    unwrap(module)->getContext().setDefaultTargetCPU(cpu);
    unwrap(module)->getContext().setDefaultTargetFeatures(features);
    if (machine) {
        machine->TargetCPU = cpu;
        machine->TargetFS = features;
    }
}

void bridge_prepare_passes(LLVMModuleRef module, const PassSettings *settings,
                           const PassObserver *observer)
{
    PipelineTuningOptions tuning;
    std::optional<PGOOptions> profile = make_profile(settings->profile);

    session = new Session();
    session->module = unwrap(module);
    session->observer = observer;
    if (module)
        observe_module(*session->module);
    if (machine) {
        machine->setPGOOption(profile);
        register_runtime_library(session->modules, *machine);
    }
    tuning.LoopUnrolling = settings->unrolls_loops;
    tuning.UnifiedLTO = settings->has_unified_lto;
    tuning.CallGraphProfile = settings->profiles_call_graph;
    set_loop_fusion(tuning, settings->fuses_loops);
    session->builder = std::make_unique<PassBuilder>(machine, tuning, profile, &session->callbacks);
    session->builder->registerPipelineParsingCallback(add_explained<Module>);
    session->builder->registerPipelineParsingCallback(add_explained<Function>);
    /* Reading "default<Oz>" resets the tuning of vectorizers, and then starts the pipeline. */
    session->builder->registerPipelineStartEPCallback([wanted = *settings](auto &manager, auto...) {
        session->builder->PTO.LoopVectorization |= wanted.always_vectorizes_loops;
        session->builder->PTO.SLPVectorization |= wanted.always_vectorizes_slp;
        session->builder->PTO.SLPVectorization &= !wanted.never_vectorizes_slp;
        if (wanted.tracks_assignments)
            manager.addPass(AssignmentTrackingPass());
    });
}

void bridge_disable_builtins(void)
{
    session->builtins->disableAllFunctions();
}

bool bridge_set_builtin(const char *function, bool is_available)
{
    LibFunc known;

    if (!session->builtins->getLibFunc(function, known))
        return false;
    is_available ? session->builtins->setAvailable(known)
                 : session->builtins->setUnavailable(known);
    return true;
}

char *bridge_register_plugin(const char *path)
{
    auto plugin = PassPlugin::Load(path);

    if (plugin)
        plugin->registerPassBuilderCallbacks(*session->builder);
    return complaint_of(plugin.takeError());
}

char *bridge_extend_pipelines(const char *extension_point, const char *passes)
{
    auto add = [=](auto &manager, auto...) {
        consumeError(session->builder->parsePassPipeline(manager, passes));
    };

#define POINT(name, Name, Unit)                                                                    \
    if (StringRef(extension_point) == (name)) {                                                    \
        Unit##PassManager trial;                                                                   \
        char *complaint = complaint_of(session->builder->parsePassPipeline(trial, passes));        \
        session->builder->register##Name##EPCallback(add);                                         \
        return complaint;                                                                          \
    }
    POINT("peephole", Peephole, Function)
    POINT("late-loop-optimizations", LateLoopOptimizations, Loop)
    POINT("loop-optimizer-end", LoopOptimizerEnd, Loop)
    POINT("scalar-optimizer-late", ScalarOptimizerLate, Function)
    POINT("cgscc-optimizer-late", CGSCCOptimizerLate, CGSCC)
    POINT("vectorizer-start", VectorizerStart, Function)
    NEWER_EXTENSION_POINTS
    POINT("pipeline-start", PipelineStart, Module)
    POINT("pipeline-early-simplification", PipelineEarlySimplification, Module)
    POINT("optimizer-early", OptimizerEarly, Module)
    POINT("optimizer-last", OptimizerLast, Module)
    POINT("full-link-time-optimization-early", FullLinkTimeOptimizationEarly, Module)
    POINT("full-link-time-optimization-last", FullLinkTimeOptimizationLast, Module)
    return copy_text("unknown extension point");
}

char *bridge_register_analyses(const char *alias_analyses)
{
    PassBuilder &builder = *session->builder;
    AAManager aliases;

    if (Error error = builder.parseAAPipeline(aliases, alias_analyses))
        return complaint_of(std::move(error));
    session->functions.registerPass([&] { return std::move(aliases); });
    if (session->builtins)
        session->functions.registerPass([] { return TargetLibraryAnalysis(*session->builtins); });
    builder.registerModuleAnalyses(session->modules);
    builder.registerCGSCCAnalyses(session->components);
    builder.registerFunctionAnalyses(session->functions);
    builder.registerLoopAnalyses(session->loops);
    builder.crossRegisterProxies(session->loops, session->functions, session->components,
                                 session->modules);
    return nullptr;
}

char *bridge_parse_pipeline(const char *pipeline)
{
    session->pipeline = ModulePassManager();
    return complaint_of(session->builder->parsePassPipeline(session->pipeline, pipeline));
}

char *bridge_print_pipeline(void)
{
    std::string text;
    raw_string_ostream out(text);

    session->pipeline.printPipeline(out, pass_name_of);
    return copy_text(text);
}

void bridge_run_pipeline(void)
{
    session->pipeline.run(*session->module, session->modules);
}

char *bridge_print_pass_names(void)
{
    std::string text;
    raw_string_ostream out(text);

    session->builder->printPassNames(out);
    return copy_text(text);
}

bool bridge_has_legacy_pass(const char *name)
{
    PassRegistry &registry = *PassRegistry::getPassRegistry();

    initializeCodeGen(registry);

    const PassInfo *pass = registry.getPassInfo(StringRef(name));
    return pass && !pass->isAnalysis();
}
