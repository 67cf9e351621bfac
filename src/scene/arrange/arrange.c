#include "scene/arrange/arrange.h"

#include "scene/arrange/phases.h"

static const SceneOptions defaults;

/* Takes `plan`, whose steps are chosen. */
static ScenePlan *arrange(ScenePlan *plan, const SceneOptions *options, GCancellable *cancellable,
                          GError **error)
{
    if (plan_measure(plan, cancellable)) {
        plan_nest(plan);
        if (plan_lay_out(plan, options, cancellable))
            return plan;
    }
    scene_plan_unref(plan);
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "Cancelled");
    return NULL;
}

ScenePlan *scene_plan_new(PhistepTrace *trace, PhistepId function, guint step,
                          const SceneOptions *options, GCancellable *cancellable, GError **error)
{
    options = options ?: &defaults;
    if (options->near)
        return scene_plan_new_range(trace, function, step - (step > 0), step, options, cancellable,
                                    error);

    ScenePlan *plan = plan_new_empty(trace, function, options);
    plan_choose_steps(plan, step);
    plan->since = plan->first - (plan->first > 0);
    if (!arrange(plan, options, cancellable, error))
        return NULL;

    /* The boxes hold for all the chosen steps, but the plan covers only those around `step`. */
    step = CLAMP(step, plan->first, plan->last);
    plan->first += (step - plan->first) / PLAN_MAX_STEPS * PLAN_MAX_STEPS;
    plan->last = MIN(plan->last, plan->first + PLAN_MAX_STEPS - 1);
    plan->since = plan->first - (plan->first > 0);

    /* Fills the cache on this thread, so that the first scene is quick on the window's. */
    loops_unref(plan_ref_loops(plan, step));
    return plan;
}

static ScenePlan *new_range(PhistepTrace *trace, PhistepId function, guint from, guint to,
                            const SceneOptions *options)
{
    ScenePlan *plan = plan_new_empty(trace, function, options);

    plan->first = plan->last = MIN(to, phistep_trace_count_steps(trace, function));
    plan->since = MIN(from, plan->first);
    return plan;
}

ScenePlan *scene_plan_new_range(PhistepTrace *trace, PhistepId function, guint from, guint to,
                                const SceneOptions *options, GCancellable *cancellable,
                                GError **error)
{
    options = options ?: &defaults;
    return arrange(new_range(trace, function, from, to, options), options, cancellable, error);
}

ScenePlan *scene_plan_new_comparison(PhistepTrace *trace, PhistepId function, guint from, guint to,
                                     const SceneOptions *options, GCancellable *cancellable,
                                     GError **error)
{
    ScenePlan *plan = new_range(trace, function, from, to, options);

    plan->apart = TRUE;
    return arrange(plan, options, cancellable, error);
}
