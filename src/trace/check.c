/* The rules of SSA form, checked on replayed rows. LLVM's verifier only judges the end of a pass;
 * this can judge any step, and names the row. */
#include "cfg/dominators.h"
#include "trace/words.h"

typedef struct {
    const PhistepState *state;
    const PhistepNode *function;
    GPtrArray *blocks;
    GHashTable *positions; /* a block's node number, an instruction's place in its block */
    CfgGraph *graph;
    CfgDominators *dominators;
    int *balance; /* by block, for one PHI: edges from it, less inputs for it */
    GArray *violations;
} Checker;

static guint position_of(const Checker *checker, const PhistepNode *node)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(checker->positions, node));
}

/* NULL unless it is in this function, at this level. */
static const PhistepNode *resolve(const Checker *checker, const PhistepRef *ref, PhistepLevel level)
{
    const PhistepNode *node = phistep_state_lookup(checker->state, ref->id);
    gboolean is_here = node && g_hash_table_contains(checker->positions, node);

    return is_here && node->row->level == level ? node : NULL;
}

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

static void report_ref(Checker *checker, PhistepSsaRule rule, const PhistepNode *node,
                       const char *format, const PhistepRef *ref)
{
    g_autofree char *name = g_strndup(node->row->text + ref->start, ref->length);
    report(checker, rule, node, format, name);
}

static const PhistepNode *last_child(const PhistepNode *block)
{
    const PhistepNode *node = block->first_child;

    while (node && node->next)
        node = node->next;
    return node;
}

static void build_graph(Checker *checker)
{
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(CfgEdge));

    for (PhistepNode *block = checker->function->first_child; block; block = block->next) {
        guint place = 0;
        g_hash_table_insert(checker->positions, block, GUINT_TO_POINTER(checker->blocks->len));
        g_ptr_array_add(checker->blocks, block);
        for (PhistepNode *node = block->first_child; node; node = node->next)
            g_hash_table_insert(checker->positions, node, GUINT_TO_POINTER(place++));
    }
    for (guint from = 0; from < checker->blocks->len; from++) {
        const PhistepNode *last = last_child(checker->blocks->pdata[from]);
        if (!last || !(last->row->flags & PHISTEP_ROW_TERMINATOR))
            continue;
        for (guint i = 0; i < last->row->n_refs; i++) {
            const PhistepRef *ref = &last->row->refs[i];
            const PhistepNode *to = resolve(checker, ref, PHISTEP_LEVEL_BLOCK);
            if (!to || ref->kind != PHISTEP_REF_BLOCK)
                continue;
            g_array_append_vals(edges, &(CfgEdge){from, position_of(checker, to)}, 1);
            if (!to->previous)
                report(checker, PHISTEP_SSA_ENTRY_NO_EDGE, last,
                       N_("{0} leads to {1}. Nothing may branch to the entry block."),
                       to->row->text);
        }
    }
    checker->graph = cfg_graph_new(checker->blocks->len, (CfgEdge *)edges->data, edges->len);
    checker->dominators = cfg_dominators_new(checker->graph);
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

static void check_phi_inputs(Checker *checker, const PhistepNode *phi)
{
    CfgNodes edges = cfg_graph_predecessors(checker->graph, position_of(checker, phi->parent));
    const PhistepRef *extra = NULL;
    const PhistepNode *missing = NULL;

    for (guint i = 0; i < edges.count; i++)
        checker->balance[edges.nodes[i]]++;
    for (const PhistepRef *ref = phi->row->refs; ref < phi->row->refs + phi->row->n_refs; ref++) {
        const PhistepNode *from = resolve(checker, ref, PHISTEP_LEVEL_BLOCK);
        if (ref->kind != PHISTEP_REF_BLOCK)
            continue;
        if (from && checker->balance[position_of(checker, from)] > 0)
            checker->balance[position_of(checker, from)]--;
        else
            extra = extra ?: ref;
    }
    for (guint i = 0; i < edges.count; i++) {
        if (checker->balance[edges.nodes[i]] > 0 && !missing)
            missing = checker->blocks->pdata[edges.nodes[i]];
        checker->balance[edges.nodes[i]] = 0;
    }
    if (missing)
        report(checker, PHISTEP_SSA_PHI_INPUTS, phi,
               N_("{0} has no input for the edge from {1}. A PHI needs one input for each edge "
                  "into its block."),
               missing->row->text);
    else if (extra)
        report_ref(checker, PHISTEP_SSA_PHI_INPUTS, phi,
                   N_("{0} has an input from {1} without such an edge. A PHI needs one input for "
                      "each edge into its block."),
                   extra);
}

