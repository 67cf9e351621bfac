/* Where LLVM's releases differ in their back ends. */
#pragma once

#include "worker/bridge/pass-versions.h"

#include <llvm/CodeGen/AsmPrinter.h>
#include <llvm/CodeGen/DebugHandlerBase.h>
#include <llvm/CodeGen/MIRPrinter.h>
#include <llvm/CodeGen/MachineModuleInfo.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/InitializePasses.h>

#if LLVM_VERSION_MAJOR >= 20
using CodeGenerator = llvm::TargetMachine;
#define ADD_PRINTER_HANDLER addAsmPrinterHandler
#define VERIFIER_STREAM &llvm::errs(),
#define MIR_PRINTER_CONTEXT(info) info,
#else
using CodeGenerator = llvm::LLVMTargetMachine;
#define ADD_PRINTER_HANDLER addDebugHandler
#define VERIFIER_STREAM
#define MIR_PRINTER_CONTEXT(info)
#endif

#if LLVM_VERSION_MAJOR >= 21
#define TRIPLE_ARGUMENT(triple) triple
#else
#define TRIPLE_ARGUMENT(triple) triple.getTriple()
#endif

inline void register_passes_of_release(llvm::PassRegistry &registry)
{
#if LLVM_VERSION_MAJOR >= 20
    initializePostInlineEntryExitInstrumenterPass(registry);
#else
    initializeExpandVectorPredicationPass(registry);
    initializeTLSVariableHoistLegacyPassPass(registry);
#endif
}

/* `variant` is -1 for the target's own. Returns whether this release has such options. */
inline bool set_printer_options(llvm::MCTargetOptions &options, int variant,
                                const char *const *words)
{
#if LLVM_VERSION_MAJOR >= 20
    if (variant >= 0)
        options.OutputAsmVariant = variant;
    variant = -1;
#endif
#if LLVM_VERSION_MAJOR >= 22
    for (; *words; words++)
        options.InstPrinterOptions.emplace_back(*words);
#endif
    return variant < 0 && !*words;
}

inline void allow_any_argument_extension(llvm::TargetOptions &options)
{
#if LLVM_VERSION_MAJOR >= 20
    options.VerifyArgABICompliance = 0;
#endif
}

inline void add_runtime_library(llvm::legacy::PassManager &passes, const llvm::Triple &triple,
                                const llvm::TargetOptions &options)
{
#if LLVM_VERSION_MAJOR >= 22
    passes.add(new llvm::RuntimeLibraryInfoWrapper(triple, options.ExceptionModel,
                                                   options.FloatABIType, options.EABIVersion,
                                                   options.MCOptions.ABIName, options.VecLib));
#endif
}
