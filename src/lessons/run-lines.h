/* The `opt` and `llc` runs that the RUN lines of an LLVM test name. They are parsed, never
 * executed. */
#pragma once

#include "phistep.h"

/* Safe to run unasked, if `options` go through the screen of PhistepRequest.file_options. */
typedef struct {
    guint line;          /* where its RUN line starts */
    char *pipeline;      /* for PhistepRequest; "" if every pass was left out */
    char *triple;        /* or NULL */
    GPtrArray *options;  /* char *, and NULL after the last: pdata is a request's file_options */
    GPtrArray *left_out; /* likewise: the passes, inputs and commands that are not applied */
    gboolean is_legacy;  /* passes were given as flags, such as -sroa, so `pipeline` is a guess */
    gboolean is_joined;  /* from more than one opt in a pipe */
} OptRun;

/* Each distinct OptRun in order; empty if there is none. Takes any bytes. */
GPtrArray *run_lines_read(GBytes *file);

/* For a legacy run, asks LLVM which flags are passes, and makes options of the rest. Blocks for
 * some tens of milliseconds. */
void opt_run_fit(OptRun *run, guint llvm_version, GCancellable *cancellable);
