#include "worker/prove/duty.h"

#include "worker/prove/access.h"
#include "worker/prove/rows.h"
#include "worker/prove/symbolic/memory.h"
#include "worker/prove/work.h"

enum {
    MOST_LEVELS = 8,
    FIRST_LEVEL_WITH_FACTS = 2,
    MOST_FACTS = 16,
    MOST_COVERS = 32,
    MOST_ROWS_SEARCHED = 300,
    FACT_DEPTH = 4,
};

/* That a row of the old side ran, and for a branch maybe where it went. */
typedef struct {
    const Entry *entry;
    const Node *successor;
} Fact;

typedef struct {
    Proof *proof;
    const Duty *duty;
    GHashTable *opened;
    GHashTable *touched; /* by the latest query */
    GArray *facts;
    Query *query;
    const Lane *guess;
    bool has_used_facts;
} Attempt;

/* ---- Claims ---- */

static Term implies(Term premise, Term conclusion)
{
    return term_or(term_not(premise), conclusion);
}

static Term values_refine(Attempt *attempt, const Lane *old, const Lane *new, const Type *type)
{
    attempt->guess = new;
    if (query_state(attempt->query)->is_stuck || type->kind == TYPE_VOID)
        return TERM_FALSE;
    return lanes_refine(old, new, type->n_lanes);
}

static Term claim_operand(Attempt *attempt)
{
    Node *const *operands = attempt->duty->operands;
    const Lane *new = query_operand(attempt->query, NEW, operands[NEW]);

    return values_refine(attempt, query_operand(attempt->query, OLD, operands[OLD]), new,
                         operands[NEW]->row->type);
}

static Term claim_value(Attempt *attempt)
{
    const Entry *entry = attempt->duty->entry;
    const Lane *new = query_compute(attempt->query, NEW, entry);

    return entry->row->type->kind == TYPE_VOID
               ? TERM_TRUE
               : values_refine(attempt, query_compute(attempt->query, OLD, entry->twin), new,
                               entry->row->type);
}

static const Promises *promises_of(const Attempt *attempt, Side side, int place)
{
    const Entry *entry = side == NEW ? attempt->duty->entry : attempt->duty->entry->twin;

    return entry->row->op == OP_RET
               ? row_promises(attempt->proof->rewrite.bodies[side]->header, PLACE_RESULT)
               : row_promises(entry->row, place);
}

static bool wants_definite(const Promises *promises)
{
    return promises->noundef || promises->dereferenceable || promises->dereferenceable_or_null;
}

/* Adds to `excuse` when the old side is undefined. */
static Term claim_place(Attempt *attempt, int place, Term *excuse)
{
    Query *query = attempt->query;
    const Entry *entries[] = {attempt->duty->entry->twin, attempt->duty->entry};
    const Promises *promises[] = {promises_of(attempt, OLD, place),
                                  promises_of(attempt, NEW, place)};
    const Promises *callees = row_promises(row_callee(entries[OLD]->row), place);
    Node *operands[2] = {0};

    for (Side side = OLD; place >= 0 && side <= NEW; side++)
        operands[side] = entries[side]->row->operands[place];
    if ((place < 0 || rewrite_has_twins(&attempt->proof->rewrite, operands[OLD], operands[NEW])) &&
        promises_no_more(promises[OLD], promises[NEW]))
        return TERM_TRUE;

    const Type *type = place < 0 ? entries[NEW]->row->type : operands[NEW]->row->type;
    Lane *new = place < 0 ? query_unknown(query, type) : query_operand(query, NEW, operands[NEW]);
    g_autofree Lane *result = g_memdup2(new, type->n_lanes * sizeof *new);
    Term undefined =
        query_apply_promises(query, NEW, place < 0 ? NULL : entries[NEW], promises[NEW], type, new);
    if (wants_definite(promises[NEW]) && !wants_definite(promises[OLD]) && !wants_definite(callees))
        undefined =
            term_or(undefined, place < 0 ? TERM_TRUE : query_varies(query, NEW, operands[NEW]));

    /* The result comes too late to excuse anything else. */
    Lane *old = place < 0 ? result : query_operand(query, OLD, operands[OLD]);
    const Entry *at = place < 0 ? NULL : entries[OLD];
    Term own_excuse = query_apply_promises(query, OLD, at, promises[OLD], type, old);
    own_excuse = term_or(own_excuse, query_apply_promises(query, OLD, at, callees, type, old));
    if (place >= 0)
        *excuse = term_or(*excuse, own_excuse);
    return term_or(own_excuse,
                   term_and(term_not(undefined), values_refine(attempt, old, new, type)));
}

