#include "worker/prove/symbolic/values.h"

#include "worker/prove/rows.h"
#include "worker/prove/symbolic/memory.h"

enum {
    MOST_EVALUATIONS = 1500,
    MOST_SCOPES_DEEP = 2,
    MOST_PHI_INPUTS = 16,
    MOST_STORES = 24,
    MOST_ROWS_BACK = 400,
    MOST_BYTES = 512,
};

/* ---- Memory ---- */

/* Steps to the row that ran before; NULL where paths join. */
static const Entry *step_back(const Body *body, const Entry *entry)
{
    if (entry > body_block(body, entry->block)->first)
        return entry - 1;

    guint block = body_only_predecessor(body, entry->block);
    return block == CFG_NONE ? NULL : body_block(body, block)->last;
}

typedef struct {
    const Entry *stores[MOST_STORES]; /* the latest first */
    guint n_stores;
    Memo *start; /* a state of memory that both sides have */
} History;

static bool is_opened(const Query *query, const Entry *entry)
{
    return !entry->twin || g_hash_table_contains(query->opened, entry->node) ||
           g_hash_table_contains(query->opened, entry->twin->node);
}

/* Looks back from a row for what may have written to `pointer`, which may be NULL. For KEY_LIVES,
 * looks only for what may have freed an object. */
static History look_back(const Frame *frame, KeyKind kind, Node *pointer)
{
    Query *query = frame->query;
    const Body *body = body_of(query, frame->side);
    const Entry *entry = frame->entry;
    History history = {0};
    gconstpointer start = NULL;
    const Node *root = pointer ? pointer_root(body, pointer) : NULL;
    bool is_private = root && allocation_is_private(body, root);

    for (guint n_rows = 0; !start; n_rows++) {
        const Entry *before =
            n_rows < MOST_ROWS_BACK || entry > body_block(body, entry->block)->first
                ? step_back(body, entry)
                : NULL;
        if (!before) {
            start = query->rewrite->is_whole ? (gconstpointer)query
                                             : body_block(body, entry->block)->node;
            break;
        }
        entry = before;

        Effect effect = entry_effect(entry);
        Node *written = row_destination(entry->row);
        if (effect < EFFECT_STORE || entry->is_ignored || !row_may_write(entry->row) ||
            (kind == KEY_LIVES && written && entry->row->op < OP_LIFETIME_START) ||
            (is_private &&
             (written ? pointer_root(body, written) != root : entry->row->op == OP_CALL)) ||
            (pointer && written && pointers_are_apart(body, pointer, written)))
            continue;
        if (effect == EFFECT_STORE && (written == pointer || is_opened(query, entry)) &&
            history.n_stores < MOST_STORES) {
            history.stores[history.n_stores++] = entry;
            continue;
        }
        query->state.is_stuck |= !entry->twin && frame->side == NEW;
        if (effect == EFFECT_STORE)
            g_hash_table_add(query->state.touched, entry->node);
        start = eldest(frame->side, entry);
    }

    Memo *memo = history.start = query_recall(
        query, (Key){kind, start, query_scope_of(query, frame->side, entry->block, frame->scope)});
    if (!memo->name) {
        memo->name = query->n_names;
        memo->may_be_undef = true;
        memo->entry = frame->side == OLD ? entry : entry->twin;
        query->n_names += NAMES_OF_A_STATE * MOST_PICKS;
        g_ptr_array_add(query->leaves, memo);
    }
    return history;
}

static bool can_take_apart(const Type *type, const Node *pointer)
{
    return type_fills_bytes(type) && type->store_size <= MOST_BYTES &&
           (!pointer || pointer->row->type->address_space == 0) && !types_are_big_endian();
}

static void overwrite(const Frame *frame, Node *pointer, Node *stored, const Scope *scope,
                      Term address, Lane *bytes, guint n_bytes)
{
    Query *query = frame->query;
    const Type *type = stored->row->type;

    query->state.is_stuck |= !can_take_apart(type, pointer);
    if (query->state.is_stuck)
        return;

    /* The store was not undefined, so each use of its pointer sees the same. */
    bool states_fact = query->states_fact;
    query->states_fact = frame->side == OLD || states_fact;
    Term start = value_of(query, frame->side, pointer, scope)->bits;
    query->states_fact = states_fact;

    const Lane *value = value_of(query, frame->side, stored, scope);
    for (guint i = 0; !query->state.is_stuck && i < n_bytes; i++)
        bytes[i] = memory_overwrite(bytes[i], term_add(address, term_number(address.width, i)),
                                    start, type, value);
}

