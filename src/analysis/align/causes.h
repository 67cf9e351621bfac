/* Traces the rows in which two results differ back to the rewrites that made them differ.
 *
 * Both sides are replayed together, visit by visit. A step that the other side does not make is a
 * new cause, unless it follows from an earlier one. It passes its cause on to the rows that it
 * edits. A match then takes the cause from each row that is alike again, so a difference that heals
 * explains nothing. */
#pragma once

#include "analysis/align/course.h"
#include "trace/arena.h"

typedef struct {
    gboolean is_same_llvm;
    Arena causes;
    GHashTable *callees; /* the cause, if any, for which a function differed at some point */
    guint depth;         /* of callees being followed */
    GCancellable *cancellable;
} Tracer;

void tracer_init(Tracer *tracer, Run runs[2], GCancellable *cancellable);
void tracer_clear(Tracer *tracer);

/* Fills in all but `functions`. Returns FALSE, and nothing to free, if the results are alike or if
 * it was cancelled. */
gboolean tracer_compare(Tracer *tracer, const Course *left, PhistepDifference *difference);
