#include "worker/prove/query.h"

#include "worker/prove/memory.h"
#include "worker/prove/rows.h"

enum {
    MOST_EVALUATIONS = 1500,
    MOST_LANES = 256,
    MOST_PICKS = 8,
    PICK_WIDTH = 3,
    MOST_SCOPES_DEEP = 2,
    MOST_PHI_INPUTS = 16,
    MOST_STORES = 24,
    MOST_ROWS_BACK = 400,
    MOST_BYTES = 512,
};

/* Behind a PHI, rows have the values that they had when its block was entered. */
typedef struct Scope Scope;
struct Scope {
    const Scope *outer;
    const Node *block;
    guint depth;
};

typedef enum { KEY_LEAF, KEY_MEMORY, KEY_LIVES, KEY_EDGE, KEY_VALUE, KEY_CHOICE } KeyKind;

typedef struct {
    gsize kind; /* KeyKind */
    gconstpointer what;
    const Scope *scope;
    gsize detail;
} Key;

/* What a query keeps under a key. */
typedef struct {
    Key key;
    const Node *node;
    const Type *type;
    const Entry *entry; /* on the old side */
    bool may_be_undef;
    guint n_picks; /* in this use */
    guint n_taken; /* by the old side */
    guint name;    /* of memory */
    Lane *picks[MOST_PICKS];
    Term term;
    Scope scope;
} Memo;

/* One row's evaluation. */
typedef struct {
    Machine machine;
    Query *query;
    Side side;
    const Entry *entry; /* or NULL */
    const Scope *scope;
    guint n_choices;
    Term undefined;
    bool needs_no_value;
} Frame;

typedef struct {
    Freedom freedom;
    const Entry *entry; /* that makes the choice once; NULL if each use does */
    ChoiceKind kind;
} Choice;

struct Query {
    QueryState state;
    const Rewrite *rewrite;
    GHashTable *opened;
    bool minds_undef;
    bool states_fact; /* the old side may choose nothing */
    bool fact_is_spoilt;
    bool has_scopes;
    GHashTable *memos;
    GPtrArray *leaves;
    GPtrArray *garbage;
    GArray *choices[2];
    guint n_evaluations;
    guint n_varying; /* counts uses of what may be undef */
    guint n_names;
    guint n_objects;
    gsize mark;
};

static Lane *evaluate(Query *query, Side side, Node *node, const Scope *scope);

/* ---- Keeping ---- */

static guint hash_key(gconstpointer data)
{
    const Key *key = data;

    return key->kind +
           31 * (GPOINTER_TO_SIZE(key->what) + 31 * (GPOINTER_TO_SIZE(key->scope) + key->detail));
}

static gboolean keys_equal(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(Key)) == 0;
}

static Memo *recall(Query *query, Key key)
{
    Memo *memo = g_hash_table_lookup(query->memos, &key);

    if (!memo) {
        memo = g_new0(Memo, 1);
        memo->key = key;
        g_hash_table_add(query->memos, memo);
    }
    return memo;
}

static void assume(Query *query, Term axiom)
{
    query->state.axioms = term_and(query->state.axioms, axiom);
}

static Lane *new_lanes(Query *query, guint n_lanes, const Lane *from)
{
    Lane *lanes = g_new0(Lane, n_lanes + 1);

    g_ptr_array_add(query->garbage, lanes);
    return from ? memcpy(lanes, from, n_lanes * sizeof *lanes) : lanes;
}

Lane *query_unknown(Query *query, const Type *type)
{
    Lane *value = new_lanes(query, type->n_lanes, NULL);

    query->state.is_stuck |= type->unsupported || type->n_lanes > MOST_LANES;
    for (guint i = 0; i < type->n_lanes; i++) {
        value[i] = (Lane){solver_variable(type->lanes[i].type->width), solver_variable(1)};
        if (type->lanes[i].type->kind == TYPE_POINTER) {
            value[i].object = solver_variable(OBJECT_WIDTH);
            assume(query, term_not(term_is(value[i].object, ANY_OBJECT)));
        }
    }
    return value;
}

static Lane *give_up(Query *query, const Type *type)
{
    query->state.is_stuck = true;
    return query_unknown(query, type);
}

static const Body *body_of(const Query *query, Side side)
{
    return query->rewrite->bodies[side];
}

/* Twins have one name. */
static const Entry *eldest(Side side, const Entry *entry)
{
    return side == NEW && entry->twin ? entry->twin : entry;
}

