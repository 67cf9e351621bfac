#include "cfg/graph.h"

/* Node n's neighbours are nodes[start[n]] up to nodes[start[n + 1]]. */
typedef struct {
    guint *start;
    guint *nodes;
} Adjacency;

struct CfgGraph {
    guint n_nodes;
    Adjacency successors;
    Adjacency predecessors;
};

static Adjacency index_edges(guint n_nodes, const CfgEdge *edges, guint n_edges, gboolean forwards)
{
    Adjacency index = {g_new0(guint, n_nodes + 1), g_new(guint, n_edges + 1)};

    for (guint i = 0; i < n_edges; i++)
        index.start[forwards ? edges[i].from : edges[i].to]++;
    for (guint node = 0; node < n_nodes; node++)
        index.start[node + 1] += index.start[node];
    for (guint i = n_edges; i-- > 0;) {
        guint near = forwards ? edges[i].from : edges[i].to;
        index.nodes[--index.start[near]] = forwards ? edges[i].to : edges[i].from;
    }
    return index;
}

CfgGraph *cfg_graph_new(guint n_nodes, const CfgEdge *edges, guint n_edges)
{
    CfgGraph *graph = g_new(CfgGraph, 1);

    graph->n_nodes = n_nodes;
    graph->successors = index_edges(n_nodes, edges, n_edges, TRUE);
    graph->predecessors = index_edges(n_nodes, edges, n_edges, FALSE);
    return graph;
}

void cfg_graph_free(CfgGraph *graph)
{
    g_free(graph->successors.start);
    g_free(graph->successors.nodes);
    g_free(graph->predecessors.start);
    g_free(graph->predecessors.nodes);
    g_free(graph);
}

guint cfg_graph_count_nodes(const CfgGraph *graph)
{
    return graph->n_nodes;
}

static CfgNodes neighbours(const Adjacency *index, guint node)
{
    guint start = index->start[node];
    return (CfgNodes){index->nodes + start, index->start[node + 1] - start};
}

CfgNodes cfg_graph_successors(const CfgGraph *graph, guint node)
{
    return neighbours(&graph->successors, node);
}

CfgNodes cfg_graph_predecessors(const CfgGraph *graph, guint node)
{
    return neighbours(&graph->predecessors, node);
}

GArray *cfg_graph_reverse_post_order(const CfgGraph *graph, guint root)
{
    GArray *order = g_array_sized_new(FALSE, FALSE, sizeof(guint), graph->n_nodes);
    if (root >= graph->n_nodes)
        return order;

    g_autofree guint *path = g_new(guint, graph->n_nodes);
    g_autofree guint *n_followed = g_new0(guint, graph->n_nodes);
    g_autofree guint8 *seen = g_new0(guint8, graph->n_nodes);
    g_autofree guint *finished = g_new(guint, graph->n_nodes);
    guint first_finished = graph->n_nodes;
    guint depth = 0;

    path[depth++] = root;
    seen[root] = TRUE;
    while (depth > 0) {
        guint node = path[depth - 1];
        CfgNodes successors = cfg_graph_successors(graph, node);
        if (n_followed[node] == successors.count) {
            finished[--first_finished] = node;
            depth--;
            continue;
        }
        /* Last successor first: what finishes first ends up last. */
        guint next = successors.nodes[successors.count - ++n_followed[node]];
        if (!seen[next]) {
            seen[next] = TRUE;
            path[depth++] = next;
        }
    }
    return g_array_append_vals(order, finished + first_finished, graph->n_nodes - first_finished);
}
