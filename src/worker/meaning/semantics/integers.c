#include "worker/meaning/semantics/families.h"

static Term overflows(TermOp op, bool is_signed, Term a, Term b, Term result)
{
    if (op == TERM_MUL)
        return term_binary(is_signed ? TERM_SMUL_OVERFLOWS : TERM_UMUL_OVERFLOWS, a, b);
    if (op == TERM_SHL)
        return term_ne(term_binary(is_signed ? TERM_ASHR : TERM_LSHR, result, b), a);
    if (!is_signed)
        return op == TERM_ADD ? term_ult(result, a) : term_ult(a, b);
    return term_is_negative(
        term_and(term_xor(a, result), term_xor(b, op == TERM_ADD ? result : a)));
}

static void check_shift(Machine *machine, Term amount, Lane *result)
{
    poison_if(machine, result, term_ult(term_number(amount.width, amount.width - 1), amount),
              N_("The shift is by the type's width or more."));
}

static void check_division(Machine *machine, bool is_signed, const Lane *a, const Lane *b)
{
    guint width = a->bits.width;

    meaning_require_defined(machine, b, 1, N_("The divisor is poison or undef."));
    undefined_if(machine, term_is(b->bits, 0), N_("The divisor is zero."));
    if (!is_signed)
        return;

    Term may_be_least = term_or(a->poison, term_eq(a->bits, term_sign_bit(width)));
    if (may_be_least.taint & TAINT_WHOLLY_UNDEF)
        may_be_least = TERM_TRUE;
    undefined_if(machine, term_and(term_eq(b->bits, term_ones(width)), may_be_least),
                 N_("The signed division overflows."));
}

/* Whether a division or a right shift drops bits that are set. */
static Term is_inexact(TermOp op, Term a, Term b, Term result)
{
    if (op == TERM_LSHR || op == TERM_ASHR)
        return term_ne(term_binary(TERM_SHL, result, b), a);
    return term_not(term_is(term_binary(op == TERM_UDIV ? TERM_UREM : TERM_SREM, a, b), 0));
}

static void compute_binary(Machine *machine, const Row *row, const Lane *const *in, Lane *result)
{
    G_STATIC_ASSERT(OP_XOR - OP_ADD == TERM_XOR - TERM_ADD);
    TermOp op = TERM_ADD + (row->op - OP_ADD);
    Term a = in[0]->bits;
    Term b = in[1]->bits;

    if (op >= TERM_UDIV && op <= TERM_SREM)
        check_division(machine, op == TERM_SDIV || op == TERM_SREM, in[0], in[1]);
    else if (op >= TERM_SHL && op <= TERM_ASHR)
        check_shift(machine, b, result);
    result->bits = term_binary(op, a, b);
    if (row->flags & FLAG_NUW)
        poison_if(machine, result, overflows(op, false, a, b, result->bits),
                  N_("The result wraps as an unsigned number, and the instruction has nuw."));
    if (row->flags & FLAG_NSW)
        poison_if(machine, result, overflows(op, true, a, b, result->bits),
                  N_("The result wraps as a signed number, and the instruction has nsw."));
    if (row->flags & FLAG_EXACT)
        poison_if(machine, result, is_inexact(op, a, b, result->bits),
                  N_("Something remains, and the instruction has exact."));
    if (row->flags & FLAG_DISJOINT)
        poison_if(machine, result, term_not(term_is(term_and(a, b), 0)),
                  N_("The operands share a bit, and the instruction has disjoint."));
}

static Term compare(LLVMIntPredicate predicate, Term a, Term b)
{
    TermOp less = predicate >= LLVMIntSGT ? TERM_SLT : TERM_ULT;

    switch (predicate) {
    case LLVMIntEQ:
        return term_eq(a, b);
    case LLVMIntNE:
        return term_ne(a, b);
    case LLVMIntUGT:
    case LLVMIntSGT:
        return term_binary(less, b, a);
    case LLVMIntUGE:
    case LLVMIntSGE:
        return term_not(term_binary(less, a, b));
    case LLVMIntULT:
    case LLVMIntSLT:
        return term_binary(less, a, b);
    default:
        return term_not(term_binary(less, b, a));
    }
}

