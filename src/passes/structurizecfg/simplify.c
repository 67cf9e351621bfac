/* The fix: removes the inserted PHIs that choose nothing. Removing one can make those that use it
 * redundant, so these are looked at again, until nothing changes. */
#include "passes/common/edges.h"
#include "passes/narration.h"
#include "passes/structurizecfg/phases.h"

typedef enum {
    PHI_CHOOSES,
    PHI_ALL_EQUAL,
    PHI_ONE_VALUE,
    PHI_ALL_POISON,
    PHI_NOT_DOMINATED,
} Verdict;

static const Narration verdicts[] = {
    [PHI_ALL_EQUAL] = {.rule = "simplify-all-equal",
                       .summary = N_("Replace {0} with {1}: all inputs are equal"),
                       .why = N_("{0} is {1} whichever edge control comes by, so it chooses "
                                 "nothing.")},
    [PHI_ONE_VALUE] = {.rule = "simplify-one-value",
                       .summary = N_("Replace {0} with {1}: one value besides poison"),
                       .why = N_("Poison may be taken for any value, so it may be taken for {1}. "
                                 "And {1} dominates {2}, so it is there on every edge.")},
    [PHI_ALL_POISON] = {.rule = "simplify-all-poison",
                        .summary = N_("Replace {0} with poison: nothing but poison"),
                        .why = N_("No edge brings {0} anything but poison.")},
    [PHI_NOT_DOMINATED] = {.rule = "keep-phi",
                           .summary = N_("Keep {0}: {1} does not dominate it"),
                           .why = N_("{1} is its only value besides poison. But a path reaches {2} "
                                     "without defining {1}, so only a PHI may use it there.")},
};

static const Narration unfixed = {
    .rule = "leave-redundant-phi",
    .summary = N_("Leave {0}, though it could be {1}"),
    .why = N_("Before the fix, nothing looked at the inserted PHIs again. To a later analysis {0} "
              "seems to depend on the way that control came to {2}."),
};

static bool dominates(const Flow *flow, LLVMValueRef value, LLVMBasicBlockRef block)
{
    if (!LLVMIsAInstruction(value))
        return true;
    if (!LLVMIsATerminatorInst(value)) {
        LLVMBasicBlockRef home = LLVMGetInstructionParent(value);
        return home != block && flow_dominates(flow, home, block);
    }
    /* The result of an invoke exists only on its first edge. */
    LLVMBasicBlockRef next = LLVMGetSuccessor(value, 0);
    return block_has_one_edge_in(next) && flow_dominates(flow, next, block);
}

/* Unless the PHI chooses, `only` receives the value that could replace it. Undef counts as a value:
 * it may not be replaced by one that might be poison. */
static Verdict judge(const Flow *flow, LLVMValueRef phi, LLVMValueRef *only)
{
    LLVMValueRef poison = LLVMGetPoison(LLVMTypeOf(phi));
    bool has_poison = false;

    *only = poison;
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        LLVMValueRef input = LLVMGetIncomingValue(phi, i);
        has_poison |= input == poison;
        if (input == poison || input == phi)
            continue;
        if (*only != poison && *only != input)
            return PHI_CHOOSES;
        *only = input;
    }
    if (*only == poison)
        return PHI_ALL_POISON;
    if (!has_poison)
        return PHI_ALL_EQUAL;
    return dominates(flow, *only, LLVMGetInstructionParent(phi)) ? PHI_ONE_VALUE
                                                                 : PHI_NOT_DOMINATED;
}

static bool is_redundant(Verdict verdict)
{
    return verdict != PHI_CHOOSES && verdict != PHI_NOT_DOMINATED;
}

static Narration about(Narration narration, LLVMValueRef phi, LLVMValueRef only)
{
    narration.words[0] = say(phi);
    narration.words[1] = say(only);
    narration.words[2] = say_block(LLVMGetInstructionParent(phi));
    return narration;
}

static void remove_redundant(const Flow *flow, const GPtrArray *phis, GHashTable *left)
{
    g_autoptr(GPtrArray) queue = g_ptr_array_copy((GPtrArray *)phis, NULL, NULL);

    for (guint i = 0; i < queue->len; i++) {
        LLVMValueRef phi = queue->pdata[i];
        LLVMValueRef only;
        Verdict verdict = g_hash_table_contains(left, phi) ? judge(flow, phi, &only) : PHI_CHOOSES;
        if (!is_redundant(verdict))
            continue;

        Narration narration = about(verdicts[verdict], phi, only);
        for (LLVMUseRef use = LLVMGetFirstUse(phi); use; use = LLVMGetNextUse(use))
            g_ptr_array_add(queue, LLVMGetUser(use));
        g_hash_table_remove(left, phi);
        LLVMReplaceAllUsesWith(phi, only);
        LLVMInstructionEraseFromParent(phi);
        narrate(&narration);
    }
}

static void narrate_kept(const Flow *flow, LLVMValueRef phi, bool before_fix)
{
    LLVMValueRef only;
    Verdict verdict = judge(flow, phi, &only);

    if (before_fix ? !is_redundant(verdict) : verdict != PHI_NOT_DOMINATED)
        return;
    Narration narration = about(before_fix ? unfixed : verdicts[verdict], phi, only);
    narration.subjects = &phi;
    narration.n_subjects = 1;
    narrate(&narration);
}

static guint count_phis(const Flow *flow)
{
    guint count = 0;

    for (guint node = 0; node < flow->n_blocks; node++) {
        LLVMValueRef phi = LLVMGetFirstInstruction(flow->blocks[node]);
        for (; LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi))
            count++;
    }
    return count;
}

void simplify_phis(const Flow *flow, const GPtrArray *phis, bool before_fix)
{
    g_autoptr(GHashTable) left = g_hash_table_new(NULL, NULL);

    if (phis->len == 0)
        return;
    for (guint i = 0; i < phis->len; i++)
        g_hash_table_add(left, phis->pdata[i]);

    if (!before_fix)
        remove_redundant(flow, phis, left);

    for (guint i = 0; i < phis->len; i++) {
        if (g_hash_table_contains(left, phis->pdata[i]))
            narrate_kept(flow, phis->pdata[i], before_fix);
    }
    narrate(&(Narration){
        .rule = "count-phis",
        .summary = N_("PHIs left in {0}: {1}"),
        .why = before_fix ? N_("PHIs inserted: {2}. Before the fix, none was ever removed again.")
                          : N_("PHIs inserted: {2}. Removed again: {3}. No rule applies to any "
                               "that remains."),
        .words = {say(LLVMGetBasicBlockParent(flow->blocks[0])), say_number(count_phis(flow)),
                  say_number(phis->len), say_number(phis->len - g_hash_table_size(left))},
    });
}
