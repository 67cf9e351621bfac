/* Records the command line's request in the background, so that tests can run meanwhile. */
#pragma once

#include "cli/cli.h"

void recording_start(void);

/* Waits for the step with this PhistepStep.number. NULL if the run ends without it. */
const PhistepStep *recording_await_step(guint number);

/* Waits for the end of the run, or with `stops` brings it about. Then it is as cli_run(). */
gboolean recording_finish(gboolean stops, Selection *selection);