static Lane *read_bytes(const Frame *frame, const History *history, Term address, guint n_bytes)
{
    Query *query = frame->query;
    const Memo *start = history->start;
    guint pick = leaf_count_use(query, frame->side, history->start);
    Lane *bytes = query_new_lanes(query, n_bytes, NULL);

    for (guint i = 0; i < n_bytes; i++) {
        Term at = term_add(address, term_number(address.width, i));
        Lane picks[MOST_PICKS];
        for (guint j = 0; j < MOST_PICKS; j++) {
            if (j == pick || (pick == MOST_PICKS && j < start->n_picks))
                picks[j] = memory_initial_byte(start->name + NAMES_OF_A_STATE * j, at);
        }
        bytes[i] = pick == MOST_PICKS ? leaf_take_any_pick(query, start, picks) : picks[pick];
    }
    for (guint i = history->n_stores; i-- > 0;) {
        const Entry *store = history->stores[i];
        query->state.is_stuck |= !store->has_meaning;
        overwrite(frame, store->row->operands[1], store->row->operands[0], frame->scope, address,
                  bytes, n_bytes);
    }
    return bytes;
}

static void load(Machine *machine, const Lane *pointer, const Type *type, Lane *result)
{
    Frame *frame = (Frame *)machine;
    Query *query = frame->query;
    Node *operand = frame->entry->row->operands[0];
    Node *root = pointer_root(body_of(query, frame->side), operand);
    const Lane *value = NULL;

    machine->undefined_if(
        machine, term_not(machine->is_dereferenceable(machine, pointer, type->store_size)), NULL);

    History history = frame->needs_no_value ? (History){0} : look_back(frame, KEY_MEMORY, operand);
    const Row *latest = history.n_stores ? history.stores[0]->row : NULL;
    if (frame->needs_no_value) {
        value = query_unknown(query, type);
    } else if (latest && latest->operands[1] == operand && latest->operands[0]->row->type == type) {
        value = value_of(query, frame->side, latest->operands[0], frame->scope);
    } else if (!can_take_apart(type, operand)) {
        value = query_give_up(query, type);
    } else {
        Lane *bytes = read_bytes(frame, &history, pointer->bits, type->store_size);
        if (root->row->op == OP_VARIABLE && root->row->n_operands &&
            !root->row->operands[0]->row->unsupported &&
            (root->row->flags & (FLAG_CONSTANT | FLAG_REPLACEABLE)) == FLAG_CONSTANT &&
            can_take_apart(root->row->inner_type, root))
            overwrite(frame, root, root->row->operands[0], NULL, pointer->bits, bytes,
                      type->store_size);
        memory_assemble(type, bytes, result);
        return;
    }
    memcpy(result, value, type->n_lanes * sizeof *value);
}

/* ---- The machine ---- */

static Extent extent_of(Frame *frame, const Lane *pointer)
{
    Extent extent = object_extent(pointer, frame->machine.null_is_valid);

    query_assume(frame->query, extent.axiom);
    return extent;
}

static Term is_in_bounds(Machine *machine, const Lane *pointer, Term address)
{
    Extent extent = extent_of((Frame *)machine, pointer);

    return extent_holds(&extent, address, 0);
}

/* What is promised of a leaf holds throughout the function, as LLVM takes it. */
static Term is_dereferenceable(Machine *machine, const Lane *pointer, guint64 size)
{
    Frame *frame = (Frame *)machine;
    Extent extent = extent_of(frame, pointer);
    Term lives = object_is_lasting(pointer->object);

    if (size == 0)
        return TERM_TRUE;
    if (frame->entry)
        lives = term_or(lives, solver_function(look_back(frame, KEY_LIVES, NULL).start->name, 1,
                                               pointer->object));
    return term_and(lives, extent_holds(&extent, pointer->bits, size));
}

void frame_undefined_if(Machine *machine, Term condition, const char *reason)
{
    condition.taint = 0;
    ((Frame *)machine)->undefined = term_or(((Frame *)machine)->undefined, condition);
}

