/* Counting what the pass is judged by: GEPs, and pointers that hold a register round a loop. */
#include "cfg/loops.h"
#include "passes/common/ir-extras.h"
#include "passes/gep-phi/gep-phi.h"

typedef struct {
    const Flow *flow;
    CfgLoops *loops;
    LLVMValueRef *last_seen; /* by node: the latest value found to be live on entry to it */
    GArray *pending;         /* nodes */
} Liveness;

static bool is_header(const Liveness *liveness, guint node)
{
    return cfg_loops_innermost(liveness->loops, node) == node;
}

/* A PHI reads its input at the end of the block that the input comes from. */
static LLVMBasicBlockRef block_of_use(LLVMUseRef use)
{
    LLVMValueRef user = LLVMGetUser(use);
    return LLVMIsAPHINode(user) ? LLVMGetIncomingBlock(user, ir_use_index(use))
                                : LLVMGetInstructionParent(user);
}

/* A value is live from each use back to its definition, in node `home`. If that takes in the top
 * of a loop's header, it is live all the way round. */
static bool is_live_into_a_header(const Liveness *liveness, LLVMValueRef value, guint home)
{
    GArray *pending = g_array_set_size(liveness->pending, 0);
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
        guint node = flow_node(liveness->flow, block_of_use(use));
        g_array_append_val(pending, node);
    }

    for (guint i = 0; i < pending->len; i++) {
        guint node = g_array_index(pending, guint, i);
        if (node == home || liveness->last_seen[node] == value ||
            !cfg_dominators_contain(liveness->flow->dominators, node))
            continue;
        if (is_header(liveness, node))
            return true;
        liveness->last_seen[node] = value;
        CfgNodes predecessors = cfg_graph_predecessors(liveness->flow->graph, node);
        g_array_append_vals(pending, predecessors.nodes, predecessors.count);
    }
    return false;
}

/* An alloca is a fixed place in the frame, and takes no register. */
static bool is_loop_pointer(const Liveness *liveness, LLVMValueRef value, guint home)
{
    if (LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMPointerTypeKind || LLVMIsAAllocaInst(value))
        return false;
    return (LLVMIsAPHINode(value) && is_header(liveness, home)) ||
           is_live_into_a_header(liveness, value, home);
}

Census census_take(LLVMValueRef function, const Flow *flow)
{
    g_autoptr(CfgLoops) loops = cfg_loops_new(flow->graph, flow->dominators);
    g_autofree LLVMValueRef *last_seen = g_new0(LLVMValueRef, flow->n_blocks);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(guint));
    Liveness liveness = {flow, loops, last_seen, pending};
    Census census = {0};

    for (guint i = 0; i < LLVMCountParams(function); i++)
        census.n_loop_pointers += is_loop_pointer(&liveness, LLVMGetParam(function, i), 0);
    for (guint node = 0; node < flow->n_blocks; node++) {
        LLVMValueRef row = LLVMGetFirstInstruction(flow->blocks[node]);
        for (; row; row = LLVMGetNextInstruction(row)) {
            census.n_geps += LLVMIsAGetElementPtrInst(row) != NULL;
            census.n_loop_pointers += is_loop_pointer(&liveness, row, node);
        }
    }
    return census;
}
