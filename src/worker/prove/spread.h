/* Spends a budget where wrong code is likeliest to be found, if it cannot last for all steps. */
#pragma once

#include "worker/prove/judge.h"

/* Stops at a refutation. Sends the verdicts at the end. */
void spread_budget(PlannedStep *steps, guint last_step, guint64 budget);
