/* The definitions that meet at a PHI which a step places. */
#pragma once

#include "reasons/rewrite.h"

/* The alloca for which promotion placed this PHI, known by its name; else NULL. */
const Thing *definitions_find_variable(Rewrite *rewrite, const Thing *phi);

/* The stores to that alloca which reach the PHI's block, as a list in the function's order. If a
 * path has none, the list ends with a Thing that says so and has no id. */
const Thing *definitions_list_stores(Rewrite *rewrite, const Thing *phi);

/* Appends the PhistepIds of a PHI's inputs, or while it has none, of those stores. */
void definitions_collect(Rewrite *rewrite, const Thing *phi, GArray *ids);
