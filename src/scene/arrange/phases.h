/* The phases that fill a plan, in order, each in its own file. arrange.c calls them. */
#pragma once

#include "scene/arrange/plan-private.h"

/* step-range.c: sets `first` and `last` to the steps that share their boxes with `step`. */
void plan_choose_steps(ScenePlan *plan, guint step);

/* How many blocks and branches the step adds, removes or redirects; 0 if it leaves the CFG alone.
 */
guint step_count_cfg_edits(const PhistepStep *step, PhistepId function);

/* measure.c: finds the blocks and edges, and how large they get. FALSE if cancelled. */
gboolean plan_measure(ScenePlan *plan, GCancellable *cancellable);

/* estimate.c: a quick stand-in for measuring one step. FALSE if the step's edits are not simple. */
gboolean plan_estimate_step(ScenePlan *plan, const PhistepStep *step);

/* nest.c: groups the blocks by loop. */
void plan_nest(ScenePlan *plan);

/* lay-out.c: folds loops, and positions boxes and edges. FALSE if cancelled. */
gboolean plan_lay_out(ScenePlan *plan, const SceneOptions *options, GCancellable *cancellable);

/* shading.c: the loops at one step of a finished plan. */
Loops *plan_ref_loops(ScenePlan *plan, guint step);
