/* Leaves copies of the worker waiting at some steps, to go on from there. See trace/copies.h. */
#pragma once

#include "trace/request.h"

/* Sets the worker up for a job, as at its start. `question` is a descriptor. */
typedef void (*TakeJob)(Job job, guint step, int question);

/* Call it with the worker's own job, before any file is opened. Returns whether there will be
 * copies that take questions. */
gboolean copies_offer(TakeJob chosen, Job job, guint step);

/* Call it when the pipeline has ended. */
void copies_reach_end(void);
