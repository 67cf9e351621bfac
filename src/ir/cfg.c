#include "ir/cfg.h"

static guint look_up(GHashTable *numbers, PhistepId block)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(numbers, GUINT_TO_POINTER(block)));
}

static void add_edges(const IrCfg *cfg, const PhistepNode *block, GArray *edges)
{
    guint from = look_up(cfg->numbers, block->row->id);

    if (!block->previous)
        g_array_append_val(edges, ((CfgEdge){0, from}));
    for (const PhistepNode *node = block->first_child; node; node = node->next) {
        for (IrOperand successor = {node->row}; ir_next_successor(&successor);) {
            CfgEdge edge = {from, ir_cfg_find_block(cfg, successor.id)};
            if (edge.to)
                g_array_append_val(edges, edge);
        }
    }
}

IrCfg *ir_cfg_new(const PhistepNode *function, GHashTable *numbers)
{
    const PhistepNode *entry = function ? function->first_child : NULL;
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(CfgEdge));
    IrCfg *cfg = g_new(IrCfg, 1);
    guint n_blocks = 0;

    cfg->numbers = numbers ? g_hash_table_ref(numbers) : g_hash_table_new(NULL, NULL);
    for (const PhistepNode *block = entry; block && !numbers; block = block->next)
        g_hash_table_insert(cfg->numbers, GUINT_TO_POINTER(block->row->id),
                            GUINT_TO_POINTER(++n_blocks));
    cfg->blocks = g_ptr_array_new();
    g_ptr_array_set_size(cfg->blocks, (int)g_hash_table_size(cfg->numbers) + 1);
    for (const PhistepNode *block = entry; block; block = block->next)
        cfg->blocks->pdata[look_up(cfg->numbers, block->row->id)] = (gpointer)block;
    cfg->blocks->pdata[0] = (gpointer)function;
    for (const PhistepNode *block = entry; block; block = block->next)
        add_edges(cfg, block, edges);
    cfg->graph = cfg_graph_new(cfg->blocks->len, (CfgEdge *)edges->data, edges->len);
    cfg->dominators = cfg_dominators_new(cfg->graph);
    cfg->loops = cfg_loops_new(cfg->graph, cfg->dominators);
    return cfg;
}

void ir_cfg_free(IrCfg *cfg)
{
    cfg_loops_free(cfg->loops);
    cfg_dominators_free(cfg->dominators);
    cfg_graph_free(cfg->graph);
    g_hash_table_unref(cfg->numbers);
    g_ptr_array_unref(cfg->blocks);
    g_free(cfg);
}

guint ir_cfg_find_block(const IrCfg *cfg, PhistepId block)
{
    guint node = look_up(cfg->numbers, block);
    return cfg->blocks->pdata[node] ? node : 0;
}

const PhistepRow *ir_cfg_get_label(const IrCfg *cfg, guint node)
{
    return ((const PhistepNode *)cfg->blocks->pdata[node])->row;
}

const PhistepNode *ir_next_node(const PhistepNode *node)
{
    if (node->first_child)
        return node->first_child;
    while (node->parent && !node->next)
        node = node->parent;
    return node->parent ? node->next : NULL;
}

GArray *ir_cfg_find_occurrences(const IrCfg *cfg, PhistepId id)
{
    GArray *occurrences = g_array_new(FALSE, FALSE, sizeof(IrOccurrence));
    guint block = 0;

    for (const PhistepNode *node = cfg->blocks->pdata[0]; node; node = ir_next_node(node)) {
        guint end_of_uses = occurrences->len;
        if (node->row->level == PHISTEP_LEVEL_BLOCK)
            block = ir_cfg_find_block(cfg, node->row->id);
        for (IrOperand operand = {node->row}; ir_next_operand(&operand);) {
            if (operand.id != id || operand.role == IR_ROLE_MENTION)
                continue;
            guint at = operand.role == IR_ROLE_DEFINITION ? occurrences->len : end_of_uses++;
            g_array_insert_val(occurrences, at, ((IrOccurrence){operand, block}));
        }
    }
    return occurrences;
}

GArray *ir_cfg_find_live_ranges(const IrCfg *cfg, const GArray *occurrences)
{
    const IrOccurrence *at = (IrOccurrence *)occurrences->data;
    g_autofree guint8 *facts = g_new0(guint8, cfg->blocks->len);
    GArray *ranges = g_array_new(FALSE, FALSE, sizeof(IrLiveRange));

    for (guint i = 0; i < occurrences->len; i++) {
        if (at[i].operand.role == IR_ROLE_DEFINITION)
            facts[at[i].node] |= CFG_DEFINES;
        else if (at[i].operand.row->flags & PHISTEP_ROW_PHI)
            facts[ir_cfg_find_block(cfg, ir_get_incoming_block(at[i].operand))] |= CFG_LIVE_OUT;
        else if (!(facts[at[i].node] & CFG_DEFINES))
            facts[at[i].node] |= CFG_LIVE_IN;
    }
    cfg_solve_liveness(cfg->graph, facts);

    for (guint node = 0, i = 0; node < cfg->blocks->len; node++) {
        if (facts[node] & CFG_LIVE_IN)
            g_array_append_val(ranges, ((IrLiveRange){node}));
        for (; i < occurrences->len && at[i].node == node; i++) {
            const PhistepRow *row = at[i].operand.row;
            if (at[i].operand.role == IR_ROLE_DEFINITION)
                g_array_append_val(ranges, ((IrLiveRange){node, row->id, row->id}));
            else if (!(row->flags & PHISTEP_ROW_PHI))
                g_array_index(ranges, IrLiveRange, ranges->len - 1).to = row->id;
        }
        if (facts[node] & CFG_LIVE_OUT)
            g_array_index(ranges, IrLiveRange, ranges->len - 1).to = 0;
    }
    return ranges;
}