/* A block above the PHI's has not run again since that was entered. */
static const Scope *scope_of(const Query *query, Side side, guint block, const Scope *scope)
{
    const Body *body = body_of(query, side);

    for (; scope; scope = scope->outer) {
        guint entered = body_find_block(body, scope->block);
        if (block == entered || !cfg_dominates(body->dominators, block, entered))
            break;
    }
    return scope;
}

/* ---- Choices and picks ---- */

static Term make_choice(Query *query, Side side, const Entry *entry, ChoiceKind kind, guint width)
{
    Choice choice = {{solver_variable(width)}, entry, kind};

    g_array_append_val(query->choices[side], choice);
    return choice.freedom.variable;
}

static Term choose(Machine *machine, ChoiceKind kind, guint width)
{
    Frame *frame = (Frame *)machine;
    Query *query = frame->query;
    const Entry *entry = frame->entry;

    query->fact_is_spoilt = true;
    if (kind == CHOICE_UNDEF || !entry) {
        query->n_varying++;
        return make_choice(query, query->states_fact ? NEW : frame->side, NULL, CHOICE_UNDEF,
                           width);
    }

    /* The other users of an unchanged row see what the new side chose. */
    bool is_shared = entry->twin && entry->twin->row == entry->row;
    Memo *memo = recall(query, (Key){KEY_CHOICE, is_shared ? eldest(frame->side, entry) : entry,
                                     frame->scope, (gsize)frame->n_choices++ << 32 | width});
    if (!memo->term.width)
        memo->term = make_choice(query, is_shared ? NEW : frame->side, entry, kind, width);
    return memo->term;
}

/* Which pick a use makes. For the old side, MOST_PICKS stands for any so far. */
static guint count_use(Query *query, Side side, Memo *leaf)
{
    if (!leaf->may_be_undef)
        return 0;
    query->n_varying++;
    if (query->states_fact)
        return 0;
    if (side == OLD) {
        leaf->n_taken++;
        return query->minds_undef && leaf->n_picks > 1 ? MOST_PICKS : 0;
    }
    query->state.has_repeated_use |= leaf->n_picks > 0;
    if (!query->minds_undef) {
        leaf->n_picks = 1;
        return 0;
    }
    query->state.is_stuck |= leaf->n_picks == MOST_PICKS;
    return leaf->n_picks == MOST_PICKS ? 0 : leaf->n_picks++;
}

static Lane take_any_pick(Query *query, const Memo *leaf, const Lane *picks)
{
    Term which = make_choice(query, OLD, NULL, CHOICE_UNDEF, PICK_WIDTH);
    Freedom *freedom =
        &g_array_index(query->choices[OLD], Choice, query->choices[OLD]->len - 1).freedom;
    Lane lane = picks[0];

    freedom->guesses[0] = term_number(PICK_WIDTH, MIN(leaf->n_taken, leaf->n_picks) - 1);
    freedom->guesses[1] =
        term_number(PICK_WIDTH, leaf->n_picks - MIN(leaf->n_taken, leaf->n_picks));
    for (guint i = 1; i < leaf->n_picks; i++)
        lane = lane_ite(term_is(which, i), picks[i], lane);
    return lane;
}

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

    Memo *memo = history.start =
        recall(query, (Key){kind, start, scope_of(query, frame->side, entry->block, frame->scope)});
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
    Term start = evaluate(query, frame->side, pointer, scope)->bits;
    query->states_fact = states_fact;

    const Lane *value = evaluate(query, frame->side, stored, scope);
    for (guint i = 0; !query->state.is_stuck && i < n_bytes; i++)
        bytes[i] = memory_overwrite(bytes[i], term_add(address, term_number(address.width, i)),
                                    start, type, value);
}

static Lane *read_bytes(const Frame *frame, const History *history, Term address, guint n_bytes)
{
    Query *query = frame->query;
    const Memo *start = history->start;
    guint pick = count_use(query, frame->side, history->start);
    Lane *bytes = new_lanes(query, n_bytes, NULL);

    for (guint i = 0; i < n_bytes; i++) {
        Term at = term_add(address, term_number(address.width, i));
        Lane picks[MOST_PICKS];
        for (guint j = 0; j < MOST_PICKS; j++) {
            if (j == pick || (pick == MOST_PICKS && j < start->n_picks))
                picks[j] = memory_initial_byte(start->name + NAMES_OF_A_STATE * j, at);
        }
        bytes[i] = pick == MOST_PICKS ? take_any_pick(query, start, picks) : picks[pick];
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
        value = evaluate(query, frame->side, latest->operands[0], frame->scope);
    } else if (!can_take_apart(type, operand)) {
        value = give_up(query, type);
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

    assume(frame->query, extent.axiom);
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
                                               &pointer->object, 1));
    return term_and(lives, extent_holds(&extent, pointer->bits, size));
}

