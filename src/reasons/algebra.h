/* A rewrite as algebra, read from its edits. */
#pragma once

#include "reasons/rewrite.h"

/* As "x * 8 → x << 3": the expressions of the replaced and the replacing value, down to the
 * operands that they share. NULL if the step is no such rewrite. */
char *algebra_dup_pattern(Rewrite *rewrite);

/* One instruction with its own operands, as "%a <s 4"; NULL if it has no such form. */
char *algebra_dup_formula(Rewrite *rewrite, const PhistepRow *row);
