/* What the hooks share with the rest of the worker, whichever kind of hook it is built with. */
#include "worker/bridge/hooks.h"

#include <llvm/ADT/DenseMap.h>

bool bridge_is_hooked = true;
bool bridge_hooks_enabled;
bool bridge_follows_edges;
bool bridge_hides_globals;
void (*bridge_on_watch)(LLVMValueRef value);

static llvm::DenseMap<void *, gpointer> &watched()
{
    static auto *values = new llvm::DenseMap<void *, gpointer>();
    return *values;
}

void bridge_watch(LLVMValueRef value, gpointer data)
{
    if (watched().insert_or_assign(value, data).second && bridge_on_watch)
        bridge_on_watch(value);
}

gpointer bridge_find_watched(LLVMValueRef value)
{
    return watched().lookup(value);
}

gpointer bridge_unwatch(LLVMValueRef value)
{
    auto entry = watched().find(value);

    if (entry == watched().end())
        return nullptr;
    gpointer data = entry->second;
    watched().erase(entry);
    return data;
}
