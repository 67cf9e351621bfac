/* What the recorder takes for granted of classes whose headers LLVM does not install. The build
 * runs check-private.cpp to see that it is so. */
#pragma once

#include <llvm/CodeGen/SelectionDAG.h>

/* The first members of SelectionDAGBuilder. */
struct BuilderStart {
    const llvm::Instruction *current;
    llvm::DenseMap<const llvm::Value *, llvm::SDValue> nodes;
};

/* The last parameter of InstrEmitter's methods. */
#if LLVM_VERSION_MAJOR >= 20
using EmittedValues = llvm::SmallDenseMap<llvm::SDValue, llvm::Register, 16>;
#else
using EmittedValues = llvm::DenseMap<llvm::SDValue, llvm::Register>;
#endif

/* The entries of a DAGUpdateListener's virtual table, from the one that an object points at. */
enum { N_LISTENER_METHODS = 5 };
