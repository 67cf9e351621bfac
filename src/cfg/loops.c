#include "cfg/loops.h"

struct CfgLoops {
    guint *innermost; /* by node */
    guint *parent;    /* by header */
};

static guint outermost_known(const CfgLoops *loops, guint header)
{
    while (loops->parent[header] != CFG_NONE)
        header = loops->parent[header];
    return header;
}

/* Walks backwards from the latches. An inner loop is already known, and is crossed in one move. */
static void collect_loop(CfgLoops *loops, const CfgGraph *graph, const CfgDominators *dominators,
                         guint header, GArray *pending)
{
    CfgNodes entering = cfg_graph_predecessors(graph, header);

    for (guint i = 0; i < entering.count; i++) {
        if (cfg_dominates(dominators, header, entering.nodes[i])) {
            g_array_append_val(pending, entering.nodes[i]);
            loops->innermost[header] = header;
        }
    }
    while (pending->len > 0) {
        guint node = g_array_index(pending, guint, pending->len - 1);
        g_array_set_size(pending, pending->len - 1);
        if (!cfg_dominators_contain(dominators, node))
            continue;
        if (loops->innermost[node] == CFG_NONE) {
            loops->innermost[node] = header;
        } else {
            node = outermost_known(loops, loops->innermost[node]);
            if (node == header)
                continue;
            loops->parent[node] = header;
        }
        CfgNodes predecessors = cfg_graph_predecessors(graph, node);
        g_array_append_vals(pending, predecessors.nodes, predecessors.count);
    }
}

CfgLoops *cfg_loops_new(const CfgGraph *graph, const CfgDominators *dominators)
{
    guint n_nodes = cfg_graph_count_nodes(graph);
    g_autoptr(GArray) order = cfg_graph_reverse_post_order(graph, 0);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(guint));
    CfgLoops *loops = g_new(CfgLoops, 1);

    loops->innermost = g_new(guint, n_nodes + 1);
    loops->parent = g_new(guint, n_nodes + 1);
    for (guint node = 0; node < n_nodes; node++)
        loops->innermost[node] = loops->parent[node] = CFG_NONE;
    for (guint rank = order->len; rank-- > 0;)
        collect_loop(loops, graph, dominators, g_array_index(order, guint, rank), pending);
    return loops;
}

void cfg_loops_free(CfgLoops *loops)
{
    g_free(loops->innermost);
    g_free(loops->parent);
    g_free(loops);
}

guint cfg_loops_innermost(const CfgLoops *loops, guint node)
{
    return loops->innermost[node];
}

guint cfg_loops_parent(const CfgLoops *loops, guint header)
{
    return loops->parent[header];
}

gboolean cfg_loop_contains(const CfgLoops *loops, guint header, guint node)
{
    guint loop = loops->innermost[node];

    while (loop != CFG_NONE && loop != header)
        loop = loops->parent[loop];
    return loop != CFG_NONE;
}
