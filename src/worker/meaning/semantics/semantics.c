/* Constants, branches, and what only moves lanes about. The rest goes to its family. */
#include "worker/meaning/semantics/families.h"

enum { WHOLLY_UNDEF = TAINT_UNDEF | TAINT_WHOLLY_UNDEF };

void meaning_fill(const Type *type, Term poison, Lane *result)
{
    for (guint i = 0; i < type->n_lanes; i++) {
        const Type *scalar = type->lanes[i].type;
        result[i] = (Lane){term_number(scalar->width, 0), poison};
        if (scalar->kind == TYPE_POINTER)
            result[i].object = term_number(OBJECT_WIDTH, NO_OBJECT);
    }
}

static void copy_lanes(Lane *to, const Lane *from, guint n_lanes)
{
    for (guint i = 0; i < n_lanes; i++)
        to[i] = from[i];
}

/* ---- Constants ---- */

static void compute_expression(Machine *machine, const Row *row, Lane *result)
{
    g_autoptr(GPtrArray) operands = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < row->n_operands; i++) {
        g_ptr_array_add(operands, g_new(Lane, operand_type(row, i)->n_lanes));
        meaning_constant(machine, row->operands[i], operands->pdata[i]);
        if (!row->operands[i]->is_present || row->operands[i]->row->unsupported)
            return;
    }
    meaning_compute(machine, row, (const Lane *const *)operands->pdata, result);
}

Term meaning_data_element(const Row *data, guint64 index, guint width)
{
    guint64 bits = 0;

    memcpy(&bits, data->bytes + index * (width / 8), width / 8);
    return term_number(width, GUINT64_FROM_LE(bits));
}

void meaning_constant(Machine *machine, const Node *node, Lane *result)
{
    const Row *row = node->row;
    const Type *type = row->type;

    meaning_fill(type, term_number(1, row->op == OP_POISON), result);
    if (!node->is_present || row->unsupported) {
        machine->unsupported(machine, row->unsupported ?: N_("a global that has been deleted"));
        return;
    }
    switch (row->op) {
    case OP_ZERO:
    case OP_POISON:
        return;
    case OP_NUMBER:
    case OP_DATA:
        for (guint i = 0; i < type->n_lanes; i++)
            result[i].bits = row->op == OP_DATA ? meaning_data_element(row, i, result[i].bits.width)
                                                : row->number;
        return;
    case OP_UNDEF:
        for (guint i = 0; i < type->n_lanes; i++)
            result[i].bits = term_tainted(
                machine->choose(machine, CHOICE_UNDEF, result[i].bits.width), WHOLLY_UNDEF);
        return;
    case OP_AGGREGATE:
        for (guint i = 0; i < row->n_operands; result += operand_type(row, i++)->n_lanes)
            meaning_constant(machine, row->operands[i], result);
        return;
    case OP_ALIAS:
        if (row->flags & FLAG_REPLACEABLE || row->operands[0] == node)
            machine->unsupported(machine, N_("an alias that the linker may replace"));
        else
            meaning_constant(machine, row->operands[0], result);
        return;
    case OP_BLOCK_ADDRESS:
    case OP_FUNCTION:
    case OP_VARIABLE:
        *result = machine->address_of(machine, node->is_constant ? row->operands[0] : node);
        return;
    default:
        compute_expression(machine, row, result);
    }
}

/* ---- Branches ---- */

Term meaning_takes_edge(const Row *row, const Lane *condition, guint successor)
{
    Term is_default = TERM_TRUE;

    if (!condition)
        return TERM_TRUE;
    if (row->op == OP_BR)
        return successor ? term_not(condition->bits) : condition->bits;
    if (successor)
        return term_eq(condition->bits, row->operands[successor]->row->number);
    for (guint i = 1; i < row->n_operands; i++)
        is_default = term_and(is_default, term_not(meaning_takes_edge(row, condition, i)));
    return is_default;
}

/* ---- Lane by lane ---- */

static void compute_lanes(Machine *machine, const Row *row, const Lane *const *operands,
                          Lane *result)
{
    const Type *from = operand_type(row, 0)->scalar;

    for (guint i = 0; i < row->type->n_lanes; i++) {
        const Lane *in[] = {&operands[0][i], &operands[0][i], &operands[0][i]};
        result[i] = (Lane){.poison = in[0]->poison};
        for (guint j = 1; j < row->n_operands; j++) {
            in[j] = &operands[j][i && operand_type(row, j)->n_lanes > 1 ? i : 0];
            result[i].poison = term_or(result[i].poison, in[j]->poison);
        }
        if (row->op < OP_FADD)
            compute_integer(machine, row, in, &result[i]);
        else if (row->op < OP_REDUCE_ADD)
            compute_float(machine, row, from, in, &result[i]);
        else
            compute_pointer_cast(row, from, in, &result[i]);
    }
}

