/* The worker's own `new` and malloc(). LLVM walks sets in the order of their objects' addresses, so
 * those have a heap to themselves: what malloc() gives is aside from it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

G_BEGIN_DECLS

/* If set, so is what `new` gives while the hooks are off. What the recorder does or leaves undone
 * then shifts none of LLVM's addresses. */
extern bool bridge_keeps_recorder_aside;

G_END_DECLS
