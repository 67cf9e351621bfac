#include "scene/arrange/plan-private.h"

static guint hash_ends(gconstpointer key)
{
    const CfgEdge *ends = key;
    return ends->from * 40503U + ends->to;
}

static gboolean ends_equal(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(CfgEdge)) == 0;
}

GHashTable *plan_new_edge_table(void)
{
    return g_hash_table_new_full(hash_ends, ends_equal, g_free, NULL);
}

void block_size_grow(BlockSize *size, BlockSize other)
{
    *size = (BlockSize){MAX(size->width, other.width), MAX(size->height, other.height)};
}

ScenePlan *plan_new_empty(PhistepTrace *trace, PhistepId function, const SceneOptions *options)
{
    ScenePlan *plan = g_atomic_rc_box_new0(ScenePlan);

    plan->spelling = (Spelling){phistep_trace_ref(trace), options->details, options->mangled,
                                options->wrap_columns};
    plan->function = function;
    plan->near = options->near;
    plan->folds = options->n_folded > 0;
    plan->kept = options->kept;
    plan->value_columns = options->value_columns;
    if (options->value_columns)
        plan->value_width = GUTTER_WIDTH + options->value_columns * COLUMN_WIDTH + BLOCK_PADDING;
    plan->signature_lines = 1;
    plan->sides = SCENE_SIDES_ALL;
    plan->stretches = g_array_new(FALSE, FALSE, sizeof(guint));
    plan->fault = phistep_trace_get_fault(trace);
    plan->cfg_steps = g_array_new(FALSE, FALSE, sizeof(guint));
    plan->state = phistep_state_new(trace, function);
    plan->line_counts = g_hash_table_new(NULL, NULL);
    plan->blocks = g_array_new(FALSE, FALSE, sizeof(PlanBlock));
    plan->edges = g_array_new(FALSE, FALSE, sizeof(PlanEdge));
    plan->stubs = g_array_new(FALSE, FALSE, sizeof(PlanStub));
    plan->block_indices = g_hash_table_new(NULL, NULL);
    plan->edge_indices = plan_new_edge_table();
    plan->headers = g_array_new(FALSE, FALSE, sizeof(guint));
    plan->reading_order = g_array_new(FALSE, FALSE, sizeof(guint));
    return plan;
}

ScenePlan *scene_plan_ref(ScenePlan *plan)
{
    return g_atomic_rc_box_acquire(plan);
}

static void loops_clear(Loops *loops)
{
    g_free(loops->blocks);
    g_free(loops->of_group);
}

void loops_unref(Loops *loops)
{
    g_rc_box_release_full(loops, (GDestroyNotify)loops_clear);
}

static void plan_clear(ScenePlan *plan)
{
    g_clear_pointer(&plan->loops, loops_unref);
    g_array_unref(plan->reading_order);
    layout_clear(&plan->layout);
    g_array_unref(plan->headers);
    g_hash_table_unref(plan->edge_indices);
    g_hash_table_unref(plan->block_indices);
    g_array_unref(plan->stubs);
    g_array_unref(plan->edges);
    g_array_unref(plan->blocks);
    g_hash_table_unref(plan->line_counts);
    if (!plan->excerpt)
        phistep_state_free(plan->state);
    g_clear_pointer(&plan->excerpt, g_hash_table_unref);
    g_clear_pointer(&plan->lineage, g_hash_table_unref);
    g_clear_pointer(&plan->needs, g_array_unref);
    g_clear_pointer(&plan->signature_widths, g_array_unref);
    g_array_unref(plan->stretches);
    g_clear_pointer(&plan->master, scene_plan_unref);
    g_array_unref(plan->cfg_steps);
    phistep_trace_unref(plan->spelling.trace);
}

void scene_plan_unref(ScenePlan *plan)
{
    g_atomic_rc_box_release_full(plan, (GDestroyNotify)plan_clear);
}

