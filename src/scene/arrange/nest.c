/* Groups a plan's blocks by loop. Loops come and go within a plan, and the layout has one set of
 * groups, so the loops of several steps are nested in one tree, the largest first. */
#include "scene/arrange/phases.h"

enum { MAX_SAMPLES = 6 }; /* steps, besides the last, whose loops are taken into account */

typedef struct {
    const IrCfg *cfg;
    guint header;
    GArray *members; /* nodes */
} Loop;

typedef struct {
    ScenePlan *plan;
    GArray *groups;
    GPtrArray *origins; /* by group: the Loop that it was made for */
} Nesting;

static void loop_free(Loop *loop)
{
    g_array_unref(loop->members);
    g_free(loop);
}

static void collect_loops(GPtrArray *loops, const IrCfg *cfg)
{
    g_autoptr(GArray) order = cfg_graph_reverse_post_order(cfg->graph, 0);
    g_autofree Loop **by_header = g_new0(Loop *, cfg_graph_count_nodes(cfg->graph));

    for (guint i = 1; i < order->len; i++) {
        guint node = g_array_index(order, guint, i);
        guint header = cfg_loops_innermost(cfg->loops, node);
        if (header == node) {
            Loop loop = {cfg, node, g_array_new(FALSE, FALSE, sizeof(guint))};
            g_ptr_array_add(loops, by_header[node] = g_memdup2(&loop, sizeof loop));
        }
        for (; header != CFG_NONE; header = cfg_loops_parent(cfg->loops, header))
            g_array_append_val(by_header[header]->members, node);
    }
}

static int compare_sizes(gconstpointer first, gconstpointer second)
{
    return (int)(*(Loop *const *)second)->members->len - (int)(*(Loop *const *)first)->members->len;
}

static guint *group_of(const Nesting *nesting, guint node)
{
    return &plan_block(nesting->plan, node - 1)->group;
}

static guint parent_of(const Nesting *nesting, guint group)
{
    return g_array_index(nesting->groups, LayoutGroup, group).parent;
}

/* Whether each block of `inner` is in `outer`, or is not there at that one's step. */
static gboolean lies_within(const Loop *inner, const Loop *outer)
{
    for (guint i = 0; i < inner->members->len; i++) {
        guint node = g_array_index(inner->members, guint, i);
        if (cfg_dominators_contain(outer->cfg->dominators, node) &&
            !cfg_loop_contains(outer->cfg->loops, outer->header, node))
            return FALSE;
    }
    return TRUE;
}

/* The innermost group that any of the loop's blocks is in so far. */
static guint find_home(const Nesting *nesting, const Loop *loop)
{
    guint home = 0;

    for (guint i = 0; i < loop->members->len; i++)
        home = MAX(home, *group_of(nesting, g_array_index(loop->members, guint, i)));
    return home;
}

/* Whether, at the last step, control leaves the blocks of this earlier loop and comes back among
 * them. If they were grouped, that edge would have to lead upwards. */
static gboolean is_split(const Loop *loop, const IrCfg *last)
{
    for (guint i = 0; loop->cfg != last && i < loop->members->len; i++) {
        guint node = g_array_index(loop->members, guint, i);
        CfgNodes sources = cfg_graph_predecessors(last->graph, node);
        for (guint j = 0; j < sources.count && cfg_loops_innermost(last->loops, node) != node;
             j++) {
            guint source = sources.nodes[j];
            if (!cfg_loop_contains(loop->cfg->loops, loop->header, source) &&
                cfg_dominates(last->dominators, loop->header, source))
                return TRUE;
        }
    }
    return FALSE;
}

/* A loop that cuts across a larger one gets no group. */
static void nest_loop(Nesting *nesting, const Loop *loop)
{
    guint group = find_home(nesting, loop);
    const Loop *outer = nesting->origins->pdata[group];

    if (outer && !lies_within(loop, outer))
        return;
    if (!outer || outer->cfg == loop->cfg || !lies_within(outer, loop)) {
        g_array_append_val(nesting->groups, ((LayoutGroup){group}));
        g_array_append_val(nesting->plan->headers, (guint){loop->header - 1});
        g_ptr_array_add(nesting->origins, (gpointer)loop);
        group = nesting->groups->len - 1;
    }
    for (guint i = 0; i < loop->members->len; i++)
        *group_of(nesting, g_array_index(loop->members, guint, i)) = group;
}

