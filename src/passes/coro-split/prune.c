/* Removes what one part of a coroutine can never run.
 *
 * Deleting the blocks without a path is not enough. Clang sends resuming and destroying through the
 * same cleanups, and tells them apart afterwards by a PHI of constants. So this is a small sparse
 * conditional constant propagation (Wegman and Zadeck): an edge counts only once it is shown to be
 * taken, and a PHI looks only at such edges.
 *
 * PHIs are never folded away, and are looked for all through a block: one that a spill has
 * stranded must stay, for the verifier to find.
 */
#include "passes/common/unreachable.h"
#include "passes/coro-split/phases.h"

typedef struct {
    const Flow *flow;
    GHashTable *runs;   /* blocks */
    GHashTable *values; /* an instruction to its constant, or to itself if it varies */
    bool changed;
} Facts;

static bool is_plain_constant(LLVMValueRef value)
{
    return LLVMIsAConstantInt(value) || LLVMIsAConstantPointerNull(value);
}

/* NULL while the instruction has not been shown to run. */
static LLVMValueRef lookup(const Facts *facts, LLVMValueRef value)
{
    return LLVMIsAInstruction(value) ? g_hash_table_lookup(facts->values, value) : value;
}

static LLVMValueRef condition_of(LLVMValueRef terminator)
{
    if (LLVMIsASwitchInst(terminator))
        return LLVMGetOperand(terminator, 0);
    return LLVMIsABranchInst(terminator) && LLVMIsConditional(terminator)
               ? LLVMGetCondition(terminator)
               : NULL;
}

/* CFG_NONE unless its condition is a constant. */
static guint only_successor(const Facts *facts, LLVMValueRef terminator)
{
    LLVMValueRef constant = LLVMIsAConstantInt(lookup(facts, condition_of(terminator)));

    if (!constant)
        return CFG_NONE;
    return LLVMIsASwitchInst(terminator) ? ir_switch_successor(terminator, constant)
                                         : (guint)LLVMIsNull(constant);
}

static bool is_taken(const Facts *facts, LLVMBasicBlockRef from, LLVMBasicBlockRef to)
{
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(from);

    if (!g_hash_table_contains(facts->values, terminator))
        return false;

    guint only = only_successor(facts, terminator);
    return only == CFG_NONE || LLVMGetSuccessor(terminator, only) == to;
}

static LLVMValueRef evaluate_phi(const Facts *facts, LLVMValueRef phi)
{
    LLVMValueRef common = NULL;

    for (guint i = 0; i < LLVMCountIncoming(phi); i++) {
        LLVMValueRef input = lookup(facts, LLVMGetIncomingValue(phi, i));
        if (!is_taken(facts, LLVMGetIncomingBlock(phi, i), LLVMGetInstructionParent(phi)))
            continue;
        if (!is_plain_constant(input) || (common && common != input))
            return phi;
        common = input;
    }
    return common ? common : phi;
}

static LLVMValueRef evaluate(const Facts *facts, LLVMValueRef instruction)
{
    LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);

    if (opcode == LLVMPHI)
        return evaluate_phi(facts, instruction);
    if (opcode != LLVMXor && opcode != LLVMICmp)
        return instruction;

    LLVMValueRef left = lookup(facts, LLVMGetOperand(instruction, 0));
    LLVMValueRef right = lookup(facts, LLVMGetOperand(instruction, 1));
    if (!is_plain_constant(left) || !is_plain_constant(right))
        return instruction;
    if (opcode == LLVMXor)
        return LLVMConstXor(left, right);

    LLVMIntPredicate predicate = LLVMGetICmpPredicate(instruction);
    if (predicate != LLVMIntEQ && predicate != LLVMIntNE)
        return instruction;
    return LLVMConstInt(LLVMTypeOf(instruction), (left == right) == (predicate == LLVMIntEQ),
                        false);
}

