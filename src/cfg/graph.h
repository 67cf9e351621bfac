/* A directed graph of numbered nodes. Node 0 is the entry. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define CFG_NONE G_MAXUINT

typedef struct {
    guint from;
    guint to;
} CfgEdge;

typedef struct {
    const guint *nodes;
    guint count;
} CfgNodes;

typedef struct CfgGraph CfgGraph;

/* Neighbours keep the order of `edges`. Parallel edges stay. */
CfgGraph *cfg_graph_new(guint n_nodes, const CfgEdge *edges, guint n_edges);
void cfg_graph_free(CfgGraph *graph);

guint cfg_graph_count_nodes(const CfgGraph *graph);
CfgNodes cfg_graph_successors(const CfgGraph *graph, guint node);
CfgNodes cfg_graph_predecessors(const CfgGraph *graph, guint node);

/* The nodes (guint) that `root` reaches, in reverse post-order. Where the order is free, a node's
 * first successor comes before its second. */
GArray *cfg_graph_reverse_post_order(const CfgGraph *graph, guint root);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CfgGraph, cfg_graph_free)

G_END_DECLS