static void compute_reduction(Machine *machine, const Row *row, const Lane *const *operands,
                              Lane *result)
{
    static const Op ops[] = {OP_ADD,  OP_MUL,    OP_AND,    OP_OR,      OP_XOR,
                             OP_SMAX, OP_SMIN,   OP_UMAX,   OP_UMIN,    OP_FADD,
                             OP_FMUL, OP_MAXNUM, OP_MINNUM, OP_MAXIMUM, OP_MINIMUM};
    Node scalar = {.row = &(Row){.type = row->type}};
    Row step = {ops[row->op - OP_REDUCE_ADD], row->flags, row->type, .n_operands = 2,
                .operands = (Node *[]){&scalar, &scalar}};
    guint last = row->n_operands - 1; /* the vector follows the start value, if any */

    *result = operands[0][0];
    for (guint i = !last; i < operand_type(row, last)->n_lanes; i++) {
        Lane so_far = *result;
        compute_lanes(machine, &step, (const Lane *[]){&so_far, &operands[last][i]}, result);
    }
    meaning_apply_flags(machine, row, result);
}

static void compute_select(Machine *machine, const Row *row, const Lane *const *operands,
                           Lane *result)
{
    for (guint i = 0; i < row->type->n_lanes; i++) {
        const Lane *condition = &operands[0][operand_type(row, 0)->n_lanes > 1 ? i : 0];
        Term picks = condition->bits;
        if (picks.taint & TAINT_ADDRESS)
            picks.taint |= TAINT_CHOICE;
        result[i] = lane_ite(picks, &operands[1][i], &operands[2][i]);
        result[i].poison = term_or(result[i].poison, condition->poison);
    }
    meaning_apply_flags(machine, row, result);
}

static Term as_frozen(Term term)
{
    if (term.taint & TAINT_UNDEF)
        term.taint = (term.taint & ~WHOLLY_UNDEF) | TAINT_CHOICE;
    return term;
}

static Lane freeze(Machine *machine, const Lane *value)
{
    Lane result = *value;

    if (!term_is_never(value->poison)) {
        Lane any = {choose(machine, CHOICE_FREEZE, value->bits.width), TERM_FALSE, value->object};
        if (any.object.width)
            any.object = term_number(OBJECT_WIDTH, NO_OBJECT);
        result = lane_ite(value->poison, &any, value);
    }
    return (Lane){as_frozen(result.bits), TERM_FALSE, as_frozen(result.object)};
}

/* ---- Vectors and aggregates ---- */

void meaning_reshape(const Lane *from, guint n_from, Lane *to, guint n_to)
{
    guint from_width = from->bits.width;
    guint to_width = from_width * n_from / n_to;
    bool is_reversed = types_are_big_endian();

    for (guint i = 0; i < n_to; i++) {
        Lane *lane = &to[is_reversed ? n_to - 1 - i : i];
        for (guint bit = i * to_width, end = bit + to_width; bit < end;) {
            const Lane *source =
                &from[is_reversed ? n_from - 1 - bit / from_width : bit / from_width];
            guint width = MIN(from_width - bit % from_width, end - bit);
            Term piece = term_extract(source->bits, bit % from_width, width);
            piece.taint &= ~TAINT_SURELY_NAN;
            *lane = bit == i * to_width ? (Lane){piece, source->poison, source->object}
                                        : (Lane){term_concat(piece, lane->bits),
                                                 term_or(lane->poison, source->poison)};
            bit += width;
        }
    }
}

static Term is_lane(Term index, guint lane)
{
    return lane > low_bits(index.width) ? TERM_FALSE : term_is(index, lane);
}

static void compute_element(Machine *machine, const Row *row, const Lane *const *operands,
                            Lane *result)
{
    const Lane *index = operands[row->n_operands - 1];
    guint n_lanes = operand_type(row, 0)->n_lanes;
    Term is_outside =
        n_lanes > low_bits(index->bits.width)
            ? TERM_FALSE
            : term_not(term_ult(index->bits, term_number(index->bits.width, n_lanes)));

    *result = operands[0][0];
    for (guint i = 0; i < n_lanes; i++) {
        if (row->op == OP_INSERTELEMENT)
            result[i] = lane_ite(is_lane(index->bits, i), operands[1], &operands[0][i]);
        else if (i > 0)
            *result = lane_ite(is_lane(index->bits, i), &operands[0][i], result);
    }
    for (guint i = 0; i < row->type->n_lanes; i++) {
        result[i].poison = term_or(result[i].poison, index->poison);
        poison_if(machine, &result[i], is_outside, N_("The index is past the vector's end."));
    }
}