static void undefined_if(Machine *machine, Term condition, const char *reason)
{
    condition.taint = 0;
    ((Frame *)machine)->undefined = term_or(((Frame *)machine)->undefined, condition);
}

static void store(Machine *machine, const Lane *pointer, const Type *type, const Lane *value)
{
    Frame *frame = (Frame *)machine;
    guint state = look_back(frame, KEY_LIVES, NULL).start->name;
    Term may_write = solver_function(state + 1, 1, &pointer->object, 1);

    if (type->store_size)
        undefined_if(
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
    return *evaluate(((Frame *)machine)->query, OLD, (Node *)node, NULL);
}

static Frame new_frame(Query *query, Side side, const Entry *entry, const Scope *scope)
{
    const Row *row = entry ? entry->row : NULL;
    bool has_other_space = row && row->type->scalar->address_space;

    for (guint i = 0; row && i < row->n_operands; i++)
        has_other_space |= row->operands[i]->row->type->scalar->address_space != 0;
    return (Frame){{.choose = choose,
                    .undefined_if = undefined_if,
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

/* Picks stand for undef here, so taints are of no use. */
static Lane *tidy(Lane *value, const Type *type)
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

static bool is_never_undef(const Query *query, Side side, const Node *node, guint depth)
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
        if (!is_never_undef(query, side, row->operands[i], depth - 1))
            return false;
    }
    return true;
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
    assume(query, term_not(term_is(pointer->object, NO_OBJECT)));

    Extent extent = extent_of(frame, pointer);
    guint width = pointer->bits.width;
    guint64 size = has_size ? row->inner_type->size * (count ? count->number.bits : 1) : 0;
    bool is_defined_here = count || (row->n_operands && !(row->flags & FLAG_REPLACEABLE));
    if (size > low_bits(width - 1))
        query->state.is_stuck = true;
    assume(query,
           term_and(term_eq(extent.base, pointer->bits), object_is_lasting(pointer->object)));
    assume(query, has_size && is_defined_here ? term_is(extent.size, size)
                                              : extent_holds(&extent, pointer->bits, size));

    guint64 alignment = row->alignment
                            ?: row->op == OP_VARIABLE && has_size ? row->inner_type->alignment
                                                                  : 1;
    if (row->op != OP_FUNCTION)
        assume(query, term_is(term_and(pointer->bits, term_number(width, alignment - 1)), 0));
}

static Lane *make_pick(Query *query, const Memo *leaf, const Row *row)
{
    Frame frame = new_frame(query, OLD, NULL, NULL);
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
                               leaf->type, new_lanes(query, leaf->type->n_lanes, value));
    } else if (row->op < OP_NUMBER) {
        meaning_apply_promises(&frame.machine, row_promises(row_callee(row), PLACE_RESULT),
                               leaf->type, value);
        meaning_apply_promises(&frame.machine, row_promises(row, PLACE_RESULT), leaf->type, value);
    }
    assume(query, term_not(frame.undefined));
    return tidy(value, leaf->type);
}

