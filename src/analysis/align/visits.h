/* Which passes, and which steps, of two runs over one function are counterparts. */
#pragma once

#include "analysis/align/course.h"

/* One visit of a pass to a function, with the steps from `first` up to `end` of its course. */
typedef struct {
    const PhistepPass *pass; /* NULL if this side has no such visit */
    guint first;
    guint end;
} Visit;

typedef struct {
    Visit sides[2];
} VisitPair;

/* The VisitPairs of a course of the first run and its counterpart, less those without a step. */
GArray *visits_pair(const Course *left);

/* The PhistepStepPairs of the same. */
GArray *visits_pair_steps(const Course *left);
