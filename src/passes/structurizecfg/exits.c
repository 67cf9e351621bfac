/* Gives the function one exit, which every block can reach. Only then does each branch have a block
 * in which its two ways meet again, and so lie in a region. */
#include "passes/narration.h"
#include "passes/structurizecfg/phases.h"
#include "passes/structurizecfg/rewire.h"

typedef struct {
    LLVMBasicBlockRef block;
    LLVMValueRef result; /* the PHI that it returns, or NULL */
} Exit;

static guint outermost_loop(const CfgLoops *loops, guint node)
{
    guint loop = cfg_loops_innermost(loops, node);

    while (loop != CFG_NONE && cfg_loops_parent(loops, loop) != CFG_NONE)
        loop = cfg_loops_parent(loops, loop);
    return loop;
}

/* One back edge (CfgEdge) of each loop that has no exit. No loop lies around such a one. */
static GArray *find_endless_loops(const Flow *flow)
{
    g_autoptr(CfgLoops) loops = cfg_loops_new(flow->graph, flow->dominators);
    g_autofree bool *has_exit = g_new0(bool, flow->n_blocks);
    g_autofree guint *latch = g_new0(guint, flow->n_blocks); /* the entry block is never one */
    GArray *endless = g_array_new(FALSE, FALSE, sizeof(CfgEdge));

    for (guint node = 0; node < flow->n_blocks; node++) {
        CfgNodes successors = cfg_graph_successors(flow->graph, node);
        guint loop = outermost_loop(loops, node);
        for (guint i = 0; loop != CFG_NONE && i < successors.count; i++) {
            has_exit[loop] |= !cfg_loop_contains(loops, loop, successors.nodes[i]);
            if (successors.nodes[i] == loop)
                latch[loop] = node;
        }
    }
    for (guint header = 0; header < flow->n_blocks; header++) {
        if (latch[header] != 0 && !has_exit[header])
            g_array_append_vals(endless, &(CfgEdge){latch[header], header}, 1);
    }
    return endless;
}

static GPtrArray *find_last_blocks(const Flow *flow)
{
    GPtrArray *blocks = g_ptr_array_new();

    for (guint node = 0; node < flow->n_blocks; node++) {
        if (cfg_graph_successors(flow->graph, node).count == 0 &&
            cfg_dominators_contain(flow->dominators, node))
            g_ptr_array_add(blocks, flow->blocks[node]);
    }
    return blocks;
}

static Exit add_exit(LLVMValueRef function, const GPtrArray *last_blocks, GPtrArray *phis)
{
    LLVMTypeRef type = LLVMGetReturnType(LLVMGlobalGetValueType(function));
    Exit exit = {add_block_after(LLVMGetLastBasicBlock(function), "unified.exit")};
    g_autoptr(IrBuilder) builder = builder_at_end(exit.block, NULL);
    bool returns = false;

    for (guint i = 0; i < last_blocks->len; i++)
        returns |= LLVMIsAReturnInst(LLVMGetBasicBlockTerminator(last_blocks->pdata[i])) != NULL;
    if (!returns) {
        LLVMBuildUnreachable(builder);
    } else if (LLVMGetTypeKind(type) == LLVMVoidTypeKind) {
        LLVMBuildRetVoid(builder);
    } else {
        exit.result = LLVMBuildPhi(builder, type, "result");
        g_ptr_array_add(phis, exit.result);
        LLVMBuildRet(builder, exit.result);
    }
    narrate(&(Narration){
        .rule = "unify-exits",
        .summary = N_("Add {0} as the only exit"),
        .why = N_("In structured code the two ways of every branch meet again. That takes one "
                  "last block that all paths through {1} lead to."),
        .words = {say_block(exit.block), say(function)},
    });
    return exit;
}

static void add_result(Exit exit, LLVMValueRef value, LLVMBasicBlockRef from)
{
    if (exit.result)
        phi_add_input(exit.result, value ? value : LLVMGetPoison(LLVMTypeOf(exit.result)), from);
}

static void redirect_to_exit(LLVMBasicBlockRef block, Exit exit)
{
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
    LLVMValueRef value = LLVMGetNumOperands(terminator) > 0 ? LLVMGetOperand(terminator, 0) : NULL;
    Narration narration = {
        .rule = "unify-return",
        .summary = N_("Leave through {1} from {0}"),
        .why = N_("{0} branches to {1}, which returns in its place."),
        .words = {say_block(block), say_block(exit.block), value ? say(value) : NULL},
    };

    if (value) {
        narration.why = N_("{0} branches to {1}, which returns in its place. The PHI there takes "
                           "its result, {2}.");
    } else if (LLVMIsAUnreachableInst(terminator)) {
        narration.rule = "unify-unreachable";
        narration.why = N_("Control never gets to the end of {0}, so any branch may stand there, "
                           "and any result may be poison.");
    }
    replace_terminator(block, exit.block);
    add_result(exit, value, block);
    narrate(&narration);
}

static void open_endless_loop(LLVMBasicBlockRef latch, LLVMBasicBlockRef header, Exit exit)
{
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(latch);
    LLVMTypeRef bit = LLVMInt1TypeInContext(LLVMGetTypeContext(LLVMTypeOf(terminator)));
    LLVMBasicBlockRef block = add_block_after(latch, "endless");
    g_autoptr(IrBuilder) builder = builder_at_end(block, terminator);

    LLVMBuildCondBr(builder, LLVMConstInt(bit, false, false), exit.block, header);
    redirect_edges(latch, header, block);
    move_phi_inputs(header, latch, block);
    add_result(exit, NULL, block);
    narrate(&(Narration){
        .rule = "open-endless-loop",
        .summary = N_("Give the endless loop at {0} an exit"),
        .why = N_("No path leads from {0} to {1}. The new edge makes one, and its condition is "
                  "false, so the loop still never ends."),
        .point = N_("on a back edge"),
        .words = {say_block(header), say_block(exit.block)},
    });
}

bool unify_exits(LLVMValueRef function, GPtrArray *phis)
{
    g_autoptr(Flow) flow = flow_new(function);
    g_autoptr(GPtrArray) last_blocks = find_last_blocks(flow);
    g_autoptr(GArray) endless = find_endless_loops(flow);

    if (last_blocks->len == 1 && endless->len == 0)
        return false;

    Exit exit = add_exit(function, last_blocks, phis);
    for (guint i = 0; i < last_blocks->len; i++)
        redirect_to_exit(last_blocks->pdata[i], exit);
    for (guint i = 0; i < endless->len; i++) {
        CfgEdge edge = g_array_index(endless, CfgEdge, i);
        open_endless_loop(flow->blocks[edge.from], flow->blocks[edge.to], exit);
    }
    return true;
}
