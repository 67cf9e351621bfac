/* Compares the module with its mirror, to find what changed without a hook firing. What differs is
 * marked stale. */
#pragma once

#include "worker/mirror/entities.h"

/* `scope` is a block, a function, the root of all globals, or that of all functions, which stands
 * for the module. With `thorough`, every row is printed again. */
void scan_within(Entity *scope, gboolean thorough);

/* Looks for changed rows in this block and those after it. */
void scan_onwards(Entity *block, gsize n_instructions);

/* Going over a whole function after each small piece of work would take quadratic time. So all of
 * that is paid for from a budget, counted in instructions, which small inputs never use up. In a
 * large module each function has its own, for the passes that run on it alone. */
extern Budget *scan_budget;

/* Call it once the input is in the mirror. */
void scan_budget_start(void);

gboolean scan_budget_is_divided(void);

/* Chooses whose it is from now on. NULL stands for the module. */
void scan_budget_use(Entity *function);

void scan_budget_earn(gsize n_instructions);
gboolean scan_budget_covers(const Entity *scope);

/* Takes the cost if the budget covers it. */
gboolean scan_budget_spend(const Entity *scope);

/* So little has been scanned that the input must be small. */
gboolean scan_budget_is_fresh(void);