static Term claim_call(Attempt *attempt)
{
    const Row *row = attempt->duty->entry->row;
    Term excuse = TERM_FALSE;
    Term all = TERM_TRUE;

    for (int place = row->op == OP_RET ? 0 : PLACE_RESULT; place < (int)row->n_operands; place++)
        all = term_and(all, claim_place(attempt, place, &excuse));
    return term_or(excuse, all);
}

static Term claim_branch(Attempt *attempt)
{
    Query *query = attempt->query;
    const Entry *new = attempt->duty->entry;
    Term all = term_not(query_undefined(query, NEW, new));

    all = term_or(all, query_undefined(query, OLD, new->twin));
    for (guint i = 0; i < new->row->n_blocks; i++) {
        query_begin_use(query);
        Term goes = query_goes_to(query, NEW, new, new->row->blocks[i]);
        all =
            term_and(all, implies(goes, query_goes_to(query, OLD, new->twin, new->row->blocks[i])));
    }
    return all;
}

/* Whether the address is in an alloca that the stretch stores to. */
static Term is_stored_locally(Attempt *attempt, Side side, const Entry *end, Term address)
{
    const Body *body = attempt->proof->rewrite.bodies[side];
    Term is_local = TERM_FALSE;

    for (const Entry *entry = body_block(body, end->block)->first; entry < end; entry++) {
        Node *root = entry->row->op == OP_STORE && entry->limit == end->limit && !entry->is_ignored
                         ? pointer_root(body, entry->row->operands[1])
                         : NULL;
        if (!root || root->row->op != OP_ALLOCA || root->row->type->width != address.width)
            continue;

        Extent extent = object_extent(query_operand(attempt->query, side, root), false);
        is_local = term_or(is_local, extent_holds(&extent, address, 1));
    }
    return is_local;
}

static Term claim_memory(Attempt *attempt)
{
    const Entry *end = attempt->duty->entry;
    const Type *pointer =
        type_of(LLVMPointerTypeInContext(LLVMGetTypeContext(end->row->type->llvm), 0));
    Term address = solver_variable(pointer->width);
    Lane new = query_byte(attempt->query, NEW, end, address);
    Lane old = query_byte(attempt->query, OLD, end->twin, address);
    Term claim = lanes_refine(&old, &new, 1);

    if (end->row->op == OP_RET)
        claim = term_or(claim, is_stored_locally(attempt, OLD, end->twin, address));
    return claim;
}

static Term claim_cover(Attempt *attempt)
{
    const Row *row = attempt->duty->entry->row;
    g_autoptr(GPtrArray) covers =
        access_list_covers(&attempt->proof->rewrite, attempt->duty->entry);
    const Lane *new = query_operand(attempt->query, NEW, access_pointer(row));
    Term offset = solver_variable(new->bits.width);
    Term address = term_add(new->bits, offset);
    Term claim = term_not(term_ult(offset, term_number(offset.width, access_size(row))));

    for (guint i = 0; i < MIN(covers->len, MOST_COVERS); i++) {
        const Row *cover = ((Entry *)covers->pdata[i])->row;
        const Lane *old = query_operand(attempt->query, OLD, access_pointer(cover));
        Term holds =
            term_ult(term_sub(address, old->bits), term_number(offset.width, access_size(cover)));
        claim = term_or(claim,
                        term_or(old->poison, term_and(holds, term_eq(old->object, new->object))));
    }
    return claim;
}

