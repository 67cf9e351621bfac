/* What the hooks share with the rest of the worker, whichever kind of hook it is built with. */
#include "worker/bridge/hooks.h"

#include <sys/mman.h>
#include <utility>

bool bridge_is_hooked = true;
bool bridge_hooks_enabled;
bool bridge_hooks_are_muted;
bool bridge_follows_edges;
bool bridge_hides_globals;
void (*bridge_on_watch)(LLVMValueRef value);

/* The data lies in a shadow of the address space, so that of neighbours shares a line of the cache.
 * No two values start within one grain. Only the pages that are written take memory. */
enum { ADDRESS_BITS = 48, REGION_BITS = 28, GRAIN_BITS = 5 };

static gpointer *regions[1 << (ADDRESS_BITS - REGION_BITS)];

static gpointer *&region_of(LLVMValueRef value)
{
    return regions[(guint64(value) >> REGION_BITS) % G_N_ELEMENTS(regions)];
}

static gpointer &slot_of(LLVMValueRef value)
{
    return region_of(value)[guint64(value) % (1 << REGION_BITS) >> GRAIN_BITS];
}

void bridge_watch(LLVMValueRef value, gpointer data)
{
    if (!region_of(value)) {
        void *region =
            mmap(nullptr, sizeof data << (REGION_BITS - GRAIN_BITS), PROT_READ | PROT_WRITE,
                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (region == MAP_FAILED)
            abort();
        region_of(value) = static_cast<gpointer *>(region);
    }
    if (!std::exchange(slot_of(value), data) && bridge_on_watch)
        bridge_on_watch(value);
}

gpointer bridge_find_watched(LLVMValueRef value)
{
    return region_of(value) ? slot_of(value) : nullptr;
}

gpointer bridge_unwatch(LLVMValueRef value)
{
    return bridge_find_watched(value) ? std::exchange(slot_of(value), nullptr) : nullptr;
}