static void store(Machine *machine, const Lane *pointer, const Type *type, const Lane *value)
{
    Frame *frame = (Frame *)machine;
    guint state = look_back(frame, KEY_LIVES, NULL).start->name;
    Term may_write = solver_function(state + 1, 1, pointer->object);

    if (type->store_size)
        frame_undefined_if(
            machine,
            term_not(term_and(may_write, is_dereferenceable(machine, pointer, type->store_size))),
            NULL);
}

static void unsupported(Machine *machine, const char *what)
{
    ((Frame *)machine)->query->state.is_stuck = true;
}

static Lane address_of(Machine *machine, const Node *node)
{
    return *value_of(((Frame *)machine)->query, OLD, (Node *)node, NULL);
}

Frame frame_new(Query *query, Side side, const Entry *entry, const Scope *scope)
{
    const Row *row = entry ? entry->row : NULL;
    bool has_other_space = row && row->type->scalar->address_space;

    for (guint i = 0; row && i < row->n_operands; i++)
        has_other_space |= row->operands[i]->row->type->scalar->address_space != 0;
    return (Frame){{.choose = frame_choose,
                    .undefined_if = frame_undefined_if,
                    .unsupported = unsupported,
                    .address_of = address_of,
                    .is_in_bounds = is_in_bounds,
                    .is_dereferenceable = is_dereferenceable,
                    .load = load,
                    .store = store,
                    .null_is_valid = has_other_space ||
                                     body_of(query, side)->header->flags & FLAG_NULL_IS_VALID},
                   query,
                   side,
                   entry,
                   scope,
                   .undefined = TERM_FALSE};
}

Lane *value_tidy(Lane *value, const Type *type)
{
    for (guint i = 0; i < type->n_lanes; i++) {
        Lane *lane = &value[i];
        lane->bits.taint = lane->poison.taint = lane->object.taint = 0;
        if (type->lanes[i].type->kind != TYPE_POINTER)
            lane->object = (Term){0};
        else if (!lane->object.width)
            lane->object = term_number(OBJECT_WIDTH, NO_OBJECT);
    }
    return value;
}

/* ---- Leaves ---- */

bool value_is_never_undef(const Query *query, Side side, const Node *node, guint depth)
{
    const Body *body = body_of(query, side);
    const Entry *entry = body_find(body, node);
    const Row *row = entry ? entry->row : node->row;

    if (row->op == OP_ARGUMENT) {
        const Promises *promises = row_promises(body_of(query, OLD)->header, (int)row->predicate);
        return promises->noundef || promises->dereferenceable;
    }
    if (row->op == OP_FREEZE || row->op == OP_ALLOCA || row->op >= OP_FUNCTION ||
        row_promises(row, PLACE_RESULT)->noundef ||
        row_promises(row_callee(row), PLACE_RESULT)->noundef)
        return true;
    if (row->op == OP_UNDEF || row->unsupported || depth == 0 ||
        (entry && !op_is_pure(row->op) && row->op != OP_PHI))
        return false;
    for (guint i = 0; i < row->n_operands; i++) {
        if (!value_is_never_undef(query, side, row->operands[i], depth - 1))
            return false;
    }
    return true;
}

static bool restores_stack(const Body *body)
{
    for (guint i = 0; i < body->entries->len; i++) {
        if (g_array_index(body->entries, Entry, i).row->op == OP_STACKRESTORE)
            return true;
    }
    return false;
}

