/* A plugin that makes the calls in hooks.def which LLVM's own passes seldom make. */
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ValueSymbolTable.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

#include "worker/bridge/versions.h"

using namespace llvm;

namespace {

template <typename T> T *find(Function &function, StringRef name)
{
    return cast<T>(function.getValueSymbolTable()->lookup(name));
}

FunctionType *plain_type(Module &module)
{
    return FunctionType::get(Type::getVoidTy(module.getContext()), false);
}

[[gnu::noinline]] BasicBlock *addBlock(Function &function)
{
    BasicBlock *block = BasicBlock::Create(function.getContext(), "added", &function);
    IRBuilder<>(block).CreateUnreachable();
    return block;
}

[[gnu::noinline]] void dropBlock(BasicBlock *block)
{
    block->eraseFromParent();
    asm(""); /* keeps this frame on the stack */
}

[[gnu::noinline]] Function *addFunction(Module &module)
{
    Function *function =
        Function::Create(plain_type(module), Function::ExternalLinkage, "added", module);
    asm("");
    return function;
}

[[gnu::noinline]] void dropFunction(Function *function)
{
    function->removeFromParent();
    asm("");
}

void change_lists(Module &module)
{
    Function &function = *module.getFunction("rare");
    BasicBlock *block = &function.back();
    Function *made = Function::createWithDefaultAttr(plain_type(module), Function::ExternalLinkage,
                                                     0, "made", &module);

    block->removeFromParent();
    function.insert(function.end(), block);
    function.BasicBlocks.remove(block);
    block->insertInto(&function);
    module.getFunctionList().remove(made);
    module.getFunctionList().push_back(made);
}

void change_in_place(Module &module)
{
    Function &function = *module.getFunction("rare");
    auto *half = find<Instruction>(function, "half");
    auto *other = find<Instruction>(function, "other");

    half->setIsExact(true);
    half->andIRFlags(other);
    half->dropPoisonGeneratingFlags();
    half->dropPoisonGeneratingMetadata();
    half->addAnnotationMetadata("seen");
    half->eraseMetadataIf([](unsigned, MDNode *) { return true; });
    half->setAAMetadata(AAMDNodes());
    other->replaceNonMetadataUsesWith(half);
    other->replaceUsesOutsideBlock(half, other->getParent());
    half->getParent()->replacePhiUsesWith(half->getParent(), half->getParent());
    replaceNonLocalUsesWith(other, half);
    function.setAlignment(Align(2));
    function.addParamAttr(0, Attribute::NoUndef);
    function.addRetAttr(Attribute::NoUndef);
    function.removeFnAttr(Attribute::Cold);

    SmallVector<WeakTrackingVH> live = {half};
    RecursivelyDeleteTriviallyDeadInstructionsPermissive(live);
}

void change_exception_paths(Module &module)
{
    Function &function = *module.getFunction("rare");
    SmallVector<BasicBlock *> made;

    SplitLandingPadPredecessors(find<BasicBlock>(function, "pad"), {&function.front()}, ".a", ".b",
                                made);
    changeToCall(cast<InvokeInst>(function.front().getTerminator()));
}

/* LLVM's own passes pass a terminator, where this passes a block. */
void split_by_blocks(Module &module)
{
    Function &function = *module.getFunction("forked");

    SplitCriticalEdge(&function.front(), &function.back());
}

struct Pass : PassInfoMixin<Pass> {
    void (*body)(Module &);

    PreservedAnalyses run(Module &module, ModuleAnalysisManager &)
    {
        body(module);
        return PreservedAnalyses::none();
    }
};

bool add_pass(StringRef name, ModulePassManager &manager, ArrayRef<PassBuilder::PipelineElement>)
{
    static const StringMap<void (*)(Module &)> bodies = {
        {"add-block", [](Module &module) { addBlock(*module.getFunction("rare")); }},
        {"drop-block", [](Module &module) { dropBlock(&module.getFunction("rare")->back()); }},
        {"add-function", [](Module &module) { addFunction(module); }},
        {"drop-function", [](Module &module) { dropFunction(module.getFunction("added")); }},
        {"split-by-blocks", split_by_blocks},
        {"change-lists", change_lists},
        {"change-in-place", change_in_place},
        {"change-exception-paths", change_exception_paths},
    };

    if (bodies.contains(name))
        manager.addPass(Pass{{}, bodies.lookup(name)});
    return bodies.contains(name);
}

} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo()
{
    return {LLVM_PLUGIN_API_VERSION, "call-hooks", "1",
            [](PassBuilder &builder) { builder.registerPipelineParsingCallback(add_pass); }};
}