static Lane *use_leaf(Query *query, Side side, const Node *node, const Entry *entry,
                      const Scope *scope)
{
    const Row *row = !entry                       ? node->row
                     : side == OLD && entry->twin ? entry->twin->row
                                                  : entry->row;
    const Node *name =
        row->op == OP_ARGUMENT ? body_of(query, OLD)->header->operands[row->predicate] : node;
    Memo *leaf =
        recall(query, entry ? (Key){KEY_LEAF, eldest(side, entry), scope} : (Key){KEY_LEAF, name});

    if (!leaf->type) {
        leaf->node = name;
        leaf->type = row->type;
        leaf->entry = entry ? eldest(side, entry) : NULL;
        leaf->may_be_undef =
            !(side == OLD && entry && entry->twin ? is_never_undef(query, NEW, entry->twin->node, 3)
                                                  : is_never_undef(query, side, node, 3));
        leaf->picks[0] = make_pick(query, leaf, row);
        g_ptr_array_add(query->leaves, leaf);
    }

    guint pick = count_use(query, side, leaf);
    if (pick < MOST_PICKS) {
        leaf->picks[pick] = leaf->picks[pick] ?: make_pick(query, leaf, row);
        return new_lanes(query, row->type->n_lanes, leaf->picks[pick]);
    }

    Lane *value = new_lanes(query, row->type->n_lanes, NULL);
    for (guint i = 0; i < row->type->n_lanes; i++) {
        Lane picks[MOST_PICKS];
        for (guint j = 0; j < leaf->n_picks; j++)
            picks[j] = leaf->picks[j][i];
        value[i] = take_any_pick(query, leaf, picks);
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
        return evaluate(query, frame->side, phi_input(phi->row, phi->neighbour), NULL);

    Memo *edge = recall(query, (Key){KEY_EDGE, block, frame->scope});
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

        Lane *input = evaluate(query, frame->side, phi_input(phi->row, from), &edge->scope);
        Term is_taken = term_is(edge->term, from->id);
        has_come = term_or(has_come, is_taken);
        for (guint j = 0; value && j < phi->row->type->n_lanes; j++)
            input[j] = lane_ite(is_taken, input[j], value[j]);
        value = input;
    }
    if (!frame->scope)
        assume(query, has_come);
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

static bool can_compute(const Query *query, Side side, const Entry *entry, const Scope *scope)
{
    const Row *row = entry->row;
    bool is_arithmetic = (row->op >= OP_FADD && row->op < OP_IS_FPCLASS && row->op != OP_FNEG &&
                          row->op != OP_FABS && row->op != OP_COPYSIGN) ||
                         (row->op >= OP_REDUCE_FADD && row->op <= OP_REDUCE_FMINIMUM);

    if (!entry->has_meaning || row->type->n_lanes > MOST_LANES ||
        (is_arithmetic && has_odd_floats(body_of(query, side)->header)))
        return false;
    if (row->op == OP_PHI)
        return entry->neighbour ||
               (row->n_operands <= MOST_PHI_INPUTS && (!scope || scope->depth < MOST_SCOPES_DEEP));
    return op_is_computed(row->op) && entry_effect(entry) != EFFECT_BARRIER;
}

static Lane *compute(Frame *frame)
{
    Query *query = frame->query;
    const Row *row = frame->entry->row;

    if (!can_compute(query, frame->side, frame->entry, frame->scope) ||
        ++query->n_evaluations > MOST_EVALUATIONS)
        query->state.is_stuck = true;
    if (query->state.is_stuck)
        return give_up(query, row->type);
    if (row->op == OP_PHI) {
        Lane *value = compute_phi(frame);
        meaning_apply_flags(&frame->machine, row, value);
        return tidy(value, row->type);
    }

    g_autofree const Lane **operands = g_new(const Lane *, row->n_operands + 1);
    for (guint i = 0; i < row->n_operands; i++)
        operands[i] = evaluate(query, frame->side, row->operands[i], frame->scope);
    if (query->state.is_stuck)
        return give_up(query, row->type);

    Lane *value = new_lanes(query, row->type->n_lanes, NULL);
    meaning_compute(&frame->machine, row, operands, value);
    if (query->state.is_stuck)
        return give_up(query, row->type);
    query->state.opens_freeze |= row->op == OP_FREEZE && frame->side == OLD;
    for (guint i = 0; row->op == OP_INTTOPTR && i < row->type->n_lanes; i++)
        pointer_resolve(&value[i]);
    return tidy(value, row->type);
}

static Lane *evaluate_constant(Query *query, Side side, const Node *node)
{
    const Type *type = node->row->type;
    Frame frame = new_frame(query, side, NULL, NULL);
    Lane *value = new_lanes(query, type->n_lanes, NULL);

    if (node->row->unsupported || type->n_lanes > MOST_LANES)
        return give_up(query, type);
    meaning_constant(&frame.machine, node, value);
    if (query->state.is_stuck)
        return give_up(query, type);
    tidy(value, type);
    for (guint i = 0; i < type->n_lanes; i++) {
        if (value[i].object.width && !value[i].object.is_symbolic &&
            value[i].object.bits == ANY_OBJECT)
            pointer_resolve(&value[i]);
    }
    return value;
}

static Lane *evaluate_argument(Query *query, Side side, const Node *node)
{
    Frame frame = new_frame(query, side, NULL, NULL);
    Lane *value = use_leaf(query, side, node, NULL, NULL);

    if (!query->state.is_stuck)
        meaning_apply_promises(
            &frame.machine, row_promises(body_of(query, side)->header, (int)node->row->predicate),
            node->row->type, value);
    return tidy(value, node->row->type);
}

static Lane *evaluate(Query *query, Side side, Node *node, const Scope *scope)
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
    scope = scope_of(query, side, entry->block, scope);
    if (entry->twin ? row->op == OP_FREEZE || !is_opened(query, entry) ||
                          !can_compute(query, side, entry, scope) ||
                          !can_compute(query, !side, entry->twin, scope)
                    : side == OLD && !can_compute(query, side, entry, scope))
        return use_leaf(query, side, node, entry, scope);

    /* What undef flows into differs from use to use as well. */
    Memo *memo = recall(query, (Key){KEY_VALUE, entry, scope});
    if (!memo->picks[0]) {
        Frame frame = new_frame(query, side, entry, scope);
        guint n_varying = query->n_varying;
        guint n_choices = query->choices[OLD]->len;
        Lane *value = compute(&frame);
        if (row->op != OP_FREEZE && query->n_varying != n_varying)
            return value;
        for (guint i = n_choices; row->op == OP_FREEZE && i < query->choices[OLD]->len; i++)
            g_array_index(query->choices[OLD], Choice, i).entry = entry;
        query->n_varying = n_varying;
        memo->picks[0] = value;
        memo->may_be_undef = query->fact_is_spoilt;
    }
    query->fact_is_spoilt |= memo->may_be_undef;
    return new_lanes(query, row->type->n_lanes, memo->picks[0]);
}

