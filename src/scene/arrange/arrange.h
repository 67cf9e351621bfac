/* Makes floor plans. That is slow, so do it on a worker thread. */
#pragma once

#include "scene/arrange/plan.h"

G_BEGIN_DECLS

/* The plan that holds `step`, among the steps that the trace has by now. Places change only at a
 * step that changes the CFG. A plan covers at most 10,000 steps, so that a scene is never far to
 * seek. `options` may be NULL. Fails only if cancelled. */
ScenePlan *scene_plan_new(PhistepTrace *trace, PhistepId function, guint step,
                          const SceneOptions *options, GCancellable *cancellable, GError **error);

/* A plan that covers only step `to`, and shows as its change everything since step `from`. */
ScenePlan *scene_plan_new_range(PhistepTrace *trace, PhistepId function, guint from, guint to,
                                const SceneOptions *options, GCancellable *cancellable,
                                GError **error);

G_END_DECLS
