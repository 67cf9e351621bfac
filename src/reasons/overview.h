#pragma once

#include "phistep.h"

/* A huge step's edits summed up, a line for each block; NULL for a step that can be read whole. */
char *overview_dup_text(const PhistepStep *step);