/* ---- Asking ---- */

Query *query_new(const Rewrite *rewrite, GHashTable *opened, bool minds_undef)
{
    if (!solver_begin())
        return NULL;

    Query *query = g_new(Query, 1);
    *query = (Query){
        {TERM_TRUE, .touched = g_hash_table_new(NULL, NULL)},
        rewrite,
        opened,
        minds_undef,
        .memos = g_hash_table_new_full(hash_key, keys_equal, g_free, NULL),
        .leaves = g_ptr_array_new(),
        .garbage = g_ptr_array_new_with_free_func(g_free),
        .choices = {g_array_new(FALSE, FALSE, sizeof(Choice)),
                    g_array_new(FALSE, FALSE, sizeof(Choice))},
        .n_names = FIRST_FREE_NAME,
        .mark = terms_mark(),
    };
    return query;
}

void query_free(Query *query)
{
    terms_release(query->mark);
    g_hash_table_unref(query->state.touched);
    g_hash_table_unref(query->memos);
    g_ptr_array_unref(query->leaves);
    g_ptr_array_unref(query->garbage);
    g_array_unref(query->choices[OLD]);
    g_array_unref(query->choices[NEW]);
    g_free(query);
}

const QueryState *query_state(const Query *query)
{
    return &query->state;
}

void query_begin_use(Query *query)
{
    for (guint i = 0; i < query->leaves->len; i++) {
        Memo *leaf = query->leaves->pdata[i];
        leaf->n_picks = leaf->n_taken = 0;
    }
}

Lane *query_operand(Query *query, Side side, Node *operand)
{
    return evaluate(query, side, operand, NULL);
}

Lane *query_compute(Query *query, Side side, const Entry *entry)
{
    Frame frame = new_frame(query, side, entry, NULL);

    return compute(&frame);
}

Lane query_byte(Query *query, Side side, const Entry *before, Term address)
{
    Frame frame = new_frame(query, side, before, NULL);
    History history = look_back(&frame, KEY_MEMORY, NULL);

    return *read_bytes(&frame, &history, address, 1);
}

Term query_apply_promises(Query *query, Side side, const Entry *entry, const Promises *promises,
                          const Type *type, Lane *value)
{
    Frame frame = new_frame(query, side, entry, NULL);

    if (!query->state.is_stuck)
        meaning_apply_promises(&frame.machine, promises, type, value);
    tidy(value, type);
    return frame.undefined;
}

static Term differ(const Lane *first, const Lane *second, const Type *type)
{
    return term_not(lanes_refine(first, second, type->n_lanes));
}

