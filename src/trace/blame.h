/* Finds the steps behind a fault, by replaying. Both look at the trace's last pass. */
#pragma once

#include "phistep.h"

/* The verifier refused `fault->function` at the pass's end. Sets `step`, and where a rule of SSA
 * form is broken sets `row` and returns the violation's message. Otherwise returns NULL. */
char *blame_malformed(PhistepTrace *trace, PhistepFault *fault);

/* Whether the latest steps have gone round the same lap so often that they will not stop.
 * If so, sets `function`, and `step` and `last_step` to the first lap. */
gboolean blame_cycle(PhistepTrace *trace, PhistepFault *fault);

/* The steps that a pass must have made before blame_cycle() can say yes. */
enum { CYCLE_MIN_STEPS = 1024 };