static Term claim_arguments(Attempt *attempt)
{
    Body *const *bodies = attempt->proof->rewrite.bodies;
    const Row *header = bodies[NEW]->header;
    Term undefined = TERM_FALSE;

    for (int i = 0; i < (int)header->n_operands; i++) {
        Node *argument = header->operands[i];
        const Promises *promises = row_promises(header, i);
        if (promises_no_more(row_promises(bodies[OLD]->header, i), promises))
            continue;
        Lane *value = query_operand(attempt->query, NEW, argument);
        undefined = term_or(undefined, query_apply_promises(attempt->query, NEW, NULL, promises,
                                                            argument->row->type, value));
        if (wants_definite(promises))
            undefined = term_or(undefined, query_varies(attempt->query, NEW, argument));
    }
    return term_not(undefined);
}

static Term make_claim(Attempt *attempt)
{
    switch (attempt->duty->kind) {
    case DUTY_OPERAND:
        return claim_operand(attempt);
    case DUTY_VALUE:
        return claim_value(attempt);
    case DUTY_DEFINED:
        return term_not(query_undefined(attempt->query, NEW, attempt->duty->entry));
    case DUTY_COVERED:
        return claim_cover(attempt);
    case DUTY_CALL:
        return claim_call(attempt);
    case DUTY_BRANCH:
        return claim_branch(attempt);
    case DUTY_MEMORY:
        return claim_memory(attempt);
    case DUTY_ARGUMENTS:
        return claim_arguments(attempt);
    default:
        return TERM_FALSE;
    }
}

/* ---- Facts ---- */

/* Such a claim is made of one address that stands for all. */
static bool is_about_bytes(const Duty *duty)
{
    return duty->kind == DUTY_MEMORY || duty->kind == DUTY_COVERED;
}

static bool is_about_values(const Duty *duty)
{
    return duty->kind == DUTY_OPERAND || duty->kind == DUTY_VALUE || is_about_bytes(duty);
}

/* Whether the value follows from something that was touched. Opens the rows on the way. */
static bool bears_on_claim(Attempt *attempt, Node *node, guint depth)
{
    const Entry *entry = body_find(attempt->proof->rewrite.bodies[OLD], node);
    bool bears = false;

    if (g_hash_table_contains(attempt->touched, node))
        return true;
    if (!entry || depth == 0 || !op_is_pure(entry->row->op))
        return false;
    for (guint i = 0; i < entry->row->n_operands; i++)
        bears |= bears_on_claim(attempt, entry->row->operands[i], depth - 1);
    if (bears)
        g_hash_table_add(attempt->opened, node);
    return bears;
}

static void consider_fact(Attempt *attempt, const Entry *entry, const Node *successor)
{
    const Row *row = entry->row;
    bool divides = row->op >= OP_UDIV && row->op <= OP_SREM;
    bool accesses = row->op == OP_LOAD || row->op == OP_STORE;

    if (attempt->facts->len < MOST_FACTS && entry->has_meaning && row->n_operands &&
        (successor || divides || row->op == OP_ASSUME ||
         (accesses &&
          (!is_about_values(attempt->duty) ||
           g_hash_table_contains(attempt->touched, row->operands[row->n_operands - 1])))) &&
        bears_on_claim(attempt, row->operands[divides || row->op == OP_STORE],
                       accesses ? 1 : FACT_DEPTH))
        g_array_append_val(attempt->facts, ((Fact){entry, successor}));
}