Term query_varies(Query *query, Side side, Node *operand)
{
    if (query->states_fact || is_never_undef(query, side, operand, 3))
        return TERM_FALSE;

    const Lane *first = query_operand(query, side, operand);
    return differ(first, query_operand(query, side, operand), operand->row->type);
}

static bool needs_definite(const Row *row, guint operand)
{
    const Promises *promises = row_promises(row, (int)operand);

    return row->op == OP_STORE ? operand == 1
                               : row->op == OP_LOAD || row->op == OP_ASSUME || promises->noundef ||
                                     promises->dereferenceable ||
                                     ((row->op == OP_BR || row->op == OP_SWITCH) && operand == 0);
}

/* Of memcpy, memmove and memset. */
static void access_block(Frame *frame)
{
    const Row *row = frame->entry->row;
    const Row *length = row->operands[2]->row;

    for (guint i = 0;
         length->op == OP_NUMBER && length->number.bits && i < (row->op == OP_MEMSET ? 1 : 2);
         i++) {
        Promises promises = {.noundef = true,
                             .dereferenceable = length->number.bits,
                             .alignment = row_promises(row, (int)i)->alignment};
        const Type *type = row->operands[i]->row->type;
        Lane *pointer = query_operand(frame->query, frame->side, row->operands[i]);
        undefined_if(
            &frame->machine,
            query_apply_promises(frame->query, frame->side, frame->entry, &promises, type, pointer),
            NULL);
        undefined_if(&frame->machine, query_varies(frame->query, frame->side, row->operands[i]),
                     NULL);
    }
}

Term query_undefined(Query *query, Side side, const Entry *entry)
{
    Frame frame = new_frame(query, side, entry, NULL);
    const Row *row = entry->row;

    frame.needs_no_value = !row->result_promises;
    for (guint i = 0; i < query->leaves->len; i++)
        ((Memo *)query->leaves->pdata[i])->n_taken = 0;
    if (row->op == OP_UNREACHABLE)
        return TERM_TRUE;
    if (entry->has_meaning && !row_may_be_undefined(row))
        return TERM_FALSE;
    if (entry->has_meaning && (row->op == OP_BR || row->op == OP_SWITCH)) {
        if (row->n_operands)
            frame.undefined = query_operand(query, side, row->operands[0])->poison;
    } else if (entry->has_meaning && side == OLD && row->op >= OP_MEMCPY && row->op <= OP_MEMSET) {
        access_block(&frame);
    } else if (side == OLD && !can_compute(query, side, entry, NULL)) {
        return TERM_FALSE;
    } else {
        const Lane *value = compute(&frame);
        Frame again = new_frame(query, side, entry, NULL);
        if (row_promises(row, PLACE_RESULT)->noundef && !query->states_fact)
            undefined_if(&frame.machine, differ(value, compute(&again), row->type), NULL);
    }
    for (guint i = 0; i < row->n_operands; i++) {
        if (needs_definite(row, i))
            undefined_if(&frame.machine, query_varies(query, side, row->operands[i]), NULL);
    }
    return frame.undefined;
}

Term query_goes_to(Query *query, Side side, const Entry *branch, const Node *block)
{
    const Row *row = branch->row;
    const Lane *condition = row->n_operands ? query_operand(query, side, row->operands[0]) : NULL;
    Term goes = TERM_FALSE;

    query->state.is_stuck |= !branch->has_meaning || (row->op != OP_BR && row->op != OP_SWITCH);
    for (guint i = 0; !query->state.is_stuck && i < row->n_blocks; i++) {
        if (row->blocks[i] == block)
            goes = term_or(goes, meaning_takes_edge(row, condition, i));
    }
    return goes;
}

static void begin_fact(Query *query)
{
    query->states_fact = true;
    query->fact_is_spoilt = false;
}

/* A fact that cannot be told is left out. */
static Term end_fact(Query *query, Term fact)
{
    bool is_told = !query->state.is_stuck && !query->fact_is_spoilt;

    query->states_fact = false;
    return is_told ? fact : TERM_TRUE;
}

Term query_went_to(Query *query, Side side, const Entry *branch, const Node *block)
{
    const Row *row = branch->row;
    Term fact = TERM_TRUE;

    begin_fact(query);
    if (branch->has_meaning && (row->op == OP_BR || row->op == OP_SWITCH) && row->n_operands) {
        fact = query_goes_to(query, side, branch, block);
        if (side == OLD)
            fact = term_and(fact, term_not(query_undefined(query, OLD, branch)));
    }
    return end_fact(query, fact);
}