/* Of an alloca, a variable or a function. */
static void describe_object(Frame *frame, const Row *row, Lane *pointer)
{
    Query *query = frame->query;
    const Row *count = row->op == OP_ALLOCA ? row->operands[0]->row : NULL;
    bool has_size = row->op != OP_FUNCTION && row->inner_type->is_sized &&
                    (!count || (count->op == OP_NUMBER && count->number.width <= 64 &&
                                count->number.bits <= G_MAXUINT32));

    *pointer = (Lane){pointer->bits, TERM_FALSE, pointer->object};
    if (row->flags & FLAG_MAY_BE_NULL)
        return;
    if (count || (row->n_operands && !(row->flags & (FLAG_REPLACEABLE | FLAG_UNNAMED_ADDR))))
        pointer->object = term_number(OBJECT_WIDTH, ANY_OBJECT + ++query->n_objects);
    query_assume(query, term_not(term_is(pointer->object, NO_OBJECT)));

    Extent extent = extent_of(frame, pointer);
    guint width = pointer->bits.width;
    guint64 size = has_size ? row->inner_type->size * (count ? count->number.bits : 1) : 0;
    bool is_defined_here = count || (row->n_operands && !(row->flags & FLAG_REPLACEABLE));
    if (size > low_bits(width - 1))
        query->state.is_stuck = true;
    query_assume(query, term_eq(extent.base, pointer->bits));
    if (!count || !restores_stack(body_of(query, OLD)))
        query_assume(query, object_is_lasting(pointer->object));
    query_assume(query, has_size && is_defined_here ? term_is(extent.size, size)
                                                    : extent_holds(&extent, pointer->bits, size));

    guint64 alignment = row->alignment
                            ?: row->op == OP_VARIABLE && has_size ? row->inner_type->alignment
                                                                  : 1;
    if (row->op != OP_FUNCTION)
        query_assume(query, term_is(term_and(pointer->bits, term_number(width, alignment - 1)), 0));
}

/* Promises that a row gains are still to be proved. */
static bool gains_promises(const Entry *old)
{
    return old && old->twin && !row_claims_no_more(old->row, old->twin->row);
}

static Lane *make_pick(Query *query, const Memo *leaf, const Row *row)
{
    Frame frame = frame_new(query, OLD, NULL, NULL);
    Lane *value = query_unknown(query, leaf->type);

    frame.machine.null_is_valid |= leaf->type->scalar->address_space != 0;
    for (guint i = 0; leaf->picks[0] && i < leaf->type->n_lanes; i++)
        value[i].poison = leaf->picks[0][i].poison;
    if (query->state.is_stuck)
        return value;
    if (row->op == OP_ALLOCA || row->op == OP_VARIABLE || row->op == OP_FUNCTION) {
        describe_object(&frame, row, value);
    } else if (row->op == OP_FREEZE) {
        for (guint i = 0; i < leaf->type->n_lanes; i++)
            value[i].poison = TERM_FALSE;
    } else if (row->op == OP_ARGUMENT) {
        /* Poison that the promises make is left to each side's own header. */
        meaning_apply_promises(&frame.machine,
                               row_promises(body_of(query, OLD)->header, (int)row->predicate),
                               leaf->type, query_new_lanes(query, leaf->type->n_lanes, value));
    } else if (row->op < OP_NUMBER && !gains_promises(leaf->entry)) {
        meaning_apply_promises(&frame.machine, row_promises(row_callee(row), PLACE_RESULT),
                               leaf->type, value);
        meaning_apply_promises(&frame.machine, row_promises(row, PLACE_RESULT), leaf->type, value);
    }
    query_assume(query, term_not(frame.undefined));
    return value_tidy(value, leaf->type);
}

static Lane *use_leaf(Query *query, Side side, const Node *node, const Entry *entry,
                      const Scope *scope)
{
    const Row *row = !entry                       ? node->row
                     : side == OLD && entry->twin ? entry->twin->row
                                                  : entry->row;
    const Node *name =
        row->op == OP_ARGUMENT ? body_of(query, OLD)->header->operands[row->predicate] : node;
    Memo *leaf = query_recall(query, entry ? (Key){KEY_LEAF, eldest(side, entry), scope}
                                           : (Key){KEY_LEAF, name});

    if (!leaf->type) {
        leaf->node = name;
        leaf->type = row->type;
        leaf->entry = entry ? eldest(side, entry) : NULL;
        leaf->may_be_undef =
            (row_promises(row, PLACE_RESULT)->noundef && gains_promises(leaf->entry) &&
             !row_promises(leaf->entry->row, PLACE_RESULT)->noundef) ||
            !(side == OLD && entry && entry->twin
                  ? value_is_never_undef(query, NEW, entry->twin->node, 3)
                  : value_is_never_undef(query, side, node, 3));
        leaf->picks[0] = make_pick(query, leaf, row);
        g_ptr_array_add(query->leaves, leaf);
    }

    guint pick = leaf_count_use(query, side, leaf);
    if (pick < MOST_PICKS) {
        leaf->picks[pick] = leaf->picks[pick] ?: make_pick(query, leaf, row);
        return query_new_lanes(query, row->type->n_lanes, leaf->picks[pick]);
    }

    Lane *value = query_new_lanes(query, row->type->n_lanes, NULL);
    for (guint i = 0; i < row->type->n_lanes; i++) {
        Lane picks[MOST_PICKS];
        for (guint j = 0; j < leaf->n_picks; j++)
            picks[j] = leaf->picks[j][i];
        value[i] = leaf_take_any_pick(query, leaf, picks);
    }
    return value;
}

