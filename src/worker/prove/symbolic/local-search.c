/* Propagation-based local search, after Niemetz, Preiner and Biere (CAV 2016). A move goes from the
 * claim down to one unknown. At each operation it picks an operand, and works out what that would
 * have to be for the operation to give what is wanted of it. */
#include "worker/prove/symbolic/local-search.h"

#include "worker/bridge/inspect.h"
#include "worker/prove/work.h"

enum { MOST_MOVES = 500, GATES_PER_WORK = 16 };

typedef struct Gate Gate;

struct Gate {
    bool is_unknown;
    TermOp op;
    guint detail; /* or an unknown's name */
    guint n_operands;
    Gate *sources[3]; /* NULL for a constant operand */
    Term operands[3]; /* their present values */
    Term value;
    bool is_listed;
    guint changed_in; /* a move */
};

static GHashTable *gates;    /* by symbol */
static GHashTable *unknowns; /* the Term of each that a move has set, by key_of() */
static guint64 random_state;

/* ---- Gates ---- */

void local_search_begin(void)
{
    gates = gates ?: g_hash_table_new_full(NULL, NULL, NULL, g_free);
    unknowns = unknowns ?: g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_hash_table_remove_all(gates);
}

static Gate *find_gate(Term term)
{
    return term.is_symbolic ? g_hash_table_lookup(gates, term.symbol) : NULL;
}

static void add_gate(Term result, Gate gate, const Term *operands)
{
    if (find_gate(result))
        return;
    gate.value.width = result.width;
    for (guint i = 0; i < gate.n_operands; i++) {
        gate.sources[i] = find_gate(operands[i]);
        gate.operands[i] = operands[i];
        gate.operands[i].taint = 0;
    }
    g_hash_table_insert(gates, result.symbol, g_memdup2(&gate, sizeof gate));
}

void local_search_note_operation(Term result, TermOp op, guint detail, const Term *operands,
                                 guint n_operands)
{
    add_gate(result, (Gate){false, op, detail, n_operands}, operands);
}

void local_search_note_unknown(Term result, guint name, const Term *argument)
{
    add_gate(result, (Gate){true, .detail = name, .n_operands = argument != NULL}, argument);
}

/* ---- Evaluating ---- */

/* Unknowns that share a key share their low bits, which only narrows the search. */
static gpointer key_of(const Gate *unknown)
{
    guint64 key = hash_mix(hash_mix(0, unknown->detail), unknown->value.width);

    return GSIZE_TO_POINTER(hash_mix(key, term_words(&unknown->operands[0])[0]));
}

static Term compute(const Gate *gate)
{
    const Term *x = gate->operands;
    guint width = gate->value.width;

    if (gate->is_unknown) {
        const Term *value = g_hash_table_lookup(unknowns, key_of(gate));
        return value ? term_resize(*value, width, false) : term_number(width, 0);
    }
    switch (gate->op) {
    case TERM_ITE:
        return term_ite(x[0], x[1], x[2]);
    case TERM_EXTRACT:
        return term_extract(x[0], gate->detail, width);
    case TERM_CONCAT:
        return term_concat(x[0], x[1]);
    case TERM_ZEXT:
    case TERM_SEXT:
        return term_resize(x[0], width, gate->op == TERM_SEXT);
    default:
        return gate->op < TERM_FADD
                   ? term_binary(gate->op, x[0], x[1])
                   : term_apply(gate->op, width, gate->detail, x, gate->n_operands);
    }
}

static bool differ(Term a, Term b)
{
    return a.width > 64 ? !term_eq(a, b).bits : a.bits != b.bits;
}

/* Move 0 computes all. A later one computes only what follows from a change. */
static void update(const GPtrArray *cone, guint move)
{
    for (guint i = 0; i < cone->len; i++) {
        Gate *gate = cone->pdata[i];
        bool is_stale = move == 0 || gate->is_unknown;
        for (guint j = 0; j < gate->n_operands; j++) {
            if (gate->sources[j] && gate->sources[j]->changed_in == move) {
                gate->operands[j] = gate->sources[j]->value;
                is_stale = true;
            }
        }
        if (!is_stale)
            continue;

        Term value = compute(gate);
        if (move == 0 || differ(value, gate->value))
            gate->changed_in = move;
        gate->value = value;
    }
    work_done += cone->len / GATES_PER_WORK;
}

static void add_sources_first(GPtrArray *cone, Gate *gate)
{
    if (!gate || gate->is_listed)
        return;
    gate->is_listed = true;
    for (guint i = 0; i < gate->n_operands; i++)
        add_sources_first(cone, gate->sources[i]);
    g_ptr_array_add(cone, gate);
}

static GPtrArray *list_cone(Gate *root)
{
    GPtrArray *cone = g_ptr_array_new();

    add_sources_first(cone, root);
    for (guint i = 0; i < cone->len; i++)
        ((Gate *)cone->pdata[i])->is_listed = false;
    return cone;
}

