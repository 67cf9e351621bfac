/* How a step stands to a trace's fault. In these calls `fault` and `step` may be NULL. */
#pragma once

#include "phistep.h"

/* Whether the step is the one to blame, or in the first lap of a cycle. */
gboolean fault_blames(const PhistepFault *fault, const PhistepStep *step);

/* Whether `function` has the fault after `position` of its own steps: from the blamed step on. */
gboolean fault_is_present(const PhistepFault *fault, PhistepTrace *trace, PhistepId function,
                          guint position);
