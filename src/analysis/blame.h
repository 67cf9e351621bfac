/* Finds the steps behind a fault, by replaying. */
#pragma once

#include "phistep.h"

/* The verifier refused `fault->function` at the pass's end. Sets `step`, and where a rule of SSA
 * form is broken sets `row` and returns the violation's message. Otherwise returns NULL. */
char *blame_malformed(PhistepTrace *trace, GHashTable *states, PhistepFault *fault);

/* How many times the latest steps have gone round one lap; 0 for fewer than two. Sets `function`,
 * and `step` and `last_step` to the first lap. `states` keeps a PhistepState by function from one
 * call to the next, so that each is replayed once. */
guint blame_cycle(PhistepTrace *trace, GHashTable *states, PhistepFault *fault);
