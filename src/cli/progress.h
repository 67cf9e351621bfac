/* One line on standard error that says what is being done, once that has taken half a second. Only
 * a terminal gets it. Any thread may call these. */
#pragma once

#include "phistep.h"

/* Replaces the line's text. Its clock runs until progress_clear(). */
void progress_show(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* A PhistepCallbacks.progress. */
void progress_show_run(PhistepTrace *trace, const PhistepProgress *progress, gpointer unused);

/* Call it before anything else is printed. cli_note() does. */
void progress_clear(void);

/* Whether the line can stay while results are printed. A pipe may end in the same terminal. */
gboolean progress_suits_output(void);
