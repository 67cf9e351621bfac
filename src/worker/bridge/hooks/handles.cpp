/* Takes the place of hooks.cpp for a shared LLVM, whose calls the linker cannot reach. Value
 * handles still tell of what is replaced or deleted. */
#include "worker/bridge/hooks/report.h"

#include <llvm/IR/ValueHandle.h>

using namespace llvm;

namespace {

struct Handle final : CallbackVH {
    using CallbackVH::CallbackVH;

    /* Named as hooks are, which is how the recorder finds where LLVM's part of a stack begins. */
    void deleted() override asm("__wrap_deleted");
    void allUsesReplacedWith(Value *replacement) override asm("__wrap_replaced");
};

void Handle::deleted()
{
    gpointer watched = bridge_unwatch(wrap(getValPtr()));

    delete this;
    event_destroy(watched);
    report(event_erased, watched);
}

void Handle::allUsesReplacedWith(Value *replacement)
{
    report(event_replace, wrap(getValPtr()), replacement);
}

[[gnu::constructor]] void use_handles()
{
    bridge_is_hooked = false;
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the value holds it
    bridge_on_watch = [](LLVMValueRef value) { new Handle(unwrap(value)); };
}

} // namespace
