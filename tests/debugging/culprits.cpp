/* A plugin with bugs to be found. It is built with debug info, and optimised. */
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Passes/PassBuilder.h>
#if LLVM_VERSION_MAJOR >= 22
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif
#include <unistd.h>

using namespace llvm;

namespace {

/* Right for all that it is given, except a subtraction. */
[[gnu::always_inline]] inline void swapOperands(BinaryOperator *operation)
{
    Value *swapped = IRBuilder<>(operation).CreateBinOp(
        operation->getOpcode(), operation->getOperand(1), operation->getOperand(0));

    swapped->takeName(operation);
    operation->replaceAllUsesWith(swapped);
    operation->eraseFromParent();
}

struct Commute : PassInfoMixin<Commute> {
    PreservedAnalyses run(Function &function, FunctionAnalysisManager &)
    {
        for (Instruction &instruction : make_early_inc_range(instructions(function))) {
            auto *operation = dyn_cast<BinaryOperator>(&instruction);
            if (operation && (operation->isCommutative() || operation->getName() == "change"))
                swapOperands(operation);
        }
        return PreservedAnalyses::none();
    }
};

struct ReverseUses : PassInfoMixin<ReverseUses> {
    PreservedAnalyses run(Function &function, FunctionAnalysisManager &)
    {
        function.getArg(0)->reverseUseList();
        function.getArg(0)->setName("reversed");
        return PreservedAnalyses::none();
    }
};

/* In a module that has just been read, the last use comes first. */
struct TrustUseOrder : PassInfoMixin<TrustUseOrder> {
    PreservedAnalyses run(Function &function, FunctionAnalysisManager &)
    {
        if (*function.getArg(0)->user_begin() == &function.getEntryBlock().front())
            abort(); /* the place of the crash */
        return PreservedAnalyses::all();
    }
};

struct RunOnlyOnce : PassInfoMixin<RunOnlyOnce> {
    PreservedAnalyses run(Function &, FunctionAnalysisManager &)
    {
        static bool has_run;

        if (std::exchange(has_run, true))
            abort();
        return PreservedAnalyses::all();
    }
};

/* It never leaves one instruction alone, which without care would all be a single step. */
struct Fidget : PassInfoMixin<Fidget> {
    PreservedAnalyses run(Function &function, FunctionAnalysisManager &)
    {
        Instruction *first = &function.getEntryBlock().front();

        while (first->getNextNode()) {
            first->moveAfter(first->getNextNode());
            first->moveBefore(*first->getParent(), first->getPrevNode()->getIterator());
        }
        return PreservedAnalyses::none();
    }
};

struct CommuteAndSlip : PassInfoMixin<CommuteAndSlip> {
    PreservedAnalyses run(Function &function, FunctionAnalysisManager &)
    {
        for (Instruction &instruction : make_early_inc_range(instructions(function))) {
            if (instruction.getName() == "v3")
                function.getEntryBlock().front().moveAfter(instruction.getPrevNode());
            if (auto *operation = dyn_cast<BinaryOperator>(&instruction))
                swapOperands(operation);
        }
        return PreservedAnalyses::none();
    }
};

struct DropUsed : PassInfoMixin<DropUsed> {
    PreservedAnalyses run(Function &function, FunctionAnalysisManager &)
    {
        function.getEntryBlock().front().removeFromParent();
        return PreservedAnalyses::none();
    }
};

struct Requeue : PassInfoMixin<Requeue> {
    PreservedAnalyses run(Loop &, LoopAnalysisManager &, LoopStandardAnalysisResults &,
                          LPMUpdater &updater)
    {
        updater.revisitCurrentLoop();
        return PreservedAnalyses::all();
    }
};

/* No two processes make the same steps. */
struct NameAfterProcess : PassInfoMixin<NameAfterProcess> {
    PreservedAnalyses run(Function &function, FunctionAnalysisManager &)
    {
        function.getEntryBlock().setName("process" + Twine(getpid()));
        return PreservedAnalyses::none();
    }
};

template <typename Pass, typename Manager = FunctionPassManager>
void offer(PassBuilder &builder, StringRef name)
{
    builder.registerPipelineParsingCallback(
        [=](StringRef asked, Manager &manager, ArrayRef<PassBuilder::PipelineElement>) {
            if (asked == name)
                manager.addPass(Pass());
            return asked == name;
        });
}

void register_passes(PassBuilder &builder)
{
    offer<Commute>(builder, "commute");
    offer<ReverseUses>(builder, "reverse-uses");
    offer<TrustUseOrder>(builder, "trust-use-order");
    offer<RunOnlyOnce>(builder, "run-only-once");
    offer<Fidget>(builder, "fidget");
    offer<CommuteAndSlip>(builder, "commute-and-slip");
    offer<DropUsed>(builder, "drop-used");
    offer<NameAfterProcess>(builder, "name-after-process");
    offer<Requeue, LoopPassManager>(builder, "requeue");
    builder.registerScalarOptimizerLateEPCallback(
        [](FunctionPassManager &manager, OptimizationLevel) { manager.addPass(Commute()); });
}

} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo()
{
    return {LLVM_PLUGIN_API_VERSION, "culprits", "1", register_passes};
}