static void compute_icmp(Machine *machine, const Row *row, const Lane *const *in, Lane *result)
{
    Term a = in[0]->bits;
    Term b = in[1]->bits;

    if (in[0]->object.width) {
        if (operand_type(row, 0)->scalar->index_width != a.width)
            machine->unsupported(machine, N_("a comparison of pointers that exceed their indices"));
        if (machine->taint_of_comparison)
            a.taint = b.taint =
                machine->taint_of_comparison(machine, in[0], in[1], row->predicate <= LLVMIntNE);
    }
    result->bits = compare(row->predicate, a, b);
    if (row->flags & FLAG_SAMESIGN)
        poison_if(machine, result, term_is_negative(term_xor(a, b)),
                  N_("The operands differ in sign, and the instruction has samesign."));
}

static void compute_cast(Machine *machine, const Row *row, Term a, Lane *result)
{
    result->bits = term_resize(a, row->type->scalar->width, row->op == OP_SEXT);
    if (row->flags & FLAG_NNEG)
        poison_if(machine, result, term_is_negative(a),
                  N_("The operand is negative, and the instruction has nneg."));
    if (row->flags & FLAG_NUW)
        poison_if(machine, result, term_ne(term_resize(result->bits, a.width, false), a),
                  N_("The result wraps as an unsigned number, and the instruction has nuw."));
    if (row->flags & FLAG_NSW)
        poison_if(machine, result, term_ne(term_resize(result->bits, a.width, true), a),
                  N_("The result wraps as a signed number, and the instruction has nsw."));
}

/* These three work by halves, which keeps the terms shallow. */

static Term count_ones(Term a)
{
    if (a.width == 1)
        return a;

    guint half = a.width / 2;
    guint width = g_bit_storage(a.width);
    return term_add(term_resize(count_ones(term_extract(a, 0, half)), width, false),
                    term_resize(count_ones(term_extract(a, half, a.width - half)), width, false));
}

static Term count_zeros(Term a, bool is_leading)
{
    if (a.width == 1)
        return term_not(a);

    guint half = a.width / 2;
    guint width = g_bit_storage(a.width);
    Term parts[] = {term_extract(a, 0, half), term_extract(a, half, a.width - half)};
    Term first = parts[is_leading];
    Term in_second = term_resize(count_zeros(parts[!is_leading], is_leading), width, false);
    return term_ite(term_is(first, 0), term_add(in_second, term_number(width, first.width)),
                    term_resize(count_zeros(first, is_leading), width, false));
}

static Term reverse(Term a, guint unit)
{
    guint half = a.width / unit / 2 * unit;

    return half ? term_concat(reverse(term_extract(a, 0, half), unit),
                              reverse(term_extract(a, half, a.width - half), unit))
                : a;
}

static Term shift_funnel(bool is_left, Term high, Term low, Term amount)
{
    Term width = term_number(high.width, high.width);
    Term shift = high.width & (high.width - 1)
                     ? term_binary(TERM_UREM, amount, width)
                     : term_and(amount, term_number(high.width, high.width - 1));
    Term rest = term_sub(width, shift);

    return term_or(term_binary(TERM_SHL, high, is_left ? shift : rest),
                   term_binary(TERM_LSHR, low, is_left ? rest : shift));
}

static Term saturate(TermOp op, bool is_signed, Term a, Term b)
{
    Term result = term_binary(op, a, b);
    Term least = term_sign_bit(a.width);
    Term limit = is_signed        ? term_ite(term_is_negative(a), least, term_not(least))
                 : op == TERM_SUB ? term_number(a.width, 0)
                                  : term_ones(a.width);

    return term_ite(overflows(op, is_signed, a, b, result), limit, result);
}

