/* Where LLVM's releases differ in how a pipeline is built. */
#pragma once

#include "worker/bridge/versions.h"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/CodeGen/CommandFlags.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/VirtualFileSystem.h>
#include <llvm/Target/TargetMachine.h>

#if LLVM_VERSION_MAJOR >= 21
#define NEWER_EXTENSION_POINTS POINT("vectorizer-end", VectorizerEnd, Function)
#else
#define NEWER_EXTENSION_POINTS
#endif

#if LLVM_VERSION_MAJOR >= 22
#include <llvm/Analysis/RuntimeLibcallInfo.h>

#define PROFILE_FILE_SYSTEM

inline llvm::TargetLibraryInfoImpl make_builtins(const llvm::Triple &triple)
{
    return llvm::TargetLibraryInfoImpl(triple, llvm::codegen::getVectorLibrary());
}

inline void register_runtime_library(llvm::ModuleAnalysisManager &modules,
                                     const llvm::TargetMachine &machine)
{
    modules.registerPass([&] {
        const llvm::TargetOptions &options = machine.Options;
        return llvm::RuntimeLibraryAnalysis(machine.getTargetTriple(), options.ExceptionModel,
                                            options.FloatABIType, options.EABIVersion,
                                            options.MCOptions.ABIName, options.VecLib);
    });
}

inline void set_loop_fusion(llvm::PipelineTuningOptions &tuning, bool is_on)
{
    tuning.LoopFusion = is_on;
}
#else
#define PROFILE_FILE_SYSTEM llvm::vfs::getRealFileSystem(),

inline llvm::TargetLibraryInfoImpl make_builtins(const llvm::Triple &triple)
{
    return llvm::TargetLibraryInfoImpl(triple);
}

inline void register_runtime_library(llvm::ModuleAnalysisManager &, const llvm::TargetMachine &)
{
}

inline void set_loop_fusion(llvm::PipelineTuningOptions &, bool)
{
}
#endif
