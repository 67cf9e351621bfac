#include "scene/flow.h"

GHashTable *flow_list_blocks(const PhistepNode *entry, GPtrArray *blocks)
{
    GHashTable *numbers = g_hash_table_new(NULL, NULL);

    g_ptr_array_add(blocks, NULL);
    for (const PhistepNode *block = entry; block; block = block->next) {
        g_hash_table_insert(numbers, GUINT_TO_POINTER(block->row->id),
                            GUINT_TO_POINTER(blocks->len));
        g_ptr_array_add(blocks, (gpointer)block);
    }
    return numbers;
}

guint flow_look_up(gconstpointer numbers, PhistepId block)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup((GHashTable *)numbers, GUINT_TO_POINTER(block)));
}

Flow *flow_new(guint n_nodes, const GArray *edges)
{
    Flow *flow = g_new(Flow, 1);

    flow->graph = cfg_graph_new(n_nodes, (CfgEdge *)edges->data, edges->len);
    flow->dominators = cfg_dominators_new(flow->graph);
    flow->loops = cfg_loops_new(flow->graph, flow->dominators);
    return flow;
}

Flow *flow_new_from_blocks(const PhistepState *state, const PhistepNode *entry, guint n_nodes,
                           FlowNumbering number, gconstpointer context)
{
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(CfgEdge));

    if (entry)
        g_array_append_val(edges, ((CfgEdge){0, number(context, entry->row->id)}));
    for (const PhistepNode *block = entry; block; block = block->next) {
        guint from = number(context, block->row->id);
        for (const PhistepNode *node = block->first_child; node; node = node->next) {
            const PhistepRow *row = node->row;
            for (guint i = 0; (row->flags & PHISTEP_ROW_TERMINATOR) && i < row->n_refs; i++) {
                PhistepRef ref = row->refs[i];
                guint to = ref.kind == PHISTEP_REF_BLOCK ? number(context, ref.id) : 0;
                if (to && phistep_state_lookup(state, ref.id))
                    g_array_append_val(edges, ((CfgEdge){from, to}));
            }
        }
    }
    return flow_new(n_nodes, edges);
}

void flow_free(Flow *flow)
{
    cfg_loops_free(flow->loops);
    cfg_dominators_free(flow->dominators);
    cfg_graph_free(flow->graph);
    g_free(flow);
}
