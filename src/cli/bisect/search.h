/* Finds the step from which on a test fails. */
#pragma once

#include "phistep.h"

typedef enum {
    VERDICT_PASSES,
    VERDICT_FAILS,
    VERDICT_UNTESTABLE, /* the module after this step is not valid IR */
    VERDICT_GIVE_UP,
} Verdict;

/* Steps are numbered within the whole module. */
typedef struct {
    PhistepTrace *trace;
    Verdict (*judge)(guint step, gpointer data);
    gpointer data;
    guint passing; /* the latest step known to pass; to begin with, the input must */
    guint failing; /* the earliest known to fail, or 0 */
} Bisection;

/* For a trace that is still being recorded: tests after ever more steps, until the test fails or
 * the run ends. Returns FALSE if the judge gave up. */
gboolean bisect_gallop(Bisection *bisection);

/* Narrows the two until no step between them can be tested. Returns FALSE if the judge gave up. */
gboolean bisect(Bisection *bisection);