static Term compare_three_ways(TermOp less, Term a, Term b, guint width)
{
    return term_ite(term_binary(less, a, b), term_ones(width),
                    term_resize(term_ne(a, b), width, false));
}

static Term compute_intrinsic(Machine *machine, const Row *row, const Lane *const *in, Lane *result)
{
    Op op = row->op;
    Term a = in[0]->bits;
    Term b = in[1]->bits;

    switch (op) {
    case OP_C_FFS: {
        guint width = row->type->width;
        Term place =
            term_add(term_resize(count_zeros(a, false), width, false), term_number(width, 1));
        return term_ite(term_is(a, 0), term_number(width, 0), place);
    }
    case OP_ABS:
    case OP_C_ABS:
        poison_if(machine, result,
                  term_and(op == OP_ABS ? b : TERM_TRUE, term_eq(a, term_sign_bit(a.width))),
                  N_("The least integer has no absolute value."));
        return term_ite(term_is_negative(a), term_sub(term_number(a.width, 0), a), a);
    case OP_SMAX:
    case OP_UMAX:
        return term_ite(term_binary(op == OP_SMAX ? TERM_SLT : TERM_ULT, a, b), b, a);
    case OP_SMIN:
    case OP_UMIN:
        return term_ite(term_binary(op == OP_SMIN ? TERM_SLT : TERM_ULT, a, b), a, b);
    case OP_SCMP:
    case OP_UCMP:
        return compare_three_ways(op == OP_SCMP ? TERM_SLT : TERM_ULT, a, b,
                                  row->type->scalar->width);
    case OP_CTPOP:
        return term_resize(count_ones(a), a.width, false);
    case OP_CTLZ:
    case OP_CTTZ:
        poison_if(machine, result, term_and(b, term_is(a, 0)),
                  N_("The operand is zero, which the second one forbids."));
        return term_resize(count_zeros(a, op == OP_CTLZ), a.width, false);
    case OP_BSWAP:
    case OP_BITREVERSE:
        return reverse(a, op == OP_BSWAP ? 8 : 1);
    case OP_FSHL:
    case OP_FSHR:
        return shift_funnel(op == OP_FSHL, a, b, in[2]->bits);
    case OP_SADD_SAT:
    case OP_UADD_SAT:
        return saturate(TERM_ADD, op == OP_SADD_SAT, a, b);
    case OP_SSUB_SAT:
    case OP_USUB_SAT:
        return saturate(TERM_SUB, op == OP_SSUB_SAT, a, b);
    default:
        check_shift(machine, b, result);
        return saturate(TERM_SHL, op == OP_SSHL_SAT, a, b);
    }
}

void compute_integer(Machine *machine, const Row *row, const Lane *const *in, Lane *result)
{
    if (row->op <= OP_XOR)
        compute_binary(machine, row, in, result);
    else if (row->op == OP_ICMP)
        compute_icmp(machine, row, in, result);
    else if (row->op <= OP_SEXT)
        compute_cast(machine, row, in[0]->bits, result);
    else
        result->bits = compute_intrinsic(machine, row, in, result);
}

Term integer_overflows(TermOp op, bool is_signed, Term a, Term b)
{
    return overflows(op, is_signed, a, b, term_binary(op, a, b));
}

void compute_with_overflow(const Row *row, const Lane *const *operands, Lane *result)
{
    TermOp op = TERM_ADD + (row->op - OP_SADD_OVERFLOW) / 2;
    bool is_signed = (row->op - OP_SADD_OVERFLOW) % 2 == 0;
    guint n_lanes = row->type->n_lanes / 2;

    for (guint i = 0; i < n_lanes; i++) {
        Term a = operands[0][i].bits;
        Term b = operands[1][i].bits;
        Term poison = term_or(operands[0][i].poison, operands[1][i].poison);
        result[i] = (Lane){term_binary(op, a, b), poison};
        result[n_lanes + i] = (Lane){integer_overflows(op, is_signed, a, b), poison};
    }
}
