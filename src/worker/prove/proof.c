#include "worker/prove/proof.h"

#include "worker/prove/duty.h"
#include "worker/prove/rows.h"
#include "worker/prove/symbolic/memory.h"

enum {
    MOST_SPLITS = 8,
    MOST_DUTIES = 400,
    MOST_PATHS = 16,
    MOST_PAIRS_OF_PATHS = 64,
    MOST_ROWS_IN_WHOLE = 200
};

/* A row's operands may change while its value does not. */
static Answer prove_duty_or_row(Proof *proof, const Duty *duty)
{
    Answer answer = duty_prove(proof, duty);
    const Entry *entry = duty->entry;
    Duty wider = *duty;

    if (answer != ANSWER_FAILS || duty->kind != DUTY_OPERAND || entry->row->op == OP_PHI ||
        entry_effect(entry) == EFFECT_STORE)
        return answer;
    wider.kind = entry_effect(entry) == EFFECT_BARRIER ? DUTY_BRANCH : DUTY_VALUE;
    answer = duty_prove(proof, &wider);
    if (entry_effect(entry) == EFFECT_BARRIER || !row_may_be_undefined(entry->row))
        return answer;
    /* A load may find the same value at another address. */
    for (wider.kind = DUTY_DEFINED; answer == ANSWER_HOLDS && wider.kind <= DUTY_COVERED;
         wider.kind++)
        answer = duty_prove(proof, &wider);
    return answer;
}

/* Returns the duty that fails, or NULL. */
static const Duty *find_failure(Proof *proof, Answer *answer)
{
    const GArray *duties = proof->rewrite.duties;

    g_array_set_size(proof->settled, 0);
    if (proof->chosen)
        g_hash_table_remove_all(proof->chosen);
    for (guint i = 0; i < duties->len; i++) {
        const Duty *duty = &g_array_index(duties, Duty, i);
        *answer = i < MOST_DUTIES || duty->kind == DUTY_OPERAND ? prove_duty_or_row(proof, duty)
                                                                : ANSWER_TOO_HARD;
        if (*answer != ANSWER_HOLDS)
            return duty;
    }
    return NULL;
}

static bool prove(Body *old, Body *new, bool is_whole, bool may_choose, ModelFunc on_model,
                  gpointer data)
{
    g_autoptr(GHashTable) split = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) duties = g_array_new(FALSE, FALSE, sizeof(Duty));
    g_autoptr(GArray) settled = g_array_new(FALSE, FALSE, sizeof(Duty));
    g_autoptr(GPtrArray) lost = g_ptr_array_new();
    Proof proof = {{{old, new}, is_whole, split, duties, lost},
                   may_choose ? chosen : NULL,
                   settled,
                   on_model,
                   data};

    /* A row may also change its value in ways that its users do not see. */
    while (g_hash_table_size(split) <= MOST_SPLITS && rewrite_plan(&proof.rewrite)) {
        Answer answer = ANSWER_HOLDS;
        const Duty *failure = find_failure(&proof, &answer);
        if (!failure)
            return true;
        if (answer == ANSWER_TOO_HARD ||
            (failure->kind != DUTY_OPERAND && failure->kind != DUTY_VALUE) ||
            entry_effect(failure->entry) > EFFECT_LOAD ||
            !g_hash_table_add(split, failure->entry->node))
            break;
    }
    return false;
}

static bool keeps_contract(const Row *old, const Row *new)
{
    return rows_do_alike(old, new) && row_keeps_annotations(old, new) &&
           !((old->flags ^ new->flags) & FLAG_NULL_IS_VALID);
}

bool proof_of_step(Body *old, Body *new, ModelFunc on_model, gpointer data)
{
    return keeps_contract(old->header, new->header) && prove(old, new, false, true, on_model, data);
}

/* ---- Path by path ---- */

/* False if there is a loop, or there are too many. */
static bool list_paths(const Body *body, GArray *path, guint block, GPtrArray *paths)
{
    CfgNodes successors = cfg_graph_successors(body->graph, block);
    Op last = body_block(body, block)->last->row->op;
    bool is_listed = path->len < body->blocks->len && paths->len < MOST_PATHS &&
                     (successors.count == 0 || last == OP_BR || last == OP_SWITCH);

    for (guint i = 0; i < path->len; i++)
        is_listed &= g_array_index(path, guint, i) != block;
    g_array_append_val(path, block);
    if (successors.count == 0)
        g_ptr_array_add(paths, g_array_copy(path));
    for (guint i = 0; is_listed && i < successors.count; i++) {
        bool is_repeated = false;
        for (guint j = 0; j < i; j++)
            is_repeated |= successors.nodes[j] == successors.nodes[i];
        is_listed = is_repeated || list_paths(body, path, successors.nodes[i], paths);
    }
    g_array_set_size(path, path->len - 1);
    return is_listed;
}

