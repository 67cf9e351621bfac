#include "worker/facts/bridge/remarks.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Function.h>

using namespace llvm;

void (*bridge_on_missed)(const Remark *remark);
LLVMValueRef bridge_remarked_instruction;

void bridge_report_if_missed(gconstpointer diagnostic)
{
    const auto *info = static_cast<const DiagnosticInfo *>(diagnostic);
    LLVMValueRef remarked = std::exchange(bridge_remarked_instruction, nullptr);

    if (!bridge_on_missed ||
        !isa<OptimizationRemarkMissed, OptimizationRemarkAnalysis,
             OptimizationRemarkAnalysisFPCommute, OptimizationRemarkAnalysisAliasing,
             DiagnosticInfoOptimizationFailure>(info))
        return;

    const auto *missed = static_cast<const DiagnosticInfoIROptimization *>(info);
    if (missed->isVerbose())
        return;

    const auto *block = dyn_cast_or_null<BasicBlock>(missed->getCodeRegion());
    std::string name = missed->getRemarkName().str();
    std::string text = missed->getMsg();
    DiagnosticLocation location = missed->getLocation();

    /* GVN's message stops before it comes to the cause. */
    if (name == "LoadClobbered") {
        text.clear();
        for (const auto &argument : missed->getArgs())
            text += argument.Val;
    }
    /* A remark can be made and never reported, and its instruction be gone. */
    bool is_there = block && remarked && isa<OptimizationRemarkMissed>(info) &&
                    any_of(*block, [=](const Value &at) { return wrap(&at) == remarked; });
    Remark remark = {name.c_str(),
                     text.c_str(),
                     wrap(&missed->getFunction()),
                     wrap(static_cast<const Value *>(block)),
                     is_there ? remarked : nullptr,
                     wrap(location.File),
                     location.getLine(),
                     location.getColumn()};
    bridge_on_missed(&remark);
}
