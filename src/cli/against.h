/* The second run of a command that compares two: the first, but for each --against… option. */
#pragma once

#include "cli/cli.h"

extern const GOptionEntry against_options[];

/* Whether any of those was given. */
gboolean against_is_asked(void);

/* `path` is another input, or NULL. On failure it has printed why. */
gboolean against_make_request(const char *path, PhistepRequest *request);

/* Names each side by what sets it apart: "LLVM 19" and "LLVM 22". Use g_free(). */
void against_name_sides(PhistepTrace *const traces[2], const PhistepRequest *other, char *names[2]);
