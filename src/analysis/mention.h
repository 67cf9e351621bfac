#pragma once

#include "phistep.h"

/* How a sentence refers to a row: by its name, or without one as "the store in %loop". */
char *row_dup_mention(const PhistepRow *row, const PhistepRow *block);
