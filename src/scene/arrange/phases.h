/* The phases that fill a plan, in order, each in its own file. arrange.c calls them. */
#pragma once

#include "scene/arrange/plan-private.h"

/* step-range.c: sets `first` and `last` to the steps that share a master plan with `step`. */
void plan_choose_steps(ScenePlan *plan, guint step);

/* How many blocks and branches the step adds, removes or redirects; 0 if it leaves the CFG alone.
 */
guint step_count_cfg_edits(const PhistepStep *step, PhistepId function);

/* lineage.c: gives a colour and a seat to every edge up to the last step. */
void plan_trace_lineage(ScenePlan *plan);

/* INK_NONE if there has been no such edge by this step. */
Ink plan_get_edge_ink(const ScenePlan *plan, PhistepId from, PhistepId to, guint step);

/* Where the edge stands among those that leave its block, from the left. */
guint plan_get_edge_seat(const ScenePlan *plan, PhistepId from, PhistepId to);

/* measure.c: finds the blocks and edges, and how large they get. FALSE if cancelled. */
gboolean plan_measure(ScenePlan *plan, GCancellable *cancellable);

/* nest.c: groups the blocks by loop. */
void plan_nest(ScenePlan *plan);

/* lay-out.c: folds loops, and positions boxes and edges. FALSE if cancelled. */
gboolean plan_lay_out(ScenePlan *plan, const SceneOptions *options, GCancellable *cancellable);

/* stubs.c, for lay-out.c: asks the layout for room, and then takes it. `order` has the indices of
 * the edges, each block's from left to right. */
void plan_make_stubs(ScenePlan *plan, const GArray *order);
void plan_place_stubs(ScenePlan *plan);

/* `far_end` and `condition` are those of the edge, if there is only one. */
char *stub_dup_label(const Viewpoint *viewpoint, gboolean leaves, const View *far_end,
                     const char *condition, guint n_edges);

/* stretches.c: cuts the steps of a master plan, which has its `needs`. */
void plan_cut_stretches(ScenePlan *plan);

/* shading.c: the loops at one step of a finished plan. */
Loops *plan_ref_loops(ScenePlan *plan, guint step);
