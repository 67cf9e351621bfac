/* The log of the rows that the outermost call executes, and of where their poison comes from. */
#pragma once

#include "worker/meaning/run/runner.h"

/* `value` is where the row has put its own. Returns the origin of that, if it is poison. */
int walk_log(Frame *frame, WalkEntry entry, const Lane *value, Node *const *operands,
             guint n_operands);
