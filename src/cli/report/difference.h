/* Where two runs part. */
#pragma once

#include "cli/cli.h"

typedef struct {
    const Selection *sides[2];
    const GArray *missed[2]; /* PhistepMissed; NULL if they were not sought */
    gboolean shows_all;
} DifferenceReport;

/* Both take PhistepDifferences. */
void differences_print(const DifferenceReport *report, const GPtrArray *differences);
void differences_print_json(const DifferenceReport *report, const GPtrArray *differences);
