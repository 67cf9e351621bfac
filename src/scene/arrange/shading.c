/* The loops at one step of a plan. A group's frame is shaded only if its blocks are exactly one
 * loop at that step. Any other loop is a stray, and is shaded along its blocks and edges. */
#include "scene/arrange/phases.h"

/* Sets are compared by the sums of these. */
static guint64 fingerprint(guint node)
{
    guint64 mixed = node * 0x9e3779b97f4a7c15;
    return (mixed ^ mixed >> 31) * 0xbf58476d1ce4e5b9;
}

/* Returns the headers of the loops, by their sums in `sums`. */
static GHashTable *sum_loops(const IrCfg *cfg, const GArray *order, guint64 *sums)
{
    GHashTable *headers = g_hash_table_new(g_int64_hash, g_int64_equal);

    for (guint i = order->len; i-- > 1;) {
        guint node = g_array_index(order, guint, i);
        guint header = cfg_loops_innermost(cfg->loops, node);
        if (header != CFG_NONE)
            sums[header] += fingerprint(node);
        if (header != node)
            continue;
        g_hash_table_insert(headers, &sums[node], GUINT_TO_POINTER(node));
        if (cfg_loops_parent(cfg->loops, node) != CFG_NONE)
            sums[cfg_loops_parent(cfg->loops, node)] += sums[node];
    }
    return headers;
}

static void match_groups(const ScenePlan *plan, const IrCfg *cfg, const GArray *order, Loops *loops)
{
    g_autofree guint64 *loop_sums = g_new0(guint64, plan->blocks->len + 1);
    g_autofree guint64 *group_sums = g_new0(guint64, plan->layout.n_groups);
    g_autoptr(GHashTable) headers = sum_loops(cfg, order, loop_sums);

    for (guint i = 1; i < order->len; i++) {
        guint node = g_array_index(order, guint, i);
        group_sums[plan_block(plan, node - 1)->group] += fingerprint(node);
    }
    for (guint group = plan->layout.n_groups; group-- > 1;) {
        guint header = GPOINTER_TO_UINT(g_hash_table_lookup(headers, &group_sums[group]));
        loops->of_group[group] = header - 1;
        if (g_hash_table_remove(headers, &group_sums[group]))
            loops->blocks[header - 1].stray = CFG_NONE;
        group_sums[plan->layout.groups[group].parent] += group_sums[group];
    }
}

static Loops *loops_new(ScenePlan *plan, guint step)
{
    g_autoptr(IrCfg) cfg = plan_new_cfg(plan, step);
    g_autoptr(GArray) order = cfg_graph_reverse_post_order(cfg->graph, 0);
    Loops *loops = g_rc_box_new0(Loops);

    loops->blocks = g_new(BlockLoops, plan->blocks->len + 1);
    loops->of_group = g_new(guint, plan->layout.n_groups);
    for (guint i = 0; i < plan->blocks->len; i++) {
        guint header = cfg_loops_innermost(cfg->loops, i + 1);
        loops->blocks[i] =
            (BlockLoops){header == CFG_NONE ? header : header - 1, header == i + 1 ? i : CFG_NONE};
    }
    match_groups(plan, cfg, order, loops);

    /* A header comes before the rest of its loop. */
    for (guint i = 1; i < order->len; i++) {
        guint node = g_array_index(order, guint, i);
        guint around = cfg_loops_innermost(cfg->loops, node);
        around = around == node ? cfg_loops_parent(cfg->loops, node) : around;
        if (around != CFG_NONE && loops->blocks[around - 1].stray != CFG_NONE)
            loops->blocks[node - 1].stray = loops->blocks[around - 1].stray;
        loops->has_strays |= loops->blocks[node - 1].stray != CFG_NONE;
    }
    return loops;
}

Loops *plan_ref_loops(ScenePlan *plan, guint step)
{
    guint epoch = 0;
    while (epoch < plan->cfg_steps->len && g_array_index(plan->cfg_steps, guint, epoch) <= step)
        epoch++;

    if (!plan->loops || plan->loops->epoch != epoch) {
        g_clear_pointer(&plan->loops, loops_unref);
        plan->loops = loops_new(plan, step);
        plan->loops->epoch = epoch;
    }
    return g_rc_box_acquire(plan->loops);
}