static void visit(Facts *facts, LLVMBasicBlockRef block)
{
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);

    for (LLVMValueRef instruction = LLVMGetFirstInstruction(block); instruction;
         instruction = LLVMGetNextInstruction(instruction)) {
        LLVMValueRef old = lookup(facts, instruction);
        LLVMValueRef value = evaluate(facts, instruction);

        if (old != value && old != instruction) {
            g_hash_table_insert(facts->values, instruction, old ? instruction : value);
            facts->changed = true;
        }
    }
    for (guint i = 0; i < LLVMGetNumSuccessors(terminator); i++)
        if (is_taken(facts, block, LLVMGetSuccessor(terminator, i)))
            facts->changed |= g_hash_table_add(facts->runs, LLVMGetSuccessor(terminator, i));
}

static void solve(Facts *facts)
{
    g_autoptr(GArray) order = cfg_graph_reverse_post_order(facts->flow->graph, 0);

    g_hash_table_add(facts->runs, facts->flow->blocks[0]);
    do {
        facts->changed = false;
        for (guint i = 0; i < order->len; i++) {
            LLVMBasicBlockRef block = facts->flow->blocks[g_array_index(order, guint, i)];
            if (g_hash_table_contains(facts->runs, block))
                visit(facts, block);
        }
    } while (facts->changed);
}

static void remove_edge_from_phis(LLVMBasicBlockRef from, LLVMBasicBlockRef to)
{
    for (LLVMValueRef phi = LLVMGetFirstInstruction(to); phi; phi = LLVMGetNextInstruction(phi)) {
        int input = LLVMIsAPHINode(phi) ? ir_phi_find_block(phi, from) : -1;
        if (input >= 0)
            ir_phi_remove_input(phi, input);
    }
}

void keep_only_successor(LLVMValueRef terminator, guint successor)
{
    LLVMBasicBlockRef block = LLVMGetInstructionParent(terminator);
    LLVMBasicBlockRef target = LLVMGetSuccessor(terminator, successor);

    for (guint i = 0; i < LLVMGetNumSuccessors(terminator); i++)
        if (i != successor)
            remove_edge_from_phis(block, LLVMGetSuccessor(terminator, i));

    g_autoptr(IrBuilder) builder = reopen_block(block);
    LLVMBuildBr(builder, target);
}

static void fold_branch(const Facts *facts, LLVMBasicBlockRef block)
{
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
    guint only = only_successor(facts, terminator);
    const char *target = say_block(LLVMGetSuccessor(terminator, only));
    const char *constant = say(lookup(facts, condition_of(terminator)));
    keep_only_successor(terminator, only);
    narrate(&(Narration){
        .rule = "fold-branch",
        .summary = N_("{0} always goes to {1}"),
        .why = N_("On every path that this function can take, the condition is {2}."),
        .words = {say_block(block), target, constant},
    });
}

/* A fold may change a PHI that has an input for every suspend point, and each step holds the whole
 * PHI. So only the first folds get a step of their own. */
static void fold_branches(const Facts *facts)
{
    guint n_folded = 0;

    for (guint node = 0; node < facts->flow->n_blocks; node++) {
        LLVMBasicBlockRef block = facts->flow->blocks[node];
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
        guint only = only_successor(facts, terminator);

        if (only == CFG_NONE || !g_hash_table_contains(facts->runs, block))
            continue;
        if (n_folded++ < MOST_STEPS_OF_A_KIND)
            fold_branch(facts, block);
        else
            keep_only_successor(terminator, only);
    }
    if (n_folded > MOST_STEPS_OF_A_KIND)
        narrate(&(Narration){
            .rule = "fold-branch",
            .summary = N_("Fold the other branches that always go one way"),
            .why = N_("As with those above, each condition is constant in this function."),
        });
}

void prune_function(LLVMValueRef function)
{
    g_autoptr(Flow) flow = flow_new(function);
    g_autoptr(GHashTable) runs = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) values = g_hash_table_new(NULL, NULL);
    Facts facts = {flow, runs, values};

    solve(&facts);
    fold_branches(&facts);
    delete_unreachable_blocks(function, N_("No path leads there from this function's entry. That "
                                           "code belongs to other parts of the coroutine."));
}