/* ---- Rows ---- */

static Lane *compute_phi(Frame *frame)
{
    Query *query = frame->query;
    const Entry *phi = frame->entry;
    const Body *body = body_of(query, frame->side);
    const Node *block = body_block(body, phi->block)->node;
    CfgNodes predecessors = cfg_graph_predecessors(body->graph, phi->block);
    Lane *value = NULL;

    if (phi->neighbour)
        return value_of(query, frame->side, phi_input(phi->row, phi->neighbour), NULL);

    Memo *edge = query_recall(query, (Key){KEY_EDGE, block, frame->scope});
    if (!edge->term.width) {
        edge->term = solver_variable(32);
        edge->scope = (Scope){frame->scope, block, frame->scope ? frame->scope->depth + 1 : 1};
    }
    query->has_scopes = true;

    Term has_come = TERM_FALSE;
    for (guint i = 0; i < predecessors.count; i++) {
        const Node *from = body_block(body, predecessors.nodes[i])->node;
        if (!body_reaches(body, predecessors.nodes[i]))
            continue;

        Lane *input = value_of(query, frame->side, phi_input(phi->row, from), &edge->scope);
        Term is_taken = term_is(edge->term, from->id);
        has_come = term_or(has_come, is_taken);
        for (guint j = 0; value && j < phi->row->type->n_lanes; j++)
            input[j] = lane_ite(is_taken, input[j], value[j]);
        value = input;
    }
    if (!frame->scope)
        query_assume(query, has_come);
    return value;
}

static bool has_odd_floats(const Row *header)
{
    for (guint i = 0; i < header->n_annotations; i++) {
        if (strstr(header->annotations[i].name, "denormal") ||
            strstr(header->annotations[i].name, "strictfp"))
            return true;
    }
    return false;
}

bool value_is_computable(const Query *query, Side side, const Entry *entry, const Scope *scope)
{
    const Row *row = entry->row;
    bool is_arithmetic = (row->op >= OP_FADD && row->op < OP_IS_FPCLASS && row->op != OP_FNEG &&
                          row->op != OP_FABS && row->op != OP_COPYSIGN) ||
                         (row->op >= OP_REDUCE_FADD && row->op <= OP_REDUCE_FMINIMUM);

    /* The semantics allow these two more results than they have. */
    if (row->op == OP_CANONICALIZE || row->op == OP_IS_CONSTANT)
        return false;
    if (!entry->has_meaning || row->type->n_lanes > MOST_LANES ||
        row_has_bearing(row, BEARING_UNKNOWN) ||
        (is_arithmetic && has_odd_floats(body_of(query, side)->header)))
        return false;
    if (row->op == OP_PHI)
        return entry->neighbour ||
               (row->n_operands <= MOST_PHI_INPUTS && (!scope || scope->depth < MOST_SCOPES_DEEP));
    return op_is_computed(row->op) && entry_effect(entry) != EFFECT_BARRIER;
}

/* Each of reassoc, arcp, contract and afn may put an unknown function of the result in its place.
 */
static Lane *approximate(Frame *frame, Lane *value)
{
    const Row *row = frame->entry->row;

    for (guint j = 0; j < row->n_annotations; j++) {
        const Annotation *own = &row->annotations[j];
        for (guint i = 0; own->bearing == BEARING_ROUNDING && i < row->type->n_lanes; i++) {
            Term bits = value[i].bits;
            if (row->type->lanes[i].type->kind == TYPE_FLOAT)
                value[i].bits = term_ite(
                    frame_choose(&frame->machine, CHOICE_ROUNDING + own->identity, 1),
                    solver_function(NAME_ROUNDING + own->identity, bits.width, bits), bits);
        }
    }
    return value_tidy(value, row->type);
}

