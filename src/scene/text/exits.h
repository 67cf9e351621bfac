/* The edges out of a block as a picture shows them: one for each target, labelled and marked. */
#pragma once

#include "analysis/diff.h"

/* All the edges from the block to one other. */
typedef struct {
    PhistepId target;
    char *label; /* or NULL */
    Mark mark;   /* inserted, deleted or none */
} Exit;

/* The Exits that one side of a block's RowDiffs has; on both sides, those of either. */
GArray *exits_new(const GArray *pairs, DiffSide side);