static void compute_shuffle(const Row *row, const Lane *const *operands, Lane *result)
{
    guint n_lanes = operand_type(row, 0)->n_lanes;

    meaning_fill(row->type, TERM_TRUE, result);
    for (guint i = 0; i < row->type->n_lanes; i++) {
        guint index = row->op == OP_REVERSE ? n_lanes - 1 - i : (guint)row->indices[i];
        if (index < 2 * n_lanes)
            result[i] = operands[index / n_lanes][index % n_lanes];
    }
}

static void compute_member(const Row *row, const Lane *const *operands, Lane *result)
{
    const Type *member = operand_type(row, 0);
    guint first = 0;

    for (guint i = 0, lane = 0; i < row->n_indices; i++) {
        member = type_member(member, row->indices[i], NULL, &lane);
        first += lane;
    }
    copy_lanes(result, operands[0] + (row->op == OP_EXTRACTVALUE ? first : 0), row->type->n_lanes);
    if (row->op == OP_INSERTVALUE)
        copy_lanes(result + first, operands[1], member->n_lanes);
}

/* ---- Any row ---- */

static void compute(Machine *machine, const Row *row, const Lane *const *operands, Lane *result)
{
    switch (row->op) {
    case OP_ADD ... OP_IS_FPCLASS:
    case OP_PTRTOINT ... OP_PTRMASK:
        compute_lanes(machine, row, operands, result);
        break;
    case OP_REDUCE_ADD ... OP_REDUCE_FMINIMUM:
        compute_reduction(machine, row, operands, result);
        break;
    case OP_SADD_OVERFLOW ... OP_UMUL_OVERFLOW:
        compute_with_overflow(row, operands, result);
        break;
    case OP_SELECT:
        compute_select(machine, row, operands, result);
        break;
    case OP_FREEZE:
        for (guint i = 0; i < row->type->n_lanes; i++)
            result[i] = freeze(machine, &operands[0][i]);
        break;
    case OP_BITCAST:
        meaning_reshape(operands[0], operand_type(row, 0)->n_lanes, result, row->type->n_lanes);
        break;
    case OP_EXTRACTELEMENT:
    case OP_INSERTELEMENT:
        compute_element(machine, row, operands, result);
        break;
    case OP_SHUFFLEVECTOR:
    case OP_REVERSE:
        compute_shuffle(row, operands, result);
        break;
    case OP_EXTRACTVALUE:
    case OP_INSERTVALUE:
        compute_member(row, operands, result);
        break;
    case OP_GEP:
        compute_gep(machine, row, operands, result);
        break;
    case OP_EXPECT ... OP_THREADLOCAL_ADDRESS:
        copy_lanes(result, operands[0], row->type->n_lanes);
        break;
    case OP_IS_CONSTANT:
        *result = lane_of(choose(machine, CHOICE_OTHER, 1));
        break;
    case OP_ASSUME:
        meaning_require_defined(machine, operands[0], 1, N_("The assumption is poison or undef."));
        undefined_if(machine, term_not(operands[0]->bits), N_("The assumption is false."));
        break;
    case OP_NOTHING:
        break;
    default:
        compute_access(machine, row, operands, result);
    }
}

static void compute_with_promises(Machine *machine, const Row *row, const Lane *const *operands,
                                  Lane *result)
{
    g_autoptr(GPtrArray) passed = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < row->n_operands; i++) {
        const Type *type = operand_type(row, i);
        g_ptr_array_add(passed, g_memdup2(operands[i], type->n_lanes * sizeof(Lane)));
        meaning_apply_promises(machine, row->argument_promises[i], type, passed->pdata[i]);
    }
    compute(machine, row, (const Lane *const *)passed->pdata, result);
}

void meaning_compute(Machine *machine, const Row *row, const Lane *const *operands, Lane *result)
{
    if (G_UNLIKELY(row->unsupported || !op_is_computed(row->op))) {
        meaning_fill(row->type, TERM_TRUE, result);
        machine->unsupported(machine, row->unsupported ?: op_name(row->op));
        return;
    }
    if (row->argument_promises)
        compute_with_promises(machine, row, operands, result);
    else
        compute(machine, row, operands, result);
    if (row->result_promises)
        meaning_apply_promises(machine, row->result_promises, row->type, result);
}