Lane *frame_compute(Frame *frame)
{
    Query *query = frame->query;
    const Row *row = frame->entry->row;

    if (!value_is_computable(query, frame->side, frame->entry, frame->scope) ||
        ++query->n_evaluations > MOST_EVALUATIONS)
        query->state.is_stuck = true;
    if (query->state.is_stuck)
        return query_give_up(query, row->type);
    if (row->op == OP_PHI) {
        Lane *value = compute_phi(frame);
        meaning_apply_flags(&frame->machine, row, value);
        return approximate(frame, value);
    }

    g_autofree const Lane **operands = g_new(const Lane *, row->n_operands + 1);
    for (guint i = 0; i < row->n_operands; i++)
        operands[i] = value_of(query, frame->side, row->operands[i], frame->scope);
    if (query->state.is_stuck)
        return query_give_up(query, row->type);

    Lane *value = query_new_lanes(query, row->type->n_lanes, NULL);
    meaning_compute(&frame->machine, row, operands, value);
    if (query->state.is_stuck)
        return query_give_up(query, row->type);
    query->state.opens_freeze |= row->op == OP_FREEZE && frame->side == OLD;
    for (guint i = 0; row->op == OP_INTTOPTR && i < row->type->n_lanes; i++)
        pointer_resolve(&value[i]);
    return approximate(frame, value);
}

static Lane *evaluate_constant(Query *query, Side side, const Node *node)
{
    const Type *type = node->row->type;
    Frame frame = frame_new(query, side, NULL, NULL);
    Lane *value = query_new_lanes(query, type->n_lanes, NULL);

    if (node->row->unsupported || node->row->n_annotations || type->n_lanes > MOST_LANES)
        return query_give_up(query, type);
    meaning_constant(&frame.machine, node, value);
    if (query->state.is_stuck)
        return query_give_up(query, type);
    value_tidy(value, type);
    for (guint i = 0; i < type->n_lanes; i++) {
        if (value[i].object.width && !value[i].object.is_symbolic &&
            value[i].object.bits == ANY_OBJECT)
            pointer_resolve(&value[i]);
    }
    return value;
}

static Lane *evaluate_argument(Query *query, Side side, const Node *node)
{
    Frame frame = frame_new(query, side, NULL, NULL);
    Lane *value = use_leaf(query, side, node, NULL, NULL);

    if (!query->state.is_stuck)
        meaning_apply_promises(
            &frame.machine, row_promises(body_of(query, side)->header, (int)node->row->predicate),
            node->row->type, value);
    return value_tidy(value, node->row->type);
}

Lane *value_of(Query *query, Side side, Node *node, const Scope *scope)
{
    if (node->is_constant)
        return evaluate_constant(query, side, node);
    g_hash_table_add(query->state.touched, node);
    if (node->row->op == OP_ARGUMENT)
        return evaluate_argument(query, side, node);

    const Entry *entry = body_find(body_of(query, side), node);
    if (!entry)
        return use_leaf(query, side, node, NULL, NULL);

    const Row *row = entry->row;
    scope = query_scope_of(query, side, entry->block, scope);
    if (entry->twin ? row->op == OP_FREEZE || !is_opened(query, entry) ||
                          !value_is_computable(query, side, entry, scope) ||
                          !value_is_computable(query, !side, entry->twin, scope)
                    : side == OLD && !value_is_computable(query, side, entry, scope))
        return use_leaf(query, side, node, entry, scope);

    /* What undef flows into differs from use to use as well. */
    Memo *memo = query_recall(query, (Key){KEY_VALUE, entry, scope});
    if (!memo->picks[0]) {
        Frame frame = frame_new(query, side, entry, scope);
        guint n_varying = query->n_varying;
        guint n_choices = query->choices[side]->len;
        Lane *value = frame_compute(&frame);
        if (row->op != OP_FREEZE && query->n_varying != n_varying)
            return value;
        for (guint i = n_choices; row->op == OP_FREEZE && i < query->choices[side]->len; i++)
            g_array_index(query->choices[side], Choice, i).entry = entry;
        query->n_varying = n_varying;
        memo->picks[0] = value;
        memo->may_be_undef = query->fact_is_spoilt;
    }
    query->fact_is_spoilt |= memo->may_be_undef;
    return query_new_lanes(query, row->type->n_lanes, memo->picks[0]);
}

Lane query_byte(Query *query, Side side, const Entry *before, Term address)
{
    Frame frame = frame_new(query, side, before, NULL);
    History history = look_back(&frame, KEY_MEMORY, NULL);

    return *read_bytes(&frame, &history, address, 1);
}
