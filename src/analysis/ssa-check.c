/* The rules of SSA form, checked on replayed rows. LLVM's verifier only judges the end of a pass;
 * this can judge any step, and names the row. */
#include "analysis/mention.h"
#include "ir/cfg.h"
#include "trace/words.h"

/* For one PHI and one block. */
typedef struct {
    guint n_edges;
    guint n_inputs;
} Count;

typedef struct {
    const PhistepState *state;
    const IrCfg *cfg;
    guint block;        /* the node that is being checked */
    GHashTable *passed; /* the nodes of the instructions checked so far */
    Count *counts;      /* by node */
    GArray *violations;
} Checker;

/* In `format`, {0} is the row and {1} is `other`. */
static void report(Checker *checker, PhistepSsaRule rule, const PhistepNode *node,
                   const char *format, const char *other)
{
    g_autofree char *mention = row_dup_mention(node->row, node->parent->row);
    PhistepPhrase phrase = {format, (const char *[]){mention, other, NULL}};
    PhistepViolation violation = {rule, node->row->id, phistep_phrase_dup_text(&phrase)};

    violation.message[0] = g_ascii_toupper(violation.message[0]);
    g_array_append_val(checker->violations, violation);
}

static void report_operand(Checker *checker, PhistepSsaRule rule, const PhistepNode *node,
                           const char *format, const IrOperand *operand)
{
    g_autofree char *name = g_strndup(operand->text, operand->length);
    report(checker, rule, node, format, name);
}

static void check_order(Checker *checker, const PhistepNode *block)
{
    const PhistepNode *last_phi = NULL;
    const PhistepNode *last = NULL;

    for (const PhistepNode *node = block->first_child; node; node = node->next) {
        last_phi = node->row->flags & PHISTEP_ROW_PHI ? node : last_phi;
        last = node;
    }
    for (const PhistepNode *node = block->first_child; node; node = node->next) {
        guint flags = node->row->flags;
        if (last_phi && !(flags & PHISTEP_ROW_PHI)) {
            g_autofree char *phi = row_dup_mention(last_phi->row, NULL);
            report(checker, PHISTEP_SSA_PHIS_FIRST, node,
                   N_("{0} stands above the PHI {1}. PHIs must be grouped at the top of their "
                      "block, with nothing between them."),
                   phi);
        }
        if (node->next && node->next->row->flags & PHISTEP_ROW_EH_PAD && !(flags & PHISTEP_ROW_PHI))
            report(checker, PHISTEP_SSA_PAD_FIRST, node,
                   N_("{0} stands above an exception pad, which must come first after the PHIs."),
                   NULL);
        if (node->next && flags & PHISTEP_ROW_TERMINATOR)
            report(checker, PHISTEP_SSA_TERMINATOR, node->next,
                   N_("{0} stands below a terminator, which must come last in its block."), NULL);
        last_phi = node == last_phi ? NULL : last_phi;
    }
    if (!last || !(last->row->flags & PHISTEP_ROW_TERMINATOR))
        report(checker, PHISTEP_SSA_TERMINATOR, last ?: block,
               N_("{1} does not end with a terminator, as every block must."), block->row->text);
}

/* Of two terminators only one will stay, so parallel edges from such a block cannot be counted. */
static gboolean has_two_terminators(const Checker *checker, guint block)
{
    const PhistepNode *node = checker->cfg->blocks->pdata[block];
    guint count = 0;

    for (node = node->first_child; node; node = node->next)
        count += (node->row->flags & PHISTEP_ROW_TERMINATOR) != 0;
    return count > 1;
}

static void check_phi_inputs(Checker *checker, const PhistepNode *phi)
{
    CfgNodes sources = cfg_graph_predecessors(checker->cfg->graph, checker->block);
    const PhistepRow *missing = NULL;
    IrOperand extra = {0};

    for (guint i = 0; i < sources.count; i++)
        checker->counts[sources.nodes[i]].n_edges += sources.nodes[i] != 0;
    for (IrOperand operand = {phi->row}; ir_next_operand(&operand);) {
        if (operand.role != IR_ROLE_INCOMING)
            continue;
        Count *count = &checker->counts[ir_cfg_find_block(checker->cfg, operand.id)];
        if (count->n_inputs < count->n_edges)
            count->n_inputs++;
        else if (!extra.text)
            extra = operand;
    }
    for (guint i = 0; i < sources.count; i++) {
        Count *count = &checker->counts[sources.nodes[i]];
        if (!missing && count->n_inputs < count->n_edges &&
            (count->n_inputs == 0 || !has_two_terminators(checker, sources.nodes[i])))
            missing = ir_cfg_get_label(checker->cfg, sources.nodes[i]);
        *count = (Count){0};
    }
    if (missing)
        report(checker, PHISTEP_SSA_PHI_INPUTS, phi,
               N_("{0} has no input for the edge from {1}. A PHI needs one input for each edge "
                  "into its block."),
               missing->text);
    else if (extra.text)
        report_operand(
            checker, PHISTEP_SSA_PHI_INPUTS, phi,
            N_("{0} has an input from {1} without such an edge. A PHI needs one input for "
               "each edge into its block."),
            &extra);
}

