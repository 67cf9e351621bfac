/* The second run of a command that compares two: the first, but for each --against… option. */
#pragma once

#include "cli/cli.h"
#include "scene/export/request.h"

extern const GOptionEntry against_options[];

/* Whether any of those was given. */
gboolean against_is_asked(void);

/* `path` is another input, or NULL. On failure it has printed why. */
gboolean against_make_request(const char *path, PhistepRequest *request);

/* Names each side by what sets it apart: "LLVM 19" and "LLVM 22". Use g_free(). */
void against_name_sides(PhistepTrace *const traces[2], const PhistepRequest *other, char *names[2]);

/* Makes the second run into `other`, and gives the figure its counterpart of the range as a rival,
 * to be cleared with rival_clear(). With `at_parting`, the range first becomes the place where the
 * function's runs part; if no function was chosen, that of the one that differs most. On failure it
 * has printed why. */
gboolean against_add_rival(ExportRequest *request, gboolean at_parting, Selection *other);
