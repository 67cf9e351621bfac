#include "scene/arrange/arrange.h"

#include "scene/arrange/phases.h"

static const SceneOptions defaults;

/* Takes `plan`, whose steps are chosen. */
static ScenePlan *arrange(ScenePlan *plan, const SceneOptions *options, GCancellable *cancellable,
                          GError **error)
{
    if (plan->master)
        plan->lineage = g_hash_table_ref(plan->master->lineage);
    else
        plan_trace_lineage(plan);
    if (plan_measure(plan, cancellable)) {
        plan_nest(plan);
        if (plan_lay_out(plan, options, cancellable))
            return plan;
    }
    scene_plan_unref(plan);
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "Cancelled");
    return NULL;
}

static ScenePlan *new_master(PhistepTrace *trace, PhistepId function, guint step,
                             const SceneOptions *options, GCancellable *cancellable, GError **error)
{
    ScenePlan *plan = plan_new_empty(trace, function, options);

    plan_choose_steps(plan, step);
    plan->since = plan->first - (plan->first > 0);
    plan->needs = g_array_new(FALSE, FALSE, sizeof(BlockNeed));
    plan->signature_widths = g_array_new(FALSE, FALSE, sizeof(double));
    if (!arrange(plan, options, cancellable, error))
        return NULL;
    plan_cut_stretches(plan);
    g_clear_pointer(&plan->needs, g_array_unref);
    g_clear_pointer(&plan->signature_widths, g_array_unref);
    return plan;
}

/* It reads only what never changes in `master`, which another thread may be drawing. */
static ScenePlan *new_stretch(ScenePlan *master, guint step, const SceneOptions *options,
                              GCancellable *cancellable, GError **error)
{
    const GArray *starts = master->stretches;
    if (starts->len == 1)
        return scene_plan_ref(master);

    ScenePlan *plan = plan_new_empty(master->spelling.trace, master->function, options);
    guint next = 1;

    while (next < starts->len && g_array_index(starts, guint, next) <= step)
        next++;
    plan->master = scene_plan_ref(master);
    plan->first = g_array_index(starts, guint, next - 1);
    plan->last = next < starts->len ? g_array_index(starts, guint, next) - 1 : master->last;
    plan->since = plan->first - (plan->first > 0);
    return arrange(plan, options, cancellable, error);
}

/* Fills the cache on this thread, so that the first scene is quick on the window's. */
static ScenePlan *warm_up(ScenePlan *plan, guint step)
{
    if (plan)
        loops_unref(plan_ref_loops(plan, CLAMP(step, plan->first, plan->last)));
    return plan;
}

ScenePlan *scene_plan_new(PhistepTrace *trace, PhistepId function, guint step,
                          const SceneOptions *options, GCancellable *cancellable, GError **error)
{
    options = options ?: &defaults;
    if (options->near)
        return scene_plan_new_range(trace, function, step - (step > 0), step, options, cancellable,
                                    error);

    g_autoptr(ScenePlan) master = new_master(trace, function, step, options, cancellable, error);
    return master ? warm_up(new_stretch(master, step, options, cancellable, error), step) : NULL;
}

ScenePlan *scene_plan_new_after(const ScenePlan *known, guint step, const SceneOptions *options,
                                GCancellable *cancellable, GError **error)
{
    options = options ?: &defaults;
    if (!known->master || !scene_plan_covers(known->master, step))
        return scene_plan_new(known->spelling.trace, known->function, step, options, cancellable,
                              error);
    return warm_up(new_stretch(known->master, step, options, cancellable, error), step);
}

ScenePlan *scene_plan_new_sides(PhistepTrace *trace, PhistepId function, guint from, guint to,
                                SceneSides sides, const SceneOptions *options,
                                GCancellable *cancellable, GError **error)
{
    ScenePlan *plan = plan_new_empty(trace, function, options ?: &defaults);

    plan->first = plan->last = MIN(to, phistep_trace_count_steps(trace, function));
    plan->since = MIN(from, plan->first);
    plan->sides = sides;
    return arrange(plan, options ?: &defaults, cancellable, error);
}

ScenePlan *scene_plan_new_range(PhistepTrace *trace, PhistepId function, guint from, guint to,
                                const SceneOptions *options, GCancellable *cancellable,
                                GError **error)
{
    return scene_plan_new_sides(trace, function, from, to, SCENE_SIDES_ALL, options, cancellable,
                                error);
}

ScenePlan *scene_plan_new_excerpt(ScenePlan *whole, const Diff *change, GHashTable *ids,
                                  gboolean in_one_column, const SceneOptions *options)
{
    SceneOptions own = *options;

    own.n_folded *= whole->folds;

    ScenePlan *plan = plan_new_empty(whole->spelling.trace, whole->function, &own);
    plan->master = scene_plan_ref(whole);
    plan->excerpt = g_hash_table_ref(ids);
    plan->since = change->from;
    plan->first = plan->last = change->to;
    plan->near = FALSE;
    plan->layout.is_tight = TRUE;
    plan->layout.is_one_column = in_one_column;
    return arrange(plan, &own, NULL, NULL);
}