/* An invoke's result exists only on the edge to its first successor. Whether every path to a use in
 * block `used_in` takes that edge. */
static gboolean follows_normal_edge(const Checker *checker, const PhistepNode *invoke,
                                    const IrOperand *use, guint used_in)
{
    const IrCfg *cfg = checker->cfg;
    IrOperand successor = {invoke->row};
    guint source = ir_cfg_find_block(cfg, invoke->parent->row->id);
    guint target = ir_next_successor(&successor) ? ir_cfg_find_block(cfg, successor.id) : 0;
    CfgNodes entering = cfg_graph_predecessors(cfg->graph, target);

    if ((use->row->flags & PHISTEP_ROW_PHI) && used_in == source && checker->block == target)
        return TRUE;
    for (guint i = 0; i < entering.count; i++) {
        guint from = entering.nodes[i];
        if (from != source && cfg_dominators_contain(cfg->dominators, from) &&
            !cfg_dominates(cfg->dominators, target, from))
            return FALSE;
    }
    return target && cfg_dominates(cfg->dominators, target, used_in);
}

/* A PHI uses its input at the end of the incoming block. */
static gboolean dominates_use(const Checker *checker, const PhistepNode *definition,
                              const IrOperand *use)
{
    const IrCfg *cfg = checker->cfg;
    gboolean is_phi = use->row->flags & PHISTEP_ROW_PHI;
    guint defined_in = ir_cfg_find_block(cfg, definition->parent->row->id);
    guint used_in = is_phi ? ir_cfg_find_block(cfg, ir_get_incoming_block(*use)) : checker->block;

    if (!used_in || !cfg_dominators_contain(cfg->dominators, used_in))
        return TRUE;
    if (definition->row->flags & PHISTEP_ROW_INVOKE)
        return follows_normal_edge(checker, definition, use, used_in);
    if (defined_in == used_in)
        return is_phi || g_hash_table_contains(checker->passed, definition);
    return cfg_dominates(cfg->dominators, defined_in, used_in);
}

static void check_operand(Checker *checker, const PhistepNode *user, const IrOperand *operand)
{
    const PhistepNode *function = checker->cfg->blocks->pdata[0];
    const PhistepNode *used = phistep_state_lookup(checker->state, operand->id);
    const PhistepNode *block = used && operand->role == IR_ROLE_USE ? used->parent : used;

    if (!block || block->parent != function) {
        if (!ir_defines(function->row, operand->id))
            report_operand(checker, PHISTEP_SSA_DEFINED, user,
                           N_("{0} uses {1}, which is not in this function."), operand);
    } else if (operand->role == IR_ROLE_USE && !dominates_use(checker, used, operand)) {
        report_operand(checker, PHISTEP_SSA_DOMINANCE, user,
                       N_("{0} uses {1}, but can be reached without passing its definition. A "
                          "definition must dominate its uses."),
                       operand);
    } else if (used == function->first_child) {
        report_operand(checker, PHISTEP_SSA_ENTRY_NO_EDGE, user,
                       N_("{0} leads to {1}. Nothing may branch to the entry block."), operand);
    }
}

static void check_block(Checker *checker, const PhistepNode *block)
{
    check_order(checker, block);
    for (const PhistepNode *user = block->first_child; user; user = user->next) {
        if (user->row->flags & PHISTEP_ROW_PHI)
            check_phi_inputs(checker, user);
        for (IrOperand operand = {user->row}; ir_next_operand(&operand);) {
            if (operand.role == IR_ROLE_USE || operand.role == IR_ROLE_SUCCESSOR)
                check_operand(checker, user, &operand);
        }
        g_hash_table_add(checker->passed, (gpointer)user);
    }
}

static void clear_violation(gpointer violation)
{
    g_free(((PhistepViolation *)violation)->message);
}

GArray *phistep_state_check(const PhistepState *state, PhistepId function)
{
    GArray *violations = g_array_new(FALSE, FALSE, sizeof(PhistepViolation));
    const PhistepNode *node = phistep_state_lookup(state, function);

    g_array_set_clear_func(violations, clear_violation);
    if (!node || node->row->level != PHISTEP_LEVEL_FUNCTION || !ir_is_ssa(node->row))
        return violations;

    g_autoptr(IrCfg) cfg = ir_cfg_new(node, NULL);
    g_autoptr(GHashTable) passed = g_hash_table_new(NULL, NULL);
    g_autofree Count *counts = g_new0(Count, cfg->blocks->len);
    Checker checker = {state, cfg, 1, passed, counts, violations};
    for (; checker.block < cfg->blocks->len; checker.block++)
        check_block(&checker, cfg->blocks->pdata[checker.block]);
    return violations;
}
