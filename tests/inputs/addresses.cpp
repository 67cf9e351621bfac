/* A pass whose steps show the heap: it names each value after its address and that of new memory.
 * If these steps are the same for two inputs, so is the order of every set that LLVM walks. */
#include <llvm/IR/InstIterator.h>
#include <llvm/Passes/PassBuilder.h>
#if LLVM_VERSION_MAJOR >= 22
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

using namespace llvm;

namespace {

std::string spell(const void *address)
{
    return "at" + std::to_string(reinterpret_cast<uintptr_t>(address));
}

struct NameByAddress : PassInfoMixin<NameByAddress> {
    static PreservedAnalyses run(Function &function, FunctionAnalysisManager &)
    {
        static std::vector<std::vector<char>> kept;
        hash_code fresh = hash_value(0);

        for (size_t size = 8; size < 4096; size += 16)
            fresh = hash_combine(fresh, kept.emplace_back(size).data());
        for (Instruction &instruction : instructions(function)) {
            if (!instruction.getType()->isVoidTy())
                instruction.setName(spell(&instruction) + spell(&kept) + "." +
                                    Twine(size_t(fresh)));
        }
        return PreservedAnalyses::none();
    }
};

bool add_pass(StringRef name, FunctionPassManager &manager, ArrayRef<PassBuilder::PipelineElement>)
{
    if (name == "name-by-address")
        manager.addPass(NameByAddress());
    return name == "name-by-address";
}

} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo()
{
    return {LLVM_PLUGIN_API_VERSION, "addresses", "1",
            [](PassBuilder &builder) { builder.registerPipelineParsingCallback(add_pass); }};
}
