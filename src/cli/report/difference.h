/* Where two runs part. */
#pragma once

#include "cli/cli.h"

typedef struct {
    const Selection *sides[2];
    const GArray *missed[2]; /* PhistepMissed; NULL if they were not sought */
    gboolean shows_all;
    /* The names of what differs outside the rows; NULL if that is not known. */
    const GPtrArray *outside_rows;
    guint n_functions_outside_rows; /* they come first, and globals after them */
} DifferenceReport;

/* Both take PhistepDifferences. */
void differences_print(const DifferenceReport *report, const GPtrArray *differences);
void differences_print_json(const DifferenceReport *report, const GPtrArray *differences);
