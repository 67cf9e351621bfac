/* Takes the place of hooks.cpp for a shared LLVM, whose calls the linker cannot reach. Value
 * handles still tell of what is replaced or deleted. */
#include "worker/bridge/report.h"

#include <llvm/IR/ValueHandle.h>
#include <unordered_map>

using namespace llvm;

const bool bridge_is_hooked = false;
bool bridge_hooks_enabled;
bool bridge_follows_edges;
bool bridge_hides_globals;

namespace {

struct Handle final : CallbackVH {
    using CallbackVH::CallbackVH;
    gpointer data = nullptr;

    /* Named as hooks are, which is how the recorder finds where LLVM's part of a stack begins. */
    void deleted() override asm("__wrap_deleted");
    void allUsesReplacedWith(Value *replacement) override asm("__wrap_replaced");
};

std::unordered_map<Value *, Handle> &handles()
{
    static auto *values = new std::unordered_map<Value *, Handle>();
    return *values;
}

void Handle::deleted()
{
    gpointer watched = data;

    handles().erase(getValPtr());
    event_destroy(watched);
    report(event_erased, watched);
}

void Handle::allUsesReplacedWith(Value *replacement)
{
    report(event_replace, wrap(getValPtr()), replacement);
}

} // namespace

void bridge_watch(LLVMValueRef value, gpointer data)
{
    handles().try_emplace(unwrap(value), unwrap(value)).first->second.data = data;
}

gpointer bridge_find_watched(LLVMValueRef value)
{
    auto entry = handles().find(unwrap(value));
    return entry == handles().end() ? nullptr : entry->second.data;
}