Term query_was_defined(Query *query, const Entry *entry)
{
    begin_fact(query);
    return end_fact(query, term_not(query_undefined(query, OLD, entry)));
}

/* ---- Solving ---- */

/* A choice can follow only from what is settled by the end of its block. */
static bool may_choose(const Query *query, const Entry *chooser, GHashTable *chosen)
{
    const Body *body = body_of(query, OLD);

    if (!chosen || g_hash_table_contains(chosen, chooser) || query->has_scopes)
        return false;
    for (guint i = 0; i < query->leaves->len; i++) {
        const Entry *entry = ((Memo *)query->leaves->pdata[i])->entry;
        if (entry && !cfg_dominates(body->dominators, entry->block, chooser->block))
            return false;
    }
    for (guint i = 0; !query->rewrite->is_whole && i < query->choices[NEW]->len; i++) {
        const Entry *entry = g_array_index(query->choices[NEW], Choice, i).entry;
        const Entry *new = entry ? body_find(body_of(query, NEW), entry->node) : NULL;
        if (new &&
            !cfg_dominates(body->dominators,
                           body_find_block(body, body_block(body_of(query, NEW), new->block)->node),
                           chooser->block))
            return false;
    }
    return true;
}

/* The new side's choice that comes at the same turn, or its last. */
static Term find_counterpart(const Query *query, guint index)
{
    const Choice *old = &g_array_index(query->choices[OLD], Choice, index);
    Term found = term_number(old->freedom.variable.width, 0);
    guint turn = 0;

    for (Side side = OLD; side <= NEW; side++) {
        for (guint i = 0; i < (side == OLD ? index : query->choices[NEW]->len); i++) {
            const Choice *other = &g_array_index(query->choices[side], Choice, i);
            if (other->kind != old->kind || other->freedom.variable.width != found.width)
                continue;
            if (side == OLD) {
                turn++;
                continue;
            }
            found = other->freedom.variable;
            if (turn-- == 0)
                return found;
        }
    }
    return found;
}

Answer query_prove(Query *query, Term claim, const Lane *guess, GHashTable *chosen)
{
    const GArray *choices = query->choices[OLD];
    g_autoptr(GArray) freedoms = g_array_new(FALSE, FALSE, sizeof(Freedom));

    if (query->state.is_stuck)
        return ANSWER_TOO_HARD;
    for (guint i = 0; i < choices->len; i++) {
        const Choice *choice = &g_array_index(choices, Choice, i);
        Freedom freedom = choice->freedom;
        if (choice->entry && !may_choose(query, choice->entry, chosen)) {
            if (choice->entry->row->op == OP_FREEZE)
                return ANSWER_TOO_HARD;
            continue;
        }
        if (!freedom.guesses[0].width) {
            freedom.guesses[0] = find_counterpart(query, i);
            freedom.guesses[1] = guess && guess->bits.width >= freedom.variable.width
                                     ? term_resize(guess->bits, freedom.variable.width, false)
                                     : term_number(freedom.variable.width, 0);
        }
        g_array_append_val(freedoms, freedom);
    }

    Answer answer = solver_prove(term_or(term_not(query->state.axioms), claim),
                                 (Freedom *)freedoms->data, freedoms->len);
    for (guint i = 0; answer == ANSWER_HOLDS && chosen &&
                      (query->minds_undef || !query->state.has_repeated_use) && i < choices->len;
         i++)
        g_hash_table_add(chosen, (gpointer)g_array_index(choices, Choice, i).entry);
    return answer;
}

Answer query_prove_for_all(Query *query, Term claim)
{
    return query->state.is_stuck ? ANSWER_TOO_HARD : solver_prove(claim, NULL, 0);
}

void query_read_model(Query *query, ModelFunc func, gpointer data)
{
    func(NULL, NULL, NULL, data);
    for (guint i = 0; i < query->leaves->len; i++) {
        const Memo *leaf = query->leaves->pdata[i];
        if (!leaf->type)
            continue;

        Lane *value = new_lanes(query, leaf->type->n_lanes, NULL);
        for (guint j = 0; j < leaf->type->n_lanes; j++) {
            if (!solver_read_model(leaf->picks[0][j].bits, &value[j].bits) ||
                !solver_read_model(leaf->picks[0][j].poison, &value[j].poison))
                return;
        }
        func(leaf->node, leaf->type, value, data);
    }
}