/* What such a call does depends on which threads come to it together. */
static bool has_convergent_call(const Body *body)
{
    for (guint i = 0; i < body->entries->len; i++) {
        const Row *row = g_array_index(body->entries, Entry, i).row;
        if (row_is_annotated(row, "convergent") || row_is_annotated(row_callee(row), "convergent"))
            return true;
    }
    return false;
}

bool proof_of_whole(const Body *old, const Body *new, ModelFunc on_model, gpointer data)
{
    static Body old_path;
    static Body new_path;
    g_autoptr(GPtrArray) old_paths = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GPtrArray) new_paths = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GArray) path = g_array_new(FALSE, FALSE, sizeof(guint));

    if (!keeps_contract(old->header, new->header) ||
        MAX(old->entries->len, new->entries->len) > MOST_ROWS_IN_WHOLE ||
        !list_paths(old, path, 0, old_paths) || !list_paths(new, path, 0, new_paths))
        return false;

    guint n_pairs = old_paths->len * new_paths->len;
    if (n_pairs > 1 && has_convergent_call(new))
        return false;
    for (guint i = 0; i < n_pairs && n_pairs <= MOST_PAIRS_OF_PATHS; i++) {
        body_take_path(&old_path, old, old_paths->pdata[i / new_paths->len]);
        body_take_path(&new_path, new, new_paths->pdata[i % new_paths->len]);
        if (!prove(&old_path, &new_path, true, n_pairs == 1, on_model, data))
            return false;
    }
    return n_pairs <= MOST_PAIRS_OF_PATHS;
}

/* ---- One input ---- */

static bool only_computes(const Body *body)
{
    const Block *block = body_block(body, 0);

    for (const Entry *entry = block->first; entry < block->last; entry++) {
        if (!op_is_pure(entry->row->op) || !entry->has_meaning || entry->row->n_annotations)
            return false;
    }
    return block->last->row->op == OP_RET && block->last->row->n_operands == 1 &&
           !body->header->result_promises && !(body->header->flags & FLAG_NORETURN);
}

static Term untainted(Term term)
{
    term.taint = 0;
    return term;
}

bool proof_of_impossible_result(Node *function, const Lane *const *arguments, const Lane *result)
{
    static Body body;
    g_autoptr(GHashTable) opened = g_hash_table_new(NULL, NULL);
    Rewrite rewrite = {{&body, &body}, true};

    body_take(&body, function);

    g_autoptr(Query) query =
        body.is_valid && only_computes(&body) ? query_new(&rewrite, opened, false) : NULL;
    if (!query)
        return false;

    Term is_given = TERM_TRUE;
    for (guint i = 0; i < body.header->n_operands; i++) {
        const Lane *value = query_operand(query, OLD, body.header->operands[i]);
        for (guint j = 0; j < body.header->operands[i]->row->type->n_lanes; j++) {
            if (value[j].object.width || arguments[i][j].bits.taint ||
                row_promises(body.header, (int)i)->n_ranges ||
                row_promises(body.header, (int)i)->nofpclass)
                return false;
            is_given =
                term_and(is_given, term_and(term_eq(value[j].bits, arguments[i][j].bits),
                                            term_eq(value[j].poison, arguments[i][j].poison)));
        }
    }

    const Block *block = body_block(&body, 0);
    Node *returned = block->last->row->operands[0];
    const Lane *value = query_operand(query, OLD, returned);
    for (guint i = 0; i < returned->row->type->n_lanes; i++) {
        if (value[i].object.width)
            return false;

        Term is_possible = lanes_refine(
            &value[i], &(Lane){untainted(result[i].bits), untainted(result[i].poison)}, 1);
        for (const Entry *entry = block->first; entry < block->last; entry++)
            is_possible = term_or(is_possible, query_undefined(query, OLD, entry));
        if (query_prove_for_all(query, term_not(term_and(is_given, is_possible))) == ANSWER_HOLDS)
            return true;
    }
    return false;
}
