/* Leaves copies of the worker waiting at some steps, to go on from there. See trace/copies.h. */
#pragma once

#include "trace/request.h"

/* Sets the worker up for a job, as at its start. `question` is a descriptor. */
typedef void (*TakeJob)(Job job, guint step, int question);

/* Returns whether the engine wants copies. Call it before any file is opened. `expected` is the
 * step that the engine will probably ask about, or WORKER_EMIT_AT_END; 0 if it will search. */
gboolean copies_offer(TakeJob chosen, guint expected);

/* Call it when the pipeline has ended. */
void copies_reach_end(void);
