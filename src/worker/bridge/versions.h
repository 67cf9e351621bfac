/* Where LLVM's releases differ in what the bridge calls. */
#pragma once

#include <llvm/Config/llvm-config.h>
#include <llvm/IR/DebugInfo.h>
#if LLVM_VERSION_MAJOR >= 22
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

inline llvm::SmallVector<llvm::DbgVariableRecord *> debug_records_of(llvm::Value *value)
{
    llvm::SmallVector<llvm::DbgVariableRecord *> records;
#if LLVM_VERSION_MAJOR >= 22
    findDbgUsers(value, records);
#else
    llvm::SmallVector<llvm::DbgVariableIntrinsic *> intrinsics;
    findDbgUsers(intrinsics, value, &records);
#endif
    return records;
}
