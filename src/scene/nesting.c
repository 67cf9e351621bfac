/* Loops. The layout has one set of groups for a whole run, taken from its last step. A scene shades
 * a group only if at its own step that is exactly a loop, so a shade never tells a lie. */
#include "scene/run.h"

#include "cfg/loops.h"

/* A CFG over a run's blocks. Node 0 leads to the entry, and block b is node b + 1. */
typedef struct {
    CfgGraph *graph;
    CfgDominators *dominators;
    CfgLoops *loops;
} Flow;

static void flow_clear(Flow *flow)
{
    cfg_loops_free(flow->loops);
    cfg_dominators_free(flow->dominators);
    cfg_graph_free(flow->graph);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Flow, flow_clear)

static Flow analyse(const SceneRun *run, const GArray *edges)
{
    Flow flow = {cfg_graph_new(run->blocks->len + 1, (CfgEdge *)edges->data, edges->len)};

    flow.dominators = cfg_dominators_new(flow.graph);
    flow.loops = cfg_loops_new(flow.graph, flow.dominators);
    return flow;
}

static void add_edge(const SceneRun *run, GArray *edges, guint from, PhistepId target)
{
    guint to = run_find_block(run, target);

    if (to != CFG_NONE && phistep_state_lookup(run->state, target))
        g_array_append_val(edges, ((CfgEdge){from, to + 1}));
}

static void add_branches(const SceneRun *run, GArray *edges, const PhistepNode *block)
{
    guint from = run_find_block(run, block->row->id) + 1;

    for (const PhistepNode *node = block->first_child; node; node = node->next) {
        const PhistepRow *row = node->row;
        for (guint i = 0; (row->flags & PHISTEP_ROW_TERMINATOR) && i < row->n_refs; i++) {
            if (row->refs[i].kind == PHISTEP_REF_BLOCK)
                add_edge(run, edges, from, row->refs[i].id);
        }
    }
}

static Flow analyse_step(SceneRun *run, guint step)
{
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(CfgEdge));
    const PhistepNode *block = run_seek(run, step);

    if (block)
        add_edge(run, edges, 0, block->row->id);
    for (; block; block = block->next)
        add_branches(run, edges, block);
    return analyse(run, edges);
}

static Flow analyse_all_steps(const SceneRun *run, guint entry)
{
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(CfgEdge));

    if (entry != CFG_NONE)
        g_array_append_val(edges, ((CfgEdge){0, entry + 1}));
    for (guint i = 0; i < run->edges->len; i++)
        g_array_append_val(edges,
                           ((CfgEdge){run_edge(run, i)->from + 1, run_edge(run, i)->to + 1}));
    return analyse(run, edges);
}

static guint group_of(const SceneRun *run, guint node)
{
    return node == CFG_NONE ? 0 : run_block(run, node - 1)->group;
}

/* Groups the blocks that `flow` reaches and `earlier` does not. A header precedes its loop. */
static void group_blocks(SceneRun *run, GArray *groups, const Flow *flow, const Flow *earlier)
{
    g_autoptr(GArray) order = cfg_graph_reverse_post_order(flow->graph, 0);

    for (guint i = 1; i < order->len; i++) {
        guint node = g_array_index(order, guint, i);
        guint header = cfg_loops_innermost(flow->loops, node);
        if (earlier && cfg_dominators_contain(earlier->dominators, node))
            continue;
        if (header != node) {
            run_block(run, node - 1)->group = group_of(run, header);
            continue;
        }
        guint parent = group_of(run, cfg_loops_parent(flow->loops, node));
        run_block(run, node - 1)->group = groups->len;
        g_array_append_val(groups, ((LayoutGroup){parent}));
        g_array_append_val(run->headers, (guint){node - 1});
    }
}

void run_nest(SceneRun *run)
{
    const PhistepNode *first = run_seek(run, run->last);
    first = first ? first : run_seek(run, run->since);

    guint entry = first ? run_find_block(run, first->row->id) : CFG_NONE;
    g_auto(Flow) last = analyse_step(run, run->last);
    GArray *groups = g_array_new(FALSE, TRUE, sizeof(LayoutGroup));

    g_array_set_size(groups, 1);
    g_array_append_val(run->headers, entry);
    group_blocks(run, groups, &last, NULL);
    if (run->cfg_steps->len > 0) {
        g_auto(Flow) all = analyse_all_steps(run, entry);
        group_blocks(run, groups, &all, &last);
    }
    run->layout.n_groups = groups->len;
    run->layout.groups = (LayoutGroup *)g_array_free(groups, FALSE);
}

/* Sets are compared by the sums of these. */
static guint64 fingerprint(guint node)
{
    guint64 mixed = node * 0x9e3779b97f4a7c15;
    return (mixed ^ mixed >> 31) * 0xbf58476d1ce4e5b9;
}

static void find_loops(SceneRun *run, guint step, Loops *loops)
{
    g_auto(Flow) flow = analyse_step(run, step);
    g_autoptr(GArray) order = cfg_graph_reverse_post_order(flow.graph, 0);
    g_autofree guint64 *loop_sums = g_new0(guint64, run->blocks->len + 1);
    g_autofree guint64 *group_sums = g_new0(guint64, run->layout.n_groups);
    g_autoptr(GHashTable) sums = g_hash_table_new(g_int64_hash, g_int64_equal);

    loops->is_header = g_new0(guint8, run->blocks->len + 1);
    loops->is_loop = g_new0(guint8, run->layout.n_groups);
    for (guint i = order->len; i-- > 1;) {
        guint node = g_array_index(order, guint, i);
        guint header = cfg_loops_innermost(flow.loops, node);
        group_sums[group_of(run, node)] += fingerprint(node);
        if (header != CFG_NONE)
            loop_sums[header] += fingerprint(node);
        if (header != node)
            continue;
        loops->is_header[node - 1] = TRUE;
        g_hash_table_add(sums, &loop_sums[node]);
        if (cfg_loops_parent(flow.loops, node) != CFG_NONE)
            loop_sums[cfg_loops_parent(flow.loops, node)] += loop_sums[node];
    }
    for (guint group = run->layout.n_groups; group-- > 1;) {
        loops->is_loop[group] = g_hash_table_remove(sums, &group_sums[group]);
        group_sums[run->layout.groups[group].parent] += group_sums[group];
    }
}

const Loops *run_get_loops(SceneRun *run, guint step)
{
    guint epoch = 1;
    while (epoch <= run->cfg_steps->len && g_array_index(run->cfg_steps, guint, epoch - 1) <= step)
        epoch++;

    Loops *loops = &run->loops;
    if (loops->epoch == epoch)
        return loops;
    g_free(loops->is_header);
    g_free(loops->is_loop);
    loops->epoch = epoch;
    find_loops(run, step, loops);
    return loops;
}
