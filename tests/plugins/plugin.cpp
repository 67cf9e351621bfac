/* An out-of-tree plugin that knows nothing of Phistep. Its passes each misbehave in one way. */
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

cl::opt<int> n_laps("dither-laps", cl::init(1000));

Instruction *find_product(Function &function)
{
    for (Instruction &instruction : instructions(function)) {
        if (instruction.getOpcode() == Instruction::Mul)
            return &instruction;
    }
    return nullptr;
}

[[gnu::noinline]] void productToSum(Instruction *product)
{
    Value *sum = IRBuilder<>(product).CreateAdd(product->getOperand(0), product->getOperand(0));

    sum->takeName(product);
    product->replaceAllUsesWith(sum);
    product->eraseFromParent();
}

void double_by_adding(Function &function)
{
    while (Instruction *product = find_product(function))
        productToSum(product);
}

[[gnu::noinline]] void followNull(Instruction *missing)
{
    missing->setName(missing->getOpcodeName());
}

void rewrite_then_crash(Function &function)
{
    double_by_adding(function);
    followNull(find_product(function));
}

void rewrite_then_hang(Function &function)
{
    double_by_adding(function);
    for (volatile bool waiting = true; waiting;) {
    }
}

/* It goes round a lap of two steps many times, and then ends. */
void dither(Function &function)
{
    for (int lap = 0; lap < n_laps; lap++) {
        Instruction *first = &function.getEntryBlock().front();
        Instruction *copy = first->clone();
        copy->insertBefore(first->getIterator());
        first->replaceAllUsesWith(copy);
        first->eraseFromParent();
    }
}

struct Pass : PassInfoMixin<Pass> {
    void (*body)(Function &);

    PreservedAnalyses run(Function &function, FunctionAnalysisManager &)
    {
        body(function);
        return PreservedAnalyses::none();
    }
};

/* In one loop of many, it moves an instruction below its user. */
struct Misplace : PassInfoMixin<Misplace> {
    PreservedAnalyses run(Loop &loop, LoopAnalysisManager &, LoopStandardAnalysisResults &,
                          LPMUpdater &)
    {
        Instruction *next = &*loop.getHeader()->getFirstNonPHIIt();

        next->setHasNoSignedWrap();
        if (loop.getName() == "victim")
            next->moveAfter(next->getNextNode());
        return getLoopPassPreservedAnalyses();
    }
};

bool add_loop_pass(StringRef name, LoopPassManager &manager, ArrayRef<PassBuilder::PipelineElement>)
{
    if (name == "misplace")
        manager.addPass(Misplace());
    return name == "misplace";
}

bool add_pass(StringRef name, FunctionPassManager &manager, ArrayRef<PassBuilder::PipelineElement>)
{
    static const StringMap<void (*)(Function &)> bodies = {
        {"double-by-adding", double_by_adding},
        {"rewrite-then-crash", rewrite_then_crash},
        {"rewrite-then-hang", rewrite_then_hang},
        {"dither", dither},
    };

    if (bodies.contains(name))
        manager.addPass(Pass{{}, bodies.lookup(name)});
    return bodies.contains(name);
}

} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo()
{
    return {LLVM_PLUGIN_API_VERSION, "test", "1", [](PassBuilder &builder) {
                builder.registerPipelineParsingCallback(add_pass);
                builder.registerPipelineParsingCallback(add_loop_pass);
            }};
}
