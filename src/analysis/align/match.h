/* Which row of one side's function is which of the other's, and which rows differ.
 *
 * An item's `identity` is a number that its counterpart has too. A match keeps the pairs of the
 * last one where they still fit, then tries identities, and then structure. */
#pragma once

#include "analysis/align/body.h"

/* Lists both bodies, and sets `partner` and `unlikeness` on every item. A row is not unlike its
 * partner merely because an operand is. Returns whether any row differs. */
gboolean match_bodies(Body bodies[2]);
