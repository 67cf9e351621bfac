/* Dominator and post-dominator trees. They do not refer to the graph once built. */
#pragma once

#include "cfg/graph.h"

G_BEGIN_DECLS

typedef struct CfgDominators CfgDominators;

CfgDominators *cfg_dominators_new(const CfgGraph *graph);

/* The root is an extra node, numbered cfg_graph_count_nodes(), that follows every node without
 * successors. Nodes that never reach such a node are not in the tree. */
CfgDominators *cfg_post_dominators_new(const CfgGraph *graph);

void cfg_dominators_free(CfgDominators *tree);

/* Whether the root reaches the node. */
gboolean cfg_dominators_contain(const CfgDominators *tree, guint node);

/* The immediate dominator; CFG_NONE for the root and for nodes that are not in the tree. */
guint cfg_dominators_parent(const CfgDominators *tree, guint node);

/* In constant time. A node dominates itself. FALSE unless both are in the tree. */
gboolean cfg_dominates(const CfgDominators *tree, guint dominator, guint node);

/* Whether `node` is in the dominance frontier of `dominator`, where its dominance ends. */
gboolean cfg_is_in_frontier(const CfgGraph *graph, const CfgDominators *tree, guint dominator,
                            guint node);

/* A graph with an edge from each node to each node of its dominance frontier. */
CfgGraph *cfg_frontiers_new(const CfgGraph *graph, const CfgDominators *tree);

/* The nodes (guint) of the iterated dominance frontier of `nodes`: where their definitions meet. */
GArray *cfg_find_iterated_frontier(const CfgGraph *frontiers, CfgNodes nodes);

/* The nearest node that dominates both, which must be in the tree. */
guint cfg_dominators_common(const CfgDominators *tree, guint first, guint second);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CfgDominators, cfg_dominators_free)

G_END_DECLS
