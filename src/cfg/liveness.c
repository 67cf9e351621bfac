#include "cfg/liveness.h"

static void mark_live_out(guint8 *facts, guint node, GArray *pending)
{
    facts[node] |= CFG_LIVE_OUT;
    if (!(facts[node] & (CFG_DEFINES | CFG_LIVE_IN))) {
        facts[node] |= CFG_LIVE_IN;
        g_array_append_val(pending, node);
    }
}

void cfg_solve_liveness(const CfgGraph *graph, guint8 *facts)
{
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint node = 0; node < cfg_graph_count_nodes(graph); node++) {
        if (facts[node] & CFG_LIVE_IN)
            g_array_append_val(pending, node);
        else if (facts[node] & CFG_LIVE_OUT)
            mark_live_out(facts, node, pending);
    }
    for (guint i = 0; i < pending->len; i++) {
        CfgNodes sources = cfg_graph_predecessors(graph, g_array_index(pending, guint, i));
        for (guint j = 0; j < sources.count; j++)
            mark_live_out(facts, sources.nodes[j], pending);
    }
}
