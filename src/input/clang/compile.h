/* Makes IR of C and C++ with the installed clang, and learns what clang would do with it next. */
#pragma once

#include "phistep.h"

typedef struct {
    GStrv options;     /* that make a worker's pipelines clang's; NULL if nothing was compiled */
    char *level;       /* that they are for: the pipeline's, else "O2" */
    char *triple;      /* clang's target, or NULL */
    char *passes;      /* the pipeline that clang prints, if flags may have changed it; or NULL */
    char *other_clang; /* the program, if it could not tell its pipeline; or NULL */
    GStrv command;     /* prints the IR; or with all passes run, where opt cannot run them */
} Compilation;

void compilation_clear(Compilation *compilation);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Compilation, compilation_clear)

/* Whether the request's name or flags say C or C++. */
gboolean compile_names_source(const PhistepRequest *request);

/* Blocks until clang is gone. */
GBytes *compile_source(const PhistepRequest *request, GBytes *text, Compilation *compilation,
                       GCancellable *cancellable, GError **error);