Term local_search_evaluate(Term term)
{
    Gate *gate = find_gate(term);
    g_autoptr(GPtrArray) cone = list_cone(gate);

    update(cone, 0);
    return gate ? gate->value : term;
}

/* ---- Moving ---- */

static guint64 draw(void)
{
    return random_state = hash_mix(random_state, G_GUINT64_CONSTANT(0x2545f4914f6cdd1d));
}

/* Each magnitude is as likely as any other. */
static Term draw_number(guint width)
{
    guint n_dropped = 64 - MIN(width, 64) + draw() % MIN(width, 64);

    return term_number(width, draw() >> n_dropped);
}

/* A value for operand `i` with which the comparison gives `wanted`, if there is one. */
static Term invert_order(const Gate *gate, guint i, bool wanted)
{
    Term other = gate->operands[!i];
    Term bias = gate->op == TERM_SLT ? term_sign_bit(other.width) : term_number(other.width, 0);
    bool goes_down = wanted == (i == 0);
    Term room = goes_down ? term_xor(other, bias) : term_not(term_xor(other, bias));
    Term distance = term_add(term_binary(TERM_UREM, draw_number(other.width), room),
                             term_number(other.width, wanted));

    if (term_ult(room, distance).bits)
        return wanted ? gate->operands[i] : other;
    return goes_down ? term_sub(other, distance) : term_add(other, distance);
}

static Term invert_extract(const Gate *gate, Term wanted)
{
    Term whole = gate->operands[0];
    Term flips = term_resize(term_xor(gate->value, wanted), whole.width, false);

    return term_xor(whole, term_binary(TERM_SHL, flips, term_number(whole.width, gate->detail)));
}

/* What operand `i` should become. Its present value if changing it cannot help. */
static Term invert(const Gate *gate, guint i, Term wanted)
{
    Term own = gate->operands[i];
    Term other = gate->operands[!i];
    Term flips = term_xor(gate->value, wanted);

    switch (gate->op) {
    case TERM_ADD:
        return term_sub(wanted, other);
    case TERM_SUB:
        return i == 0 ? term_add(wanted, other) : term_sub(other, wanted);
    case TERM_XOR:
        return term_xor(wanted, other);
    case TERM_AND:
    case TERM_OR:
        return term_or(term_and(own, term_not(flips)), term_and(wanted, flips));
    case TERM_MUL:
        return draw() % 4 ? term_binary(TERM_SDIV, wanted, other) : draw_number(own.width);
    case TERM_SHL:
        return i == 0 ? term_binary(TERM_ASHR, wanted, other) : draw_number(own.width);
    case TERM_LSHR:
    case TERM_ASHR:
        return i == 0 ? term_binary(TERM_SHL, wanted, other) : draw_number(own.width);
    case TERM_EQ:
        return wanted.bits ? other : term_xor(other, draw_number(own.width));
    case TERM_ULT:
    case TERM_SLT:
        return invert_order(gate, i, wanted.bits);
    case TERM_ITE:
        if (i == 0)
            return term_not(own);
        return (i == 1) == gate->operands[0].bits ? wanted : own;
    case TERM_EXTRACT:
        return invert_extract(gate, wanted);
    case TERM_CONCAT:
        return term_extract(wanted, i == 0 ? other.width : 0, own.width);
    case TERM_ZEXT:
    case TERM_SEXT:
        return term_extract(wanted, 0, own.width);
    default:
        return draw_number(own.width);
    }
}

static void push_down(const Gate *gate, Term wanted)
{
    /* Two places may have to differ in a function's value, and so in its argument. */
    if (gate->is_unknown && gate->sources[0] && draw() % 8 == 0) {
        push_down(gate->sources[0], draw_number(gate->operands[0].width));
        return;
    }
    if (gate->is_unknown) {
        g_hash_table_insert(unknowns, key_of(gate), g_memdup2(&wanted, sizeof wanted));
        return;
    }
    for (guint turn = 0, first = draw() % gate->n_operands; turn < gate->n_operands; turn++) {
        guint i = (first + turn) % gate->n_operands;
        Term better = gate->sources[i] ? invert(gate, i, wanted) : gate->operands[i];
        if (differ(better, gate->operands[i])) {
            push_down(gate->sources[i], better);
            return;
        }
    }
}

bool local_search_refute(Term claim)
{
    Gate *root = find_gate(claim);
    g_autoptr(GPtrArray) cone = list_cone(root);

    g_hash_table_remove_all(unknowns);
    if (!root)
        return !claim.bits;
    /* The solver has its own idea of a NaN's bits. */
    for (guint i = 0; i < cone->len; i++) {
        if (((Gate *)cone->pdata[i])->op >= TERM_FADD)
            return false;
    }
    random_state = 0;
    update(cone, 0);
    for (guint move = 1; root->value.bits && move <= MOST_MOVES; move++) {
        push_down(root, TERM_FALSE);
        update(cone, move);
    }
    return !root->value.bits;
}