/* Whether every path to `block` takes the invoke's normal edge. */
static gboolean follows_normal_edge(const Checker *checker, guint invoke_block, guint block)
{
    CfgNodes successors = cfg_graph_successors(checker->graph, invoke_block);

    if (successors.count == 0 || !cfg_dominates(checker->dominators, successors.nodes[0], block))
        return FALSE;
    CfgNodes entering = cfg_graph_predecessors(checker->graph, successors.nodes[0]);
    for (guint i = 0; i < entering.count; i++) {
        guint from = entering.nodes[i];
        if (from != invoke_block && cfg_dominators_contain(checker->dominators, from) &&
            !cfg_dominates(checker->dominators, successors.nodes[0], from))
            return FALSE;
    }
    return TRUE;
}

/* A PHI uses its input at the end of the block that the next ref names. */
static gboolean dominates_use(const Checker *checker, const PhistepNode *definition,
                              const PhistepNode *user, const PhistepRef *ref)
{
    gboolean is_phi = user->row->flags & PHISTEP_ROW_PHI;
    const PhistepNode *block = user->parent;

    if (is_phi && ref + 1 < user->row->refs + user->row->n_refs)
        block = resolve(checker, ref + 1, PHISTEP_LEVEL_BLOCK);
    if (!block || !cfg_dominators_contain(checker->dominators, position_of(checker, block)))
        return TRUE;

    guint defined_in = position_of(checker, definition->parent);
    guint used_in = position_of(checker, block);
    if (definition->row->flags & PHISTEP_ROW_INVOKE) {
        CfgNodes successors = cfg_graph_successors(checker->graph, defined_in);
        if (is_phi && defined_in == used_in && successors.count > 0 &&
            successors.nodes[0] == position_of(checker, user->parent))
            return TRUE;
        return follows_normal_edge(checker, defined_in, used_in);
    }
    if (defined_in == used_in)
        return is_phi || position_of(checker, definition) < position_of(checker, user);
    return cfg_dominates(checker->dominators, defined_in, used_in);
}

static gboolean is_argument(const Checker *checker, PhistepId id)
{
    for (guint i = 0; i < checker->function->row->n_refs; i++) {
        if (checker->function->row->refs[i].id == id)
            return TRUE;
    }
    return FALSE;
}

static void check_uses(Checker *checker, const PhistepNode *user)
{
    const PhistepRow *row = user->row;

    for (const PhistepRef *ref = row->refs; ref < row->refs + row->n_refs; ref++) {
        gboolean is_value = ref->kind == PHISTEP_REF_VALUE;
        if (!is_value && (ref->kind != PHISTEP_REF_BLOCK || row->flags & PHISTEP_ROW_PHI))
            continue;
        const PhistepNode *used =
            resolve(checker, ref, is_value ? PHISTEP_LEVEL_INSTRUCTION : PHISTEP_LEVEL_BLOCK);
        if (!used && !is_argument(checker, ref->id))
            report_ref(checker, PHISTEP_SSA_DEFINED, user,
                       N_("{0} uses {1}, which is not in this function."), ref);
        else if (used && is_value && !dominates_use(checker, used, user, ref))
            report_ref(checker, PHISTEP_SSA_DOMINANCE, user,
                       N_("{0} uses {1}, but can be reached without passing its definition. A "
                          "definition must dominate its uses."),
                       ref);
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
    if (!node || node->row->level != PHISTEP_LEVEL_FUNCTION)
        return violations;

    g_autoptr(GPtrArray) blocks = g_ptr_array_new();
    g_autoptr(GHashTable) positions = g_hash_table_new(NULL, NULL);
    Checker checker = {state, node, blocks, positions, .violations = violations};
    build_graph(&checker);
    checker.balance = g_new0(int, blocks->len);
    for (const PhistepNode *block = node->first_child; block; block = block->next) {
        check_order(&checker, block);
        for (const PhistepNode *user = block->first_child; user; user = user->next) {
            if (user->row->flags & PHISTEP_ROW_PHI)
                check_phi_inputs(&checker, user);
            check_uses(&checker, user);
        }
    }
    g_free(checker.balance);
    cfg_dominators_free(checker.dominators);
    cfg_graph_free(checker.graph);
    return violations;
}
