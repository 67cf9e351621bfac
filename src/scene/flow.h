/* A function's CFG at one step, for what the picture says about loops, dominance and liveness. */
#pragma once

#include "cfg/loops.h"
#include "phistep.h"

G_BEGIN_DECLS

/* The node of a block, from 1; 0 if it has none. */
typedef guint (*FlowNumbering)(gconstpointer context, PhistepId block);

/* Numbers blocks in the function's order: appends NULL and then their nodes to `blocks`. Returns
 * the context for flow_look_up(), which is a FlowNumbering. */
GHashTable *flow_list_blocks(const PhistepNode *entry, GPtrArray *blocks);
guint flow_look_up(gconstpointer numbers, PhistepId block);

/* Node 0 leads to the entry. */
typedef struct {
    CfgGraph *graph;
    CfgDominators *dominators;
    CfgLoops *loops;
} Flow;

Flow *flow_new(guint n_nodes, const GArray *edges);

/* `entry` is a block of `state`, or NULL. */
Flow *flow_new_from_blocks(const PhistepState *state, const PhistepNode *entry, guint n_nodes,
                           FlowNumbering number, gconstpointer context);
void flow_free(Flow *flow);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Flow, flow_free)

G_END_DECLS
