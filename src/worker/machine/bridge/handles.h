/* Between LLVM's classes and the opaque pointers of code.h. */
#pragma once

#include "worker/machine/bridge/code.h"

#include <llvm/CodeGen/MachineFunction.h>

namespace llvm {
DEFINE_SIMPLE_CONVERSION_FUNCTIONS(MachineFunction, MirFunction *)
DEFINE_SIMPLE_CONVERSION_FUNCTIONS(MachineBasicBlock, MirBlock *)
DEFINE_SIMPLE_CONVERSION_FUNCTIONS(MachineInstr, MirInstr *)
} // namespace llvm
