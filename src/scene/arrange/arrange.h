/* Makes floor plans. That is slow, so do it on a worker thread. */
#pragma once

#include "scene/arrange/plan.h"

/* The plan that covers `step`, among the steps that the trace has by now. Boxes differ between two
 * plans only across a step that changes the CFG. A plan covers at most 10,000 steps, which bounds
 * the time to make a scene. `options` may be NULL. Fails only if cancelled. */
ScenePlan *scene_plan_new(PhistepTrace *trace, PhistepId function, guint step,
                          const SceneOptions *options, GCancellable *cancellable, GError **error);

/* A plan that covers only step `to`, and shows as its change everything since step `from`. */
ScenePlan *scene_plan_new_range(PhistepTrace *trace, PhistepId function, guint from, guint to,
                                const SceneOptions *options, GCancellable *cancellable,
                                GError **error);

/* As scene_plan_new_range(), but without room for DIFF_SIDE_BOTH. `options` must not be NULL. */
ScenePlan *scene_plan_new_comparison(PhistepTrace *trace, PhistepId function, guint from, guint to,
                                     const SceneOptions *options, GCancellable *cancellable,
                                     GError **error);
