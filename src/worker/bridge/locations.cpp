#include "worker/bridge/locations.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

using namespace llvm;

bool bridge_hides_locations;

bool bridge_only_tracks_locations(LLVMModuleRef module)
{
    /* The module's own list passes over such units. */
    return unwrap(module)->getNamedMetadata("llvm.dbg.cu") &&
           unwrap(module)->debug_compile_units().empty();
}

static void drop_version_flag(Module &module)
{
    NamedMDNode *flags = module.getModuleFlagsMetadata();
    SmallVector<MDNode *> all(flags->operands());

    flags->clearOperands();
    for (MDNode *flag : all) {
        if (cast<MDString>(flag->getOperand(1))->getString() != "Debug Info Version")
            flags->addOperand(flag);
    }
    if (flags->getNumOperands() == 0)
        flags->eraseFromParent();
}

void bridge_keep_only_locations(LLVMModuleRef wrapped)
{
    Module &module = *unwrap(wrapped);
    std::vector<DILocation *> locations;

    for (Function &function : module) {
        locations.clear();
        for (Instruction &instruction : instructions(function))
            locations.push_back(instruction.getDebugLoc());
        stripDebugInfo(function);
        for (auto [instruction, location] : zip(instructions(function), locations))
            instruction.setDebugLoc(location);
    }
    module.getNamedMetadata("llvm.dbg.cu")->eraseFromParent();
    drop_version_flag(module);
    /* The verifier then accepts a unit that the module does not list. */
    module.getContext().enableDebugTypeODRUniquing();
    bridge_hides_locations = true;
}

LLVMMetadataRef bridge_location_file(LLVMMetadataRef location)
{
    return wrap(unwrap<DILocation>(location)->getFile());
}

LLVMMetadataRef bridge_location_main_file(LLVMMetadataRef location)
{
    const DISubprogram *function = unwrap<DILocation>(location)->getScope()->getSubprogram();

    return function && function->getUnit() ? wrap(function->getUnit()->getFile()) : nullptr;
}