gboolean scene_plan_covers(const ScenePlan *plan, guint step)
{
    return plan->first <= step && step <= plan->last;
}

guint scene_plan_get_first(const ScenePlan *plan)
{
    return plan->first;
}

guint scene_plan_get_last(const ScenePlan *plan)
{
    return plan->last;
}

gboolean plan_shows(const ScenePlan *plan, PhistepId id)
{
    return !plan->excerpt || g_hash_table_contains(plan->excerpt, GUINT_TO_POINTER(id));
}

Diff *plan_new_diff(ScenePlan *plan, guint step, const PhistepFault *fault)
{
    return diff_new(plan->spelling.trace, plan->state, plan->function,
                    step == plan->first ? plan->since : step - 1, step, fault, plan->large);
}

Viewpoint plan_get_viewpoint(ScenePlan *plan, const Diff *diff, DiffSide side)
{
    gboolean near = plan->near && diff->blocks->len > 0;
    return (Viewpoint){&plan->spelling,   diff,       side,         near, plan->state,
                       plan->line_counts, plan->kept, plan->excerpt};
}

const PhistepNode *plan_seek(ScenePlan *plan, guint step)
{
    phistep_state_seek(plan->state, step);

    const PhistepNode *function = phistep_state_lookup(plan->state, plan->function);
    return function ? function->first_child : NULL;
}

IrCfg *plan_new_cfg(ScenePlan *plan, guint step)
{
    const PhistepNode *entry = plan_seek(plan, step);
    return ir_cfg_new(entry ? entry->parent : NULL, plan->block_indices);
}

PlanBlock *plan_block(const ScenePlan *plan, guint index)
{
    return &g_array_index(plan->blocks, PlanBlock, index);
}

PlanEdge *plan_edge(const ScenePlan *plan, guint index)
{
    return &g_array_index(plan->edges, PlanEdge, index);
}

const LayoutBox *plan_get_box(const ScenePlan *plan, guint index)
{
    guint node = index == CFG_NONE ? CFG_NONE : plan_block(plan, index)->node;
    return node == CFG_NONE ? NULL : &plan->layout.nodes[node].box;
}

CfgGraph *plan_join_blocks(const ScenePlan *plan)
{
    g_autofree CfgEdge *edges = g_new(CfgEdge, plan->edges->len + 1);

    for (guint i = 0; i < plan->edges->len; i++)
        edges[i] = (CfgEdge){plan_edge(plan, i)->from, plan_edge(plan, i)->to};
    return cfg_graph_new(plan->blocks->len, edges, plan->edges->len);
}

/* The tables hold an index + 1, so that a miss gives CFG_NONE. */
guint plan_find_block(const ScenePlan *plan, PhistepId id)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(plan->block_indices, GUINT_TO_POINTER(id))) - 1;
}

guint plan_find_edge(const ScenePlan *plan, guint from, guint to)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(plan->edge_indices, &(CfgEdge){from, to})) - 1;
}

guint plan_add_block(ScenePlan *plan, PhistepId id)
{
    guint index = plan_find_block(plan, id);
    if (index != CFG_NONE)
        return index;

    g_array_append_val(plan->blocks, ((PlanBlock){.id = id, .node = CFG_NONE}));
    g_hash_table_insert(plan->block_indices, GUINT_TO_POINTER(id),
                        GUINT_TO_POINTER(plan->blocks->len));
    return plan->blocks->len - 1;
}

guint plan_add_edge(ScenePlan *plan, guint from, guint to)
{
    guint index = plan_find_edge(plan, from, to);
    if (index != CFG_NONE)
        return index;

    g_array_append_val(plan->edges, ((PlanEdge){from, to, .route = CFG_NONE}));
    g_hash_table_insert(plan->edge_indices, g_memdup2(&(CfgEdge){from, to}, sizeof(CfgEdge)),
                        GUINT_TO_POINTER(plan->edges->len));
    return plan->edges->len - 1;
}
