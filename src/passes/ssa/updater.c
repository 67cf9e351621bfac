/* A question is answered in three moves. Walk backwards to the definitions, to find the blocks in
 * which the variable is live. Decide which of those need a PHI: a block inherits the variable from
 * its immediate dominator, unless a definition lies between the two. Then insert the PHIs. */
#include "passes/ssa/updater.h"

#include "passes/common/insertion.h"
#include "passes/common/ir-extras.h"

typedef struct Block Block;
struct Block {
    guint node;
    LLVMValueRef definition; /* what ssa_define() gave it */
    bool live;               /* the variable is wanted at its start */
    guint n_followed;        /* predecessors, during the walk */
    bool merges;             /* it needs a PHI */
    LLVMValueRef phi;
    const Block *source; /* else the block whose definition or PHI arrives; NULL for none */
};

struct SsaUpdater {
    const Flow *flow;
    LLVMTypeRef type;
    char *name;
    GHashTable *blocks; /* node → Block */
    GPtrArray *phis;
};

SsaUpdater *ssa_updater_new(const Flow *flow, LLVMTypeRef type, const char *name)
{
    SsaUpdater *updater = g_new(SsaUpdater, 1);

    *updater = (SsaUpdater){flow, type, g_strdup(name),
                            g_hash_table_new_full(NULL, NULL, NULL, g_free), g_ptr_array_new()};
    return updater;
}

void ssa_updater_free(SsaUpdater *updater)
{
    g_free(updater->name);
    g_hash_table_unref(updater->blocks);
    g_ptr_array_unref(updater->phis);
    g_free(updater);
}

static Block *get_block(SsaUpdater *updater, guint node)
{
    Block *block = g_hash_table_lookup(updater->blocks, GUINT_TO_POINTER(node));

    if (!block) {
        block = g_new0(Block, 1);
        block->node = node;
        g_hash_table_insert(updater->blocks, GUINT_TO_POINTER(node), block);
    }
    return block;
}

void ssa_define(SsaUpdater *updater, LLVMBasicBlockRef block, LLVMValueRef value)
{
    get_block(updater, flow_node(updater->flow, block))->definition = value;
}

/* The blocks that become live, predecessors first as far as cycles allow. */
static GPtrArray *mark_live(SsaUpdater *updater, Block *start)
{
    g_autoptr(GPtrArray) path = g_ptr_array_new();
    GPtrArray *live = g_ptr_array_new();

    start->live = true;
    g_ptr_array_add(path, start);
    while (path->len > 0) {
        Block *block = path->pdata[path->len - 1];
        CfgNodes predecessors = cfg_graph_predecessors(updater->flow->graph, block->node);
        if (block->n_followed == predecessors.count) {
            g_ptr_array_add(live, g_ptr_array_remove_index(path, path->len - 1));
            continue;
        }
        Block *from = get_block(updater, predecessors.nodes[block->n_followed++]);
        if (!from->live && !from->definition &&
            cfg_dominators_contain(updater->flow->dominators, from->node)) {
            from->live = true;
            g_ptr_array_add(path, from);
        }
    }
    return live;
}

/* The block whose definition or PHI the variable holds at the end of a node, as far as is known. */
static const Block *source_at_end(SsaUpdater *updater, guint node)
{
    if (!cfg_dominators_contain(updater->flow->dominators, node))
        return NULL;
    const Block *block = get_block(updater, node);
    return block->definition || block->merges ? block : block->source;
}

/* Returns whether anything new was learnt. */
static bool find_source(SsaUpdater *updater, Block *block)
{
    const CfgDominators *dominators = updater->flow->dominators;
    CfgNodes predecessors = cfg_graph_predecessors(updater->flow->graph, block->node);
    guint dominator = cfg_dominators_parent(dominators, block->node);

    if (block->merges || dominator == CFG_NONE)
        return false;
    for (guint i = 0; i < predecessors.count; i++) {
        const Block *arriving = source_at_end(updater, predecessors.nodes[i]);
        if (arriving && !cfg_dominates(dominators, arriving->node, dominator))
            return block->merges = true;
    }
    const Block *known = block->source;
    block->source = source_at_end(updater, dominator);
    return block->source != known;
}

static LLVMValueRef value_of_source(const SsaUpdater *updater, const Block *source)
{
    if (!source)
        return LLVMGetPoison(updater->type);
    return source->definition ? source->definition : source->phi;
}

static void fill_phi(SsaUpdater *updater, const Block *block)
{
    CfgNodes predecessors = cfg_graph_predecessors(updater->flow->graph, block->node);

    for (guint i = 0; i < predecessors.count; i++) {
        guint from = predecessors.nodes[i];
        LLVMValueRef value = value_of_source(updater, source_at_end(updater, from));
        LLVMAddIncoming(block->phi, &value, &updater->flow->blocks[from], 1);
    }
}

static void insert_phis(SsaUpdater *updater, const GPtrArray *live)
{
    for (guint i = 0; i < live->len; i++) {
        Block *block = live->pdata[i];
        if (!block->merges)
            continue;
        block->phi = ssa_add_phi(updater->flow->blocks[block->node], updater->type, updater->name);
        g_ptr_array_add(updater->phis, block->phi);
    }
    for (guint i = 0; i < live->len; i++) {
        const Block *block = live->pdata[i];
        if (block->merges)
            fill_phi(updater, block);
    }
}

LLVMValueRef ssa_value_at_start(SsaUpdater *updater, LLVMBasicBlockRef block)
{
    Block *start = get_block(updater, flow_node(updater->flow, block));

    if (!start->live) {
        g_autoptr(GPtrArray) live = mark_live(updater, start);
        for (bool learnt = true; learnt;) {
            learnt = false;
            for (guint i = 0; i < live->len; i++)
                learnt |= find_source(updater, live->pdata[i]);
        }
        insert_phis(updater, live);
    }
    return start->merges ? start->phi : value_of_source(updater, start->source);
}

LLVMValueRef ssa_value_at_end(SsaUpdater *updater, LLVMBasicBlockRef block)
{
    LLVMValueRef definition = get_block(updater, flow_node(updater->flow, block))->definition;
    return definition ? definition : ssa_value_at_start(updater, block);
}

void ssa_rewrite_use(SsaUpdater *updater, LLVMUseRef use)
{
    LLVMBasicBlockRef block = ssa_use_block(use);

    ir_use_set(use, LLVMIsAPHINode(LLVMGetUser(use)) ? ssa_value_at_end(updater, block)
                                                     : ssa_value_at_start(updater, block));
}

const GPtrArray *ssa_inserted_phis(const SsaUpdater *updater)
{
    return updater->phis;
}

LLVMBasicBlockRef ssa_use_block(LLVMUseRef use)
{
    LLVMValueRef user = LLVMGetUser(use);

    return LLVMIsAPHINode(user) ? LLVMGetIncomingBlock(user, ir_use_index(use))
                                : LLVMGetInstructionParent(user);
}

LLVMValueRef ssa_add_phi(LLVMBasicBlockRef block, LLVMTypeRef type, const char *name)
{
    g_autoptr(IrBuilder) builder = LLVMCreateBuilderInContext(LLVMGetTypeContext(type));

    LLVMPositionBuilderBeforeDbgRecords(builder, block, ir_first_non_phi(block));
    return LLVMBuildPhi(builder, type, name);
}
