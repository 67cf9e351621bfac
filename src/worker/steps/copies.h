/* Leaves copies of the worker waiting at some steps, to go on from there. See trace/copies.h. */
#pragma once

#include "trace/request.h"

/* Sets the worker up for a job, as at its start. `question` is a descriptor. */
typedef void (*TakeJob)(Job job, guint step, int question);

/* Returns whether the engine wants copies. Call it before any file is opened. `expected` is the
 * step that the engine will probably ask about, or 0. */
gboolean copies_offer(TakeJob chosen, guint expected);
