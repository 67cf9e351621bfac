/* Makes floor plans. That is slow, so do it on a worker thread. */
#pragma once

#include "scene/arrange/plan.h"

/* The plan that covers `step`, among the steps that the trace has by now. It is the same for each
 * step that it covers. `options` may be NULL. Fails only if cancelled. */
ScenePlan *scene_plan_new(PhistepTrace *trace, PhistepId function, guint step,
                          const SceneOptions *options, GCancellable *cancellable, GError **error);

/* The same plan, but sooner if `known` is one for steps nearby. That must have the same options,
 * and may be in use on another thread. */
ScenePlan *scene_plan_new_after(const ScenePlan *known, guint step, const SceneOptions *options,
                                GCancellable *cancellable, GError **error);

/* A plan that covers only step `to`, and shows as its change everything since step `from`. */
ScenePlan *scene_plan_new_range(PhistepTrace *trace, PhistepId function, guint from, guint to,
                                const SceneOptions *options, GCancellable *cancellable,
                                GError **error);

/* As scene_plan_new_range(), but with room for only some sides of the change. */
ScenePlan *scene_plan_new_sides(PhistepTrace *trace, PhistepId function, guint from, guint to,
                                SceneSides sides, const SceneOptions *options,
                                GCancellable *cancellable, GError **error);

/* A plan of `change`, which is one that `whole` covers, in the same order but with only some blocks
 * and rows. `ids` has those, and the function's if its signature is to be shown. It stays on the
 * thread of `whole`. */
ScenePlan *scene_plan_new_excerpt(ScenePlan *whole, const Diff *change, GHashTable *ids,
                                  SceneSides sides, gboolean in_one_column,
                                  const SceneOptions *options);
