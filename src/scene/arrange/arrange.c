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

/* These read only what never changes in `master`, which another thread may be drawing. */
static ScenePlan *new_part(ScenePlan *master, guint first, guint last, const SceneOptions *options)
{
    ScenePlan *plan = plan_new_empty(master->spelling.trace, master->function, options);

    plan->master = scene_plan_ref(master);
    plan->first = first;
    plan->last = last;
    plan->since = first - (first > 0);
    return plan;
}

/* A layout for this step alone. It goes on with the state of `previous`, which may be NULL. */
static ScenePlan *new_fresh(ScenePlan *master, guint step, LayoutPlacer placer, ScenePlan *previous,
                            const SceneOptions *options, GCancellable *cancellable, GError **error)
{
    ScenePlan *plan = new_part(master, step, step, options);
    PhistepState *unused = plan->state;

    if (previous) {
        plan->state = previous->state;
        previous->state = unused;
    }
    plan->has_own_order = TRUE;
    plan->layout.placer = placer;
    return arrange(plan, options, cancellable, error);
}

static double measure_area(const ScenePlan *plan)
{
    return plan->bounds.width * plan->bounds.height;
}

/* Whether one of its steps would take much less room by itself. TRUE if cancelled. Graphviz is
 * asked only where the quicker placer leaves a doubt. */
static gboolean is_loose(const ScenePlan *plan, ScenePlan *master, const SceneOptions *options,
                         GCancellable *cancellable)
{
    static const double most_room = 1.6, harmless_room = 1.25;
    g_autoptr(ScenePlan) fresh = NULL;

    for (guint step = plan->first; step <= plan->last; step++) {
        g_autoptr(ScenePlan) previous = fresh;
        fresh = new_fresh(master, step, LAYOUT_PLACER_LINEAR, previous, options, cancellable, NULL);
        if (fresh && measure_area(plan) > harmless_room * measure_area(fresh)) {
            g_autoptr(ScenePlan) quick = fresh;
            fresh = new_fresh(master, step, LAYOUT_PLACER_AUTO, quick, options, cancellable, NULL);
        }
        if (!fresh || measure_area(plan) > most_room * measure_area(fresh))
            return TRUE;
    }
    return FALSE;
}

/* The stretches were cut by estimates. One that proves loose is halved, down to a fresh layout. */
static ScenePlan *new_stretch(ScenePlan *master, guint step, const SceneOptions *options,
                              GCancellable *cancellable, GError **error)
{
    const GArray *starts = master->stretches;
    guint next = 1;

    step = CLAMP(step, master->first, master->last);
    while (next < starts->len && g_array_index(starts, guint, next) <= step)
        next++;

    guint first = g_array_index(starts, guint, next - 1);
    guint last = next < starts->len ? g_array_index(starts, guint, next) - 1 : master->last;
    for (;;) {
        g_autoptr(ScenePlan) plan =
            arrange(new_part(master, first, last, options), options, cancellable, error);
        if (!plan || !master->checks_stretches || !is_loose(plan, master, options, cancellable))
            return g_steal_pointer(&plan);
        if (first == last)
            return new_fresh(master, step, LAYOUT_PLACER_AUTO, NULL, options, cancellable, error);

        guint middle = first + (last - first) / 2;
        if (step <= middle)
            last = middle;
        else
            first = middle + 1;
    }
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
                                  SceneSides sides, gboolean in_one_column,
                                  const SceneOptions *options)
{
    SceneOptions own = *options;

    own.n_folded *= whole->folds;

    ScenePlan *plan = plan_new_empty(whole->spelling.trace, whole->function, &own);
    plan->master = scene_plan_ref(whole);
    plan->excerpt = g_hash_table_ref(ids);
    phistep_state_free(plan->state);
    plan->state = whole->state;
    plan->since = change->from;
    plan->first = plan->last = change->to;
    plan->near = FALSE;
    plan->sides = sides;
    plan->layout.is_tight = TRUE;
    plan->layout.is_one_column = in_one_column;
    return arrange(plan, &own, NULL, NULL);
}
