#include "scene/run.h"

static guint hash_ends(gconstpointer key)
{
    const CfgEdge *ends = key;
    return ends->from * 40503U + ends->to;
}

static gboolean ends_equal(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(CfgEdge)) == 0;
}

static SceneRun *allocate(PhistepTrace *trace, PhistepId function, const SceneOptions *options)
{
    SceneRun *run = g_atomic_rc_box_new0(SceneRun);

    run->spelling = (Spelling){phistep_trace_ref(trace), options->details, options->mangled};
    run->function = function;
    run->near = options->near;
    run->folds = options->n_folded > 0;
    run->kept = options->kept;
    run->fault = phistep_trace_get_fault(trace);
    run->cfg_steps = g_array_new(FALSE, FALSE, sizeof(guint));
    run->state = phistep_state_new(trace, function);
    run->line_counts = g_hash_table_new(NULL, NULL);
    run->blocks = g_array_new(FALSE, FALSE, sizeof(RunBlock));
    run->edges = g_array_new(FALSE, FALSE, sizeof(RunEdge));
    run->block_indices = g_hash_table_new(NULL, NULL);
    run->edge_indices = g_hash_table_new_full(hash_ends, ends_equal, g_free, NULL);
    run->headers = g_array_new(FALSE, FALSE, sizeof(guint));
    run->reading_order = g_array_new(FALSE, FALSE, sizeof(guint));
    return run;
}

static SceneRun *build(SceneRun *run, const SceneOptions *options, GCancellable *cancellable,
                       GError **error)
{
    if (run_survey(run, cancellable)) {
        run_nest(run);
        if (run_arrange(run, options, cancellable))
            return run;
    }
    scene_run_unref(run);
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "Cancelled");
    return NULL;
}

/* Does what the step's first scene would, while still on the worker thread. */
static SceneRun *settle(SceneRun *run, guint step)
{
    loops_unref(run_ref_loops(run, step));
    return run;
}

static const SceneOptions defaults;

SceneRun *scene_run_new(PhistepTrace *trace, PhistepId function, guint step,
                        const SceneOptions *options, GCancellable *cancellable, GError **error)
{
    options = options ? options : &defaults;
    if (options->near)
        return scene_run_new_range(trace, function, step - (step > 0), step, options, cancellable,
                                   error);

    SceneRun *run = allocate(trace, function, options);
    run_find_extent(run, step);
    run->since = run->first - (run->first > 0);
    if (!build(run, options, cancellable, error))
        return NULL;

    step = CLAMP(step, run->first, run->last);
    run->first += (step - run->first) / RUN_MAX_STEPS * RUN_MAX_STEPS;
    run->last = MIN(run->last, run->first + RUN_MAX_STEPS - 1);
    run->since = run->first - (run->first > 0);
    return settle(run, step);
}

static SceneRun *set_range(SceneRun *run, guint from, guint to)
{
    run->first = run->last = MIN(to, phistep_trace_count_steps(run->spelling.trace, run->function));
    run->since = MIN(from, run->first);
    return run;
}

SceneRun *scene_run_new_range(PhistepTrace *trace, PhistepId function, guint from, guint to,
                              const SceneOptions *options, GCancellable *cancellable,
                              GError **error)
{
    options = options ? options : &defaults;
    return build(set_range(allocate(trace, function, options), from, to), options, cancellable,
                 error);
}

SceneRun *run_new_comparison(PhistepTrace *trace, PhistepId function, guint from, guint to,
                             const SceneOptions *options, GCancellable *cancellable, GError **error)
{
    SceneRun *run = set_range(allocate(trace, function, options), from, to);

    run->apart = TRUE;
    return build(run, options, cancellable, error);
}

SceneRun *scene_run_ref(SceneRun *run)
{
    return g_atomic_rc_box_acquire(run);
}

static void run_clear(SceneRun *run)
{
    g_clear_pointer(&run->loops, loops_unref);
    g_array_unref(run->reading_order);
    layout_clear(&run->layout);
    g_array_unref(run->headers);
    g_hash_table_unref(run->edge_indices);
    g_hash_table_unref(run->block_indices);
    g_array_unref(run->edges);
    g_array_unref(run->blocks);
    g_hash_table_unref(run->line_counts);
    phistep_state_free(run->state);
    g_array_unref(run->cfg_steps);
    phistep_trace_unref(run->spelling.trace);
}

void scene_run_unref(SceneRun *run)
{
    g_atomic_rc_box_release_full(run, (GDestroyNotify)run_clear);
}

gboolean scene_run_covers(const SceneRun *run, guint step)
{
    return run->first <= step && step <= run->last;
}

Change *run_new_change(SceneRun *run, guint step, const PhistepFault *fault)
{
    return change_new(run->spelling.trace, run->state, run->function,
                      step == run->first ? run->since : step - 1, step, fault, run->large);
}

Viewpoint run_get_viewpoint(SceneRun *run, const Change *change, SceneSide side)
{
    gboolean near = run->near && change->blocks->len > 0;
    return (Viewpoint){&run->spelling, change, side, near, run->state, run->line_counts, run->kept};
}

const PhistepNode *run_seek(SceneRun *run, guint step)
{
    phistep_state_seek(run->state, step);

    const PhistepNode *function = phistep_state_lookup(run->state, run->function);
    return function ? function->first_child : NULL;
}

RunBlock *run_block(const SceneRun *run, guint index)
{
    return &g_array_index(run->blocks, RunBlock, index);
}

RunEdge *run_edge(const SceneRun *run, guint index)
{
    return &g_array_index(run->edges, RunEdge, index);
}

CfgGraph *run_join_blocks(const SceneRun *run)
{
    g_autofree CfgEdge *edges = g_new(CfgEdge, run->edges->len + 1);

    for (guint i = 0; i < run->edges->len; i++)
        edges[i] = (CfgEdge){run_edge(run, i)->from, run_edge(run, i)->to};
    return cfg_graph_new(run->blocks->len, edges, run->edges->len);
}

/* The tables hold an index + 1, so that a miss gives CFG_NONE. */
guint run_find_block(const SceneRun *run, PhistepId id)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(run->block_indices, GUINT_TO_POINTER(id))) - 1;
}

guint run_find_edge(const SceneRun *run, guint from, guint to)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(run->edge_indices, &(CfgEdge){from, to})) - 1;
}

guint run_add_block(SceneRun *run, PhistepId id)
{
    guint index = run_find_block(run, id);
    if (index != CFG_NONE)
        return index;

    g_array_append_val(run->blocks, ((RunBlock){.id = id, .node = CFG_NONE}));
    g_hash_table_insert(run->block_indices, GUINT_TO_POINTER(id),
                        GUINT_TO_POINTER(run->blocks->len));
    return run->blocks->len - 1;
}

guint run_add_edge(SceneRun *run, guint from, guint to)
{
    guint index = run_find_edge(run, from, to);
    if (index != CFG_NONE)
        return index;

    g_array_append_val(run->edges, ((RunEdge){from, to, .route = CFG_NONE}));
    g_hash_table_insert(run->edge_indices, g_memdup2(&(CfgEdge){from, to}, sizeof(CfgEdge)),
                        GUINT_TO_POINTER(run->edges->len));
    return run->edges->len - 1;
}
