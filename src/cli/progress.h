/* One line on standard error that says how far long work is. Only a terminal gets it. */
#pragma once

#include "phistep.h"

/* For work that reports often: nothing shows in its first half second. */
void progress_update(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* For work that cannot report: it shows at once. */
void progress_announce(const char *text);

/* A PhistepCallbacks.progress. */
void progress_update_run(PhistepTrace *trace, const PhistepProgress *progress, gpointer unused);

/* Call it before anything else is printed. cli_note() does. */
void progress_clear(void);

/* Whether the line can stay while results are printed. A pipe may end in the same terminal. */
gboolean progress_suits_output(void);