static guint last_shown(const ScenePlan *plan)
{
    return plan->sides == SCENE_SIDES_BEFORE ? plan->since : plan->last;
}

/* The CFGs of the last step and of a few earlier ones. Folding needs the groups to be exactly the
 * loops of one step, so then there is only the last. */
static GPtrArray *sample_cfgs(ScenePlan *plan)
{
    GPtrArray *cfgs = g_ptr_array_new_with_free_func((GDestroyNotify)ir_cfg_free);
    gboolean has_one_side = (plan->sides & SCENE_SIDES_APART) != SCENE_SIDES_APART;
    guint n_samples = plan->folds || has_one_side ? 0 : MIN(plan->cfg_steps->len, MAX_SAMPLES);

    g_ptr_array_add(cfgs, plan_new_cfg(plan, last_shown(plan)));
    for (guint i = plan->first == plan->last ? MIN(n_samples, 1) : n_samples; i-- > 0;) {
        guint step = g_array_index(plan->cfg_steps, guint, i * plan->cfg_steps->len / n_samples);
        g_ptr_array_add(cfgs, plan_new_cfg(plan, step - 1));
    }
    return cfgs;
}

static gboolean is_sampled(const GPtrArray *cfgs, guint node)
{
    for (guint i = 0; i < cfgs->len; i++) {
        if (cfg_dominators_contain(((const IrCfg *)cfgs->pdata[i])->dominators, node))
            return TRUE;
    }
    return FALSE;
}

static guint find_common_group(const Nesting *nesting, guint a, guint b)
{
    while (a != b) {
        if (a > b)
            a = parent_of(nesting, a);
        else
            b = parent_of(nesting, b);
    }
    return a;
}

/* A block that exists in none of the samples joins the group that holds its neighbours. */
static void nest_fleeting_blocks(Nesting *nesting, const GPtrArray *cfgs, guint entry)
{
    g_autoptr(CfgGraph) graph = plan_join_blocks(nesting->plan);
    g_autoptr(GArray) order = cfg_graph_reverse_post_order(graph, entry);

    for (guint i = 0; i < order->len; i++) {
        guint block = g_array_index(order, guint, i);
        CfgNodes before = cfg_graph_predecessors(graph, block);
        CfgNodes after = cfg_graph_successors(graph, block);
        if (is_sampled(cfgs, block + 1) || before.count == 0 || after.count == 0)
            continue;

        guint group = *group_of(nesting, before.nodes[0] + 1);
        if (is_sampled(cfgs, after.nodes[0] + 1))
            group = find_common_group(nesting, group, *group_of(nesting, after.nodes[0] + 1));
        *group_of(nesting, block + 1) = group;
    }
}

void plan_nest(ScenePlan *plan)
{
    const PhistepNode *first = plan_seek(plan, last_shown(plan));
    first = first ? first : plan_seek(plan, plan->since);

    guint entry = first ? plan_find_block(plan, first->row->id) : CFG_NONE;
    g_autoptr(GPtrArray) cfgs = sample_cfgs(plan);
    g_autoptr(GPtrArray) loops = g_ptr_array_new_with_free_func((GDestroyNotify)loop_free);
    g_autoptr(GPtrArray) origins = g_ptr_array_new();
    Nesting nesting = {plan, g_array_new(FALSE, TRUE, sizeof(LayoutGroup)), origins};

    g_array_set_size(nesting.groups, 1);
    g_array_append_val(plan->headers, entry);
    g_ptr_array_add(origins, NULL);
    for (guint i = 0; i < cfgs->len; i++)
        collect_loops(loops, cfgs->pdata[i]);
    g_ptr_array_sort(loops, compare_sizes);
    for (guint i = 0; i < loops->len; i++) {
        if (!is_split(loops->pdata[i], cfgs->pdata[0]))
            nest_loop(&nesting, loops->pdata[i]);
    }
    if (entry != CFG_NONE && plan->cfg_steps->len > 0)
        nest_fleeting_blocks(&nesting, cfgs, entry);
    plan->layout.n_groups = nesting.groups->len;
    plan->layout.groups = (LayoutGroup *)g_array_free(nesting.groups, FALSE);
}
