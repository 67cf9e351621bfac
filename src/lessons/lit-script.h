/* The shell commands that lit, LLVM's test runner, makes of a file's RUN lines. */
#pragma once

#include <glib.h>

typedef struct {
    char *text; /* with DEFINE and %if applied; lit's own substitutions, such as %s, remain */
    guint line; /* where it starts */
} LitCommand;

/* Every LitCommand in order. Takes any bytes. */
GArray *lit_script_read(GBytes *file);
