/* An exit post-dominates its entry, so each post-dominator is tried in turn: flood from the entry
 * up to it, and count whether the flood has met every edge into what it covers. Inner regions are
 * found first, and are crossed in one move. */
#include "cfg/regions.h"

typedef struct {
    guint exit;
    guint around;
    guint n_exit_edges;
    guint flooded_from; /* the entry of the last flood that covered it */
} RegionNode;

struct CfgRegions {
    RegionNode *nodes;
};

typedef struct {
    RegionNode *nodes;
    const CfgGraph *graph;
    const CfgDominators *dominators;
    const CfgDominators *post_dominators;
    const CfgLoops *loops;

    guint entry;
    guint exit;
    GArray *covered; /* the entry first */
    guint n_followed;
    guint n_exit_edges;
    guint n_unmet_edges;
} Flood;

/* The edges into a node that must come from the flood, if the flood is to be a region. */
static guint count_edges_to_meet(const Flood *flood, guint node)
{
    CfgNodes predecessors = cfg_graph_predecessors(flood->graph, node);
    guint n_reachable = 0;
    guint n_back = 0;

    for (guint i = 0; i < predecessors.count; i++) {
        n_reachable += cfg_dominators_contain(flood->dominators, predecessors.nodes[i]);
        n_back += cfg_dominates(flood->dominators, node, predecessors.nodes[i]);
    }
    if (node == flood->entry)
        return n_back;
    return flood->nodes[node].exit == CFG_NONE ? n_reachable : n_reachable - n_back;
}

/* These three return FALSE when no region can start at the entry. */
static gboolean cover(Flood *flood, guint node)
{
    if (!cfg_dominates(flood->dominators, flood->entry, node) ||
        !cfg_dominators_contain(flood->post_dominators, node))
        return FALSE;
    flood->nodes[node].flooded_from = flood->entry;
    flood->n_unmet_edges += count_edges_to_meet(flood, node);
    g_array_append_val(flood->covered, node);
    return TRUE;
}

static gboolean follow_edges(Flood *flood, guint to, guint n_edges)
{
    if (to == flood->exit) {
        flood->n_exit_edges += n_edges;
        return TRUE;
    }
    if (flood->nodes[to].flooded_from != flood->entry && !cover(flood, to))
        return FALSE;
    flood->n_unmet_edges -= n_edges;
    return TRUE;
}

static gboolean spread(Flood *flood)
{
    gboolean possible = TRUE;

    while (possible && flood->n_followed < flood->covered->len) {
        guint node = g_array_index(flood->covered, guint, flood->n_followed++);
        const RegionNode *inner = &flood->nodes[node];
        if (inner->exit != CFG_NONE) {
            possible = follow_edges(flood, inner->exit, inner->n_exit_edges);
            continue;
        }
        CfgNodes successors = cfg_graph_successors(flood->graph, node);
        for (guint i = 0; possible && i < successors.count; i++)
            possible = follow_edges(flood, successors.nodes[i], 1);
    }
    return possible;
}

static gboolean can_be_exit(const Flood *flood, guint node)
{
    guint loop = cfg_loops_innermost(flood->loops, flood->entry);

    if (node == cfg_graph_count_nodes(flood->graph))
        return FALSE;
    /* Only its header can take a whole loop into a region. This saves a flood for each `break`. */
    return loop == CFG_NONE || loop == flood->entry || cfg_loop_contains(flood->loops, loop, node);
}

static gboolean find_exit(Flood *flood)
{
    guint exit = flood->entry;

    while (can_be_exit(flood, exit = cfg_dominators_parent(flood->post_dominators, exit))) {
        if (flood->nodes[exit].around != CFG_NONE)
            continue;
        guint last_exit = flood->exit;
        guint n_edges = flood->n_exit_edges;
        flood->exit = exit;
        flood->n_exit_edges = 0;
        if ((n_edges > 0 && !follow_edges(flood, last_exit, n_edges)) || !spread(flood))
            return FALSE;
        if (flood->n_unmet_edges == 0)
            return TRUE;
    }
    return FALSE;
}

static void find_region(Flood *flood, guint entry)
{
    flood->entry = entry;
    flood->n_followed = flood->n_exit_edges = flood->n_unmet_edges = 0;
    g_array_set_size(flood->covered, 0);
    if (!cover(flood, entry) || !find_exit(flood))
        return;

    flood->nodes[entry].exit = flood->exit;
    flood->nodes[entry].n_exit_edges = flood->n_exit_edges;
    for (guint i = 1; i < flood->covered->len; i++)
        flood->nodes[g_array_index(flood->covered, guint, i)].around = entry;
}

CfgRegions *cfg_regions_new(const CfgGraph *graph, const CfgDominators *dominators,
                            const CfgLoops *loops)
{
    guint n_nodes = cfg_graph_count_nodes(graph);
    g_autoptr(CfgDominators) post_dominators = cfg_post_dominators_new(graph);
    g_autoptr(GArray) order = cfg_graph_reverse_post_order(graph, 0);
    g_autoptr(GArray) covered = g_array_new(FALSE, FALSE, sizeof(guint));
    CfgRegions *regions = g_new(CfgRegions, 1);

    regions->nodes = g_new(RegionNode, n_nodes + 1);
    for (guint node = 0; node < n_nodes; node++)
        regions->nodes[node] =
            (RegionNode){.exit = CFG_NONE, .around = CFG_NONE, .flooded_from = CFG_NONE};

    Flood flood = {regions->nodes, graph, dominators, post_dominators, loops, .covered = covered};
    for (guint rank = order->len; rank-- > 0;) {
        guint node = g_array_index(order, guint, rank);
        if (cfg_graph_successors(graph, node).count > 1 || cfg_loops_innermost(loops, node) == node)
            find_region(&flood, node);
    }
    return regions;
}

void cfg_regions_free(CfgRegions *regions)
{
    g_free(regions->nodes);
    g_free(regions);
}

guint cfg_regions_exit(const CfgRegions *regions, guint node)
{
    return regions->nodes[node].exit;
}

guint cfg_regions_around(const CfgRegions *regions, guint node)
{
    return regions->nodes[node].around;
}
