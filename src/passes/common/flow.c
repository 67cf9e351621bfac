#include "passes/common/flow.h"

Flow *flow_new(LLVMValueRef function)
{
    Flow *flow = g_new(Flow, 1);
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(CfgEdge));

    flow->n_blocks = LLVMCountBasicBlocks(function);
    flow->blocks = g_new(LLVMBasicBlockRef, flow->n_blocks);
    flow->nodes = g_hash_table_new(NULL, NULL);
    LLVMGetBasicBlocks(function, flow->blocks);
    for (guint node = 0; node < flow->n_blocks; node++)
        g_hash_table_insert(flow->nodes, flow->blocks[node], &flow->blocks[node]);

    for (guint node = 0; node < flow->n_blocks; node++) {
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(flow->blocks[node]);
        guint n_successors = terminator ? LLVMGetNumSuccessors(terminator) : 0;
        for (guint i = 0; i < n_successors; i++) {
            CfgEdge edge = {node, flow_node(flow, LLVMGetSuccessor(terminator, i))};
            g_array_append_val(edges, edge);
        }
    }
    flow->graph = cfg_graph_new(flow->n_blocks, (CfgEdge *)edges->data, edges->len);
    flow->dominators = cfg_dominators_new(flow->graph);
    return flow;
}

void flow_free(Flow *flow)
{
    cfg_dominators_free(flow->dominators);
    cfg_graph_free(flow->graph);
    g_hash_table_unref(flow->nodes);
    g_free(flow->blocks);
    g_free(flow);
}

guint flow_node(const Flow *flow, LLVMBasicBlockRef block)
{
    LLVMBasicBlockRef *slot = g_hash_table_lookup(flow->nodes, block);
    return slot ? (guint)(slot - flow->blocks) : CFG_NONE;
}

gboolean flow_reaches(const Flow *flow, LLVMBasicBlockRef block)
{
    guint node = flow_node(flow, block);
    return node != CFG_NONE && cfg_dominators_contain(flow->dominators, node);
}

gboolean flow_dominates(const Flow *flow, LLVMBasicBlockRef dominator, LLVMBasicBlockRef block)
{
    return flow_reaches(flow, dominator) && flow_reaches(flow, block) &&
           cfg_dominates(flow->dominators, flow_node(flow, dominator), flow_node(flow, block));
}