static void gather_facts(Attempt *attempt)
{
    const Body *body = attempt->proof->rewrite.bodies[OLD];
    const Entry *entry = attempt->duty->limit;

    g_array_set_size(attempt->facts, 0);
    if (attempt->duty->successor != CFG_NONE)
        consider_fact(attempt, entry, body_block(body, attempt->duty->successor)->node);
    for (guint n_rows = 0; n_rows < MOST_ROWS_SEARCHED; n_rows++) {
        const Block *block = body_block(body, entry->block);
        guint above = cfg_dominators_parent(body->dominators, entry->block);
        if (entry > block->first) {
            consider_fact(attempt, --entry, NULL);
            continue;
        }
        if (above == CFG_NONE)
            return;

        /* Other ways in are no matter if they come from below. */
        CfgNodes predecessors = cfg_graph_predecessors(body->graph, entry->block);
        bool has_one_way_in = true;
        for (guint i = 0; i < predecessors.count; i++)
            has_one_way_in &= predecessors.nodes[i] == above ||
                              !body_reaches(body, predecessors.nodes[i]) ||
                              cfg_dominates(body->dominators, entry->block, predecessors.nodes[i]);
        entry = body_block(body, above)->last;
        if (has_one_way_in)
            consider_fact(attempt, entry, block->node);
    }
}

static Term row_excuses(Attempt *attempt, const Entry *entry)
{
    return is_about_values(attempt->duty) ? term_not(query_was_defined(attempt->query, entry))
                                          : query_undefined(attempt->query, OLD, entry);
}

/* Whether the run leaves a side's path before the duty's stretch has ended. */
static Term leaves_path(Attempt *attempt, Side side, const Entry *end)
{
    Term leaves = TERM_FALSE;

    for (const Entry *entry = body_block(attempt->proof->rewrite.bodies[side], 0)->first;
         entry < end; entry++) {
        if (entry->neighbour && entry->row->op != OP_PHI)
            leaves = term_or(
                leaves, term_not(query_went_to(attempt->query, side, entry, entry->neighbour)));
    }
    return leaves;
}

/* When the claim need not hold: the old side is undefined by then, or does not come this way. */
static Term make_excuse(Attempt *attempt, guint level)
{
    const Rewrite *rewrite = &attempt->proof->rewrite;
    const Duty *duty = attempt->duty;
    Term excuse = TERM_FALSE;

    if (level < FIRST_LEVEL_WITH_FACTS && is_about_values(duty) && !rewrite->is_whole)
        return excuse;
    attempt->has_used_facts = true;
    if (rewrite->is_whole)
        excuse = term_or(
            leaves_path(attempt, OLD, duty->limit),
            leaves_path(attempt, NEW, duty->entry->limit ? duty->entry->limit->twin : duty->entry));
    excuse = term_or(excuse, row_excuses(attempt, duty->limit));
    for (guint i = 0, n_used = 0; i < rewrite->lost->len && n_used < MOST_FACTS; i++) {
        const Entry *entry = rewrite->lost->pdata[i];
        if (row_may_be_undefined(entry->row) &&
            body_precedes(rewrite->bodies[OLD], entry, duty->limit)) {
            excuse = term_or(excuse, row_excuses(attempt, entry));
            n_used++;
        }
    }
    for (guint i = 0; i < attempt->facts->len; i++) {
        const Fact *fact = &g_array_index(attempt->facts, Fact, i);
        excuse = term_or(
            excuse, fact->successor
                        ? term_not(query_went_to(attempt->query, OLD, fact->entry, fact->successor))
                        : row_excuses(attempt, fact->entry));
    }
    return excuse;
}

/* ---- Levels ---- */

/* A claim about a pointer and its base needs the offset, and is slow to fail without it. */
static bool open_offsets(Attempt *attempt, GHashTable *touched)
{
    GHashTableIter nodes;
    gpointer node = NULL;
    bool has_opened = false;

    for (g_hash_table_iter_init(&nodes, touched); g_hash_table_iter_next(&nodes, &node, NULL);) {
        const Entry *entry = body_find(attempt->proof->rewrite.bodies[OLD], node);
        if (entry && entry->twin && entry->row->op == OP_GEP &&
            g_hash_table_contains(touched, entry->row->operands[0]))
            has_opened |= g_hash_table_add(attempt->opened, node);
    }
    return has_opened;
}

