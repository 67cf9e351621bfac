/* Compares the module with its mirror, to find what changed without a hook firing. What differs is
 * marked stale. */
#pragma once

#include "worker/mirror/entities.h"

/* `scope` is a block, a function, or the root of all functions, which stands for the module. With
 * `thorough`, every row is printed again. */
void scan_within(Entity *scope, gboolean thorough);

/* Looks for changed rows in this block and those after it. */
void scan_onwards(Entity *block, gsize n_instructions);

/* Going over a whole function after each small piece of work would take quadratic time. So all of
 * that is paid for from one budget, counted in instructions, which small inputs never use up. */
void scan_budget_earn(gsize n_instructions);
gboolean scan_budget_covers(const Entity *scope);

/* Takes the cost if the budget covers it. */
gboolean scan_budget_spend(const Entity *scope);

/* So little has been scanned that the input must be small. */
gboolean scan_budget_is_fresh(void);
