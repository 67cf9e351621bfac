#include "passes/passes.h"
#include "worker/bridge/bridge.h"
#include "worker/bridge/text.h"
#include "worker/bridge/versions.h"

#include <llvm/Analysis/LazyCallGraph.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/CodeGen/CommandFlags.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/StandardInstrumentations.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;

namespace {

/* The worker exits without taking any of this down. */
struct Session {
    Module *module;
    const PassObserver *observer;
    std::unique_ptr<TargetMachine> machine;
    PassInstrumentationCallbacks callbacks;
    std::optional<StandardInstrumentations> standard;
    std::unique_ptr<PassBuilder> builder;
    LoopAnalysisManager loops;
    FunctionAnalysisManager functions;
    CGSCCAnalysisManager components;
    ModuleAnalysisManager modules;
    ModulePassManager pipeline;
} *session;

/* LLVM names a pass by its class. This one stands for every explained pass, and announces itself.
 */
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
    bool before_fix = name.consume_back("<before-fix>");

    for (const ExplainedPass *const *pass = explained_passes; *pass; pass++) {
        if (name == (*pass)->name && std::is_same_v<Unit, Module> == !(*pass)->run_on_function) {
            manager.addPass(Explained<Unit>{{}, *pass, before_fix});
            return true;
        }
    }
    return false;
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
        only_holds_passes = isSpecialPass(
            class_name, {"PassManager", "PassAdaptor", "RepeatedPass", "WrapperPass", "Explained",
                         "RequireAnalysisPass", "InvalidateAnalysisPass"});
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

    bool handleDiagnostics(const DiagnosticInfo &info) override
    {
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

    if (Triple(module.getTargetTriple()).getArch() != Triple::UnknownArch) {
        auto machine = codegen::createTargetMachineForTriple(LLVMGetTarget(wrap(&module)),
                                                             CodeGenOptLevel::None);
        if (machine)
            session->machine = std::move(*machine);
        else
            consumeError(machine.takeError()); /* opt, too, goes on without the target */
    }
    codegen::setFunctionAttributes(codegen::getCPUStr(), codegen::getFeaturesStr(), module);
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

} // namespace

char *bridge_prepare_passes(LLVMModuleRef module, const char *const *plugins,
                            const PassObserver *observer)
{
    session = new Session();
    session->module = unwrap(module);
    session->observer = observer;
    if (module)
        observe_module(*session->module);

    session->builder = std::make_unique<PassBuilder>(
        session->machine.get(), PipelineTuningOptions(), std::nullopt, &session->callbacks);

    PassBuilder &builder = *session->builder;
    builder.registerPipelineParsingCallback(add_explained<Module>);
    builder.registerPipelineParsingCallback(add_explained<Function>);
    for (; *plugins; plugins++) {
        auto plugin = PassPlugin::Load(*plugins);
        if (!plugin)
            return complaint_of(plugin.takeError());
        plugin->registerPassBuilderCallbacks(builder);
    }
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
