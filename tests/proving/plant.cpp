/* The pass `plant` makes one seeded change in each function: of a flag, a predicate, a constant or
 * an operand. Some of them change what the function does. The pass `obey` makes the changes that
 * the names in a function ask for. */
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>
#include <llvm/IR/ValueSymbolTable.h>
#include <llvm/Passes/PassBuilder.h>
#if LLVM_VERSION_MAJOR >= 22
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

#include <random>

using namespace llvm;

namespace {

cl::opt<unsigned> seed("plant-seed", cl::init(1));
cl::opt<std::string> only("plant-only", cl::desc("The one function to change"));

bool change_flag(Instruction &row, std::mt19937 &random)
{
    if (isa<OverflowingBinaryOperator>(row) && random() % 2)
        row.setHasNoSignedWrap(!row.hasNoSignedWrap());
    else if (isa<OverflowingBinaryOperator>(row))
        row.setHasNoUnsignedWrap(!row.hasNoUnsignedWrap());
    else if (isa<PossiblyExactOperator>(row))
        row.setIsExact(!row.isExact());
    else
        return false;
    return true;
}

bool change_predicate(Instruction &row, std::mt19937 &random)
{
    auto *compare = dyn_cast<ICmpInst>(&row);
    auto predicate = CmpInst::Predicate(CmpInst::FIRST_ICMP_PREDICATE + random() % 10);

    if (!compare || compare->getPredicate() == predicate)
        return false;
    compare->setPredicate(predicate);
    return true;
}

bool change_constant(Use &use, std::mt19937 &random)
{
    auto *constant = dyn_cast<ConstantInt>(use.get());

    if (constant)
        use.set(ConstantInt::get(use->getType(), constant->getValue() + (random() % 2 ? 1 : -1)));
    return constant;
}

bool change_operand(Function &function, Use &use, std::mt19937 &random)
{
    DominatorTree dominators(function);
    SmallVector<Value *> values(make_pointer_range(function.args()));

    for (Instruction &row : instructions(function))
        values.push_back(&row);

    Value *other = values[random() % values.size()];
    if (other == use.get() || other->getType() != use->getType() ||
        !dominators.dominates(other, use))
        return false;
    use.set(other);
    return true;
}

[[gnu::noinline]] bool plantBug(Function &function, Instruction &row, std::mt19937 &random)
{
    if (!row.getNumOperands() || isa<SwitchInst, GetElementPtrInst, AllocaInst, IntrinsicInst>(row))
        return false;

    Use &use = row.getOperandUse(random() % row.getNumOperands());
    switch (random() % 4) {
    case 0:
        return change_flag(row, random);
    case 1:
        return change_predicate(row, random);
    case 2:
        return change_constant(use, random);
    default:
        return change_operand(function, use, random);
    }
}

struct Plant : PassInfoMixin<Plant> {
    std::mt19937 random{seed};

    PreservedAnalyses run(Function &function, FunctionAnalysisManager &)
    {
        SmallVector<Instruction *> rows(make_pointer_range(instructions(function)));

        for (int n_tries = 0; n_tries < 200 && (only.empty() || function.getName() == only);
             n_tries++) {
            if (plantBug(function, *rows[random() % rows.size()], random))
                break;
        }
        return PreservedAnalyses::none();
    }
};

void move_before(Instruction &row, Instruction *place)
{
    row.moveBefore(*place->getParent(), place->getIterator());
}

/* %up goes to the entry block, %down goes to its user, and %as.NAME gives way to %NAME. A global
 * @renamed is renamed, and @local becomes local to each thread. */
[[gnu::noinline]] void obeyName(Function &function, Instruction &row)
{
    StringRef name = row.getName();

    for (Value *operand : row.operands()) {
        if (operand->getName() == "renamed")
            operand->setName("other");
        if (operand->getName() == "local")
            cast<GlobalVariable>(operand)->setThreadLocal(true);
    }
    if (name == "up")
        move_before(row, function.getEntryBlock().getTerminator());
    if (name == "down")
        move_before(row, cast<Instruction>(row.user_back()));
    if (name.consume_front("as.")) {
        row.replaceAllUsesWith(function.getValueSymbolTable()->lookup(name));
        row.eraseFromParent();
    }
}

struct Obey : PassInfoMixin<Obey> {
    static PreservedAnalyses run(Function &function, FunctionAnalysisManager &)
    {
        for (Instruction *row : to_vector(make_pointer_range(instructions(function))))
            obeyName(function, *row);
        return PreservedAnalyses::none();
    }
};

bool parse(StringRef name, FunctionPassManager &passes, ArrayRef<PassBuilder::PipelineElement>)
{
    if (name == "plant")
        passes.addPass(Plant());
    if (name == "obey")
        passes.addPass(Obey());
    return name == "plant" || name == "obey";
}

} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo()
{
    return {LLVM_PLUGIN_API_VERSION, "plant", "1",
            [](PassBuilder &builder) { builder.registerPipelineParsingCallback(parse); }};
}
