#include "worker/llvm-ir/bridge/verify.h"

#include "worker/bridge/text.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ModuleSlotTracker.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Pass.h>
#include <llvm/Support/SaveAndRestore.h>

using namespace llvm;

Verifying bridge_verifying;

namespace {

/* verifyFunction() walks all the metadata that a function reaches, each time. The old pass keeps
 * its verifier, which remembers what it has seen. */
struct Seasoned {
    std::unique_ptr<FunctionPass> pass{createVerifierPass(false)};
    /* A tag that suits one load or store suits all. */
    DenseSet<const MDNode *> sound_tags;
    SmallVector<const MDNode *> new_tags;
    const Function *subject = nullptr;

    /* It only tells of trouble by printing. */
    bool accepts(Function &function)
    {
        SaveAndRestore running(bridge_verifying, {true, nullptr, 0});
        uint64_t printed = errs().tell();

        subject = &function;
        pass->runOnFunction(function);
        sound_tags.insert(new_tags.begin(), new_tags.end());
        new_tags.clear();
        return errs().tell() == printed;
    }
};

std::unique_ptr<Seasoned> seasoned;

} // namespace

void bridge_verifier_reach(LLVMValueRef value)
{
    SmallVector<std::pair<unsigned, MDNode *>, 8> attachments;
    const auto *access = dyn_cast<Instruction>(unwrap(value));

    bridge_verifying = {true, value, 0};
    unwrap(value)->getAllMetadata(attachments);
    for (auto [kind, node] : attachments) {
        bool is_tag = kind == LLVMContext::MD_tbaa &&
                      isa_and_nonnull<LoadInst, StoreInst>(access) && access->getParent() &&
                      access->getFunction() == seasoned->subject;
        if (is_tag && seasoned->sound_tags.contains(node))
            continue;
        if (is_tag)
            seasoned->new_tags.push_back(node);
        bridge_verifying.kinds |= guint64(1) << kind % 64;
    }
}

char *bridge_verify_module(LLVMModuleRef module, bool *broken_debug_info)
{
    std::string complaint;
    raw_string_ostream out(complaint);

    seasoned.reset(); /* if it has missed something, it must not be asked which function has it */
    return verifyModule(*unwrap(module), &out, broken_debug_info) ? copy_text(complaint) : nullptr;
}

/* What the seasoned verifier remembers can mislead it, so a fresh one has the last word. */
char *bridge_verify_function(LLVMValueRef function)
{
    Function &subject = *unwrap<Function>(function);
    std::string complaint;
    raw_string_ostream out(complaint);

    if (!seasoned) {
        seasoned = std::make_unique<Seasoned>();
        seasoned->pass->doInitialization(*subject.getParent());
    }
    if (seasoned->accepts(subject))
        return nullptr;
    seasoned.reset();
    return verifyFunction(subject, &out) ? copy_text(complaint) : nullptr;
}

LLVMValueRef bridge_find_quoted(LLVMValueRef function, const char *complaint)
{
    ModuleSlotTracker slots(unwrap<Function>(function)->getParent());
    Instruction *first = nullptr;
    size_t first_offset = StringRef::npos;

    for (Instruction &instruction : instructions(*unwrap<Function>(function))) {
        std::string text;
        raw_string_ostream out(text);
        instruction.print(out, slots);
        size_t offset = StringRef(complaint).find(text + "\n");
        if (offset < first_offset) {
            first = &instruction;
            first_offset = offset;
        }
    }
    return wrap(first);
}