static Answer ask(Attempt *attempt, guint level, bool minds_undef)
{
    Proof *proof = attempt->proof;
    g_autoptr(Query) query = attempt->query =
        query_new(&proof->rewrite, attempt->opened, minds_undef);

    if (!query || work_done >= work_deadline)
        return ANSWER_TOO_HARD;

    const QueryState *state = query_state(query);
    attempt->guess = NULL;
    Term claim = make_claim(attempt);
    if (level == 0 && open_offsets(attempt, state->touched)) {
        g_clear_pointer(&query, query_free);
        return ask(attempt, level, minds_undef);
    }
    /* What freeze gives is the same at each use, so what replaces it must be. */
    if (state->opens_freeze)
        claim = term_and(claim, make_claim(attempt));
    g_clear_pointer(&attempt->touched, g_hash_table_unref);
    attempt->touched = g_hash_table_ref(state->touched);
    claim = term_or(claim, make_excuse(attempt, level));

    /* A choice must not depend on the address. */
    const Entry *subject = attempt->duty->kind == DUTY_OPERAND ? NULL : attempt->duty->entry->twin;
    Answer answer = is_about_bytes(attempt->duty)
                        ? query_prove_for_all(query, implies(state->axioms, claim))
                        : query_prove(query, claim, attempt->guess, subject, proof->chosen);
    if (answer == ANSWER_FAILS && !minds_undef)
        query_read_model(query, proof->on_model, proof->data);
    if (answer != ANSWER_HOLDS || minds_undef || !state->has_repeated_use)
        return answer;
    g_clear_pointer(&query, query_free);
    return ask(attempt, level, true);
}

static bool is_settled(const Proof *proof, const Duty *duty)
{
    for (guint i = 0; duty->kind == DUTY_OPERAND && i < proof->settled->len; i++) {
        if (!memcmp(g_array_index(proof->settled, Duty, i).operands, duty->operands,
                    sizeof duty->operands))
            return true;
    }
    return false;
}

/* Returns whether there is more to see. */
static bool widen(Attempt *attempt, guint level)
{
    const Rewrite *rewrite = &attempt->proof->rewrite;
    guint n_facts = attempt->facts->len;
    GHashTableIter nodes;
    gpointer node = NULL;
    bool is_wider = false;

    for (g_hash_table_iter_init(&nodes, attempt->touched);
         g_hash_table_iter_next(&nodes, &node, NULL);) {
        const Entry *entry = body_find(rewrite->bodies[OLD], node);
        is_wider |= g_hash_table_add(attempt->opened, node) && entry && entry->twin &&
                    entry_effect(entry) != EFFECT_BARRIER;
    }
    if (level < FIRST_LEVEL_WITH_FACTS || rewrite->is_whole)
        return is_wider;
    gather_facts(attempt);
    return is_wider || attempt->facts->len != n_facts || !attempt->has_used_facts;
}

Answer duty_prove(Proof *proof, const Duty *duty)
{
    g_autoptr(GHashTable) opened = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) facts = g_array_new(FALSE, FALSE, sizeof(Fact));
    Attempt attempt = {proof, duty, opened, .facts = facts};

    if (is_settled(proof, duty) ||
        (duty->kind == DUTY_COVERED && !access_needs_cover(&proof->rewrite, duty->entry)))
        return ANSWER_HOLDS;

    guint n_levels =
        is_about_bytes(duty) || duty->kind == DUTY_DEAD ? FIRST_LEVEL_WITH_FACTS + 1 : MOST_LEVELS;
    Answer answer = ask(&attempt, 0, false);
    for (guint level = 1; answer == ANSWER_FAILS && level < n_levels; level++) {
        if (widen(&attempt, level))
            answer = ask(&attempt, level, false);
        else if (level >= FIRST_LEVEL_WITH_FACTS)
            break;
    }
    if (answer == ANSWER_HOLDS && duty->kind == DUTY_OPERAND && !attempt.has_used_facts)
        g_array_append_val(proof->settled, *duty);
    g_clear_pointer(&attempt.touched, g_hash_table_unref);
    return answer;
}
