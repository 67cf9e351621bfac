/* A plugin that adds or suppresses one rewrite in a default pipeline. -seed-kind says which, or
 * names the class of a pass to skip once, and -seed at which place. With no seed it counts the
 * places. -seed-function leaves only those in one function, and adds some at the pipeline's start.
 */
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Passes/PassBuilder.h>
#if LLVM_VERSION_MAJOR >= 22
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

using namespace llvm;

namespace {

cl::opt<std::string> kind("seed-kind");
cl::opt<unsigned> seed("seed", cl::init(0));
cl::opt<std::string> only_function("seed-function");
unsigned n_places;

bool isSeededPlace()
{
    return ++n_places == seed;
}

void replace(Instruction &old, Value *fresh)
{
    old.replaceAllUsesWith(fresh);
    old.eraseFromParent();
}

bool addRewrite(Instruction &instruction)
{
    auto *operation = dyn_cast<BinaryOperator>(&instruction);
    auto *load = dyn_cast<LoadInst>(&instruction);
    IRBuilder<> builder(&instruction);

    if (kind == "drop-flags" && instruction.hasPoisonGeneratingFlags() && isSeededPlace())
        instruction.dropPoisonGeneratingFlags();
    else if (kind == "volatile" && load && !load->isVolatile() && isSeededPlace())
        load->setVolatile(true);
    else if (kind == "freeze" && operation && isSeededPlace())
        operation->setOperand(0, builder.CreateFreeze(operation->getOperand(0)));
    else if (kind == "change-opcode" && operation && operation->getOpcode() == Instruction::Add &&
             isSeededPlace())
        replace(instruction, builder.CreateXor(operation->getOperand(0), operation->getOperand(1)));
    else
        return false;
    return true;
}

/* With "suppress", a rewrite that is made at every place but the seeded one. */
bool rewriteOrSuppress(Instruction &instruction)
{
    static const DenseMap<unsigned, Instruction::BinaryOps> rewrites = {
        {Instruction::AShr, Instruction::LShr},
        {Instruction::Mul, Instruction::Xor},
        {Instruction::FSub, Instruction::FDiv},
    };
    auto rewrite = rewrites.find(instruction.getOpcode());

    if (kind != "suppress" || rewrite == rewrites.end() || isSeededPlace())
        return false;
    replace(instruction, IRBuilder<>(&instruction)
                             .CreateBinOp(rewrite->second, instruction.getOperand(0),
                                          instruction.getOperand(1)));
    return true;
}

struct Seeded : PassInfoMixin<Seeded> {
    bool suppresses = false;

    PreservedAnalyses run(Function &function, FunctionAnalysisManager &)
    {
        bool has_changed = false;

        if (!only_function.empty() && function.getName() != only_function)
            return PreservedAnalyses::all();
        for (Instruction &instruction : make_early_inc_range(instructions(function)))
            has_changed |= suppresses ? rewriteOrSuppress(instruction) : addRewrite(instruction);
        return has_changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
    }
};

void register_passes(PassBuilder &builder)
{
    auto add = [](FunctionPassManager &manager, OptimizationLevel) { manager.addPass(Seeded()); };

    builder.registerPipelineStartEPCallback([](ModulePassManager &manager, OptimizationLevel) {
        if (!only_function.empty())
            manager.addPass(createModuleToFunctionPassAdaptor(Seeded()));
    });
    builder.registerPeepholeEPCallback(add);
    builder.registerVectorizerStartEPCallback(add);
    builder.registerScalarOptimizerLateEPCallback(
        [](FunctionPassManager &manager, OptimizationLevel) { manager.addPass(Seeded{{}, true}); });
    builder.getPassInstrumentationCallbacks()->registerShouldRunOptionalPassCallback(
        [](StringRef pass, const auto &) { return kind != pass || !isSeededPlace(); });
}

struct Census {
    ~Census()
    {
        if (!kind.empty() && seed == 0)
            fprintf(stderr, "places: %u\n", n_places);
    }
} census;

} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo()
{
    return {LLVM_PLUGIN_API_VERSION, "seeded", "1", register_passes};
}
