/* The `opt` runs that the RUN lines of an LLVM test name. They are parsed, never executed. */
#pragma once

#include "phistep.h"

/* Safe to run unasked: nothing in it loads code, starts a program or touches another file. */
typedef struct {
    guint line;          /* where its RUN line starts */
    char *pipeline;      /* for PhistepRequest; "" if every pass was left out */
    char *triple;        /* or NULL */
    GPtrArray *options;  /* char *, and NULL after the last: pdata is a request's llvm_options */
    GPtrArray *left_out; /* likewise: the passes and flags that are not applied, to tell the user */
    gboolean is_legacy;  /* passes were given as flags, such as -sroa, so `pipeline` is a guess */
} OptRun;

/* Each distinct OptRun in order; empty if there is none. Takes any bytes. */
GPtrArray *run_lines_read(GBytes *file);

/* Asks LLVM which flags are passes and which options it still has, and leaves out the rest: without
 * this, one retired flag has the whole run refused. Blocks for some tens of milliseconds. */
void opt_run_fit(OptRun *run, guint llvm_version, GCancellable *cancellable);
