/* Compares the module with its mirror, to find what changed without a hook firing. What differs is
 * marked stale. With `thorough`, everything is. */
#pragma once

#include "worker/mirror/entities.h"

/* `scope` is a block, a function, or the root of all functions. */
void scan_within(Entity *scope, gboolean thorough);
void scan_module(gboolean thorough);

/* How many have been scanned so far. */
gsize scan_count_instructions(void);

/* A digest of a function as it really is, and as the trace has it. Equal if nothing is unseen. */
guint64 scan_digest_real(LLVMValueRef function);
guint64 scan_digest_recorded(const Entity *function);
