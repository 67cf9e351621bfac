#pragma once

#include "worker/bridge/bridge.h"
#include "worker/llvm-ir/events.h"

/* The recorder itself uses LLVM, which must not call it back. */
template <typename Event, typename... Arguments>
static inline void report_even_if_muted(Event event, Arguments... arguments)
{
    if (bridge_hooks_enabled) {
        bridge_hooks_enabled = false;
        event(arguments...);
        bridge_hooks_enabled = true;
    }
}

template <typename Event, typename... Arguments>
static inline void report(Event event, Arguments... arguments)
{
    if (!bridge_hooks_are_muted)
        report_even_if_muted(event, arguments...);
}
