/* Floating point, in the default environment. What needs no rounding is done on the bits. */
#include "worker/meaning/semantics/families.h"

/* As llvm.is.fpclass and nofpclass number them. */
enum {
    CLASS_SIGNALLING = 1 << 0,
    CLASS_QUIET = 1 << 1,
    CLASS_NAN = CLASS_SIGNALLING | CLASS_QUIET,
    CLASS_INFINITE = 1 << 2 | 1 << 9,
    CLASS_ZERO = 1 << 5 | 1 << 6,
};

enum { FIRST_LLVM_TO_ORDER_ZEROS = 21 }; /* in minnum and maxnum */

static const struct {
    guint exponent;
    guint fraction;
} widths[] = {
    [FLOAT_HALF] = {5, 10},    [FLOAT_BFLOAT] = {8, 7},  [FLOAT_SINGLE] = {8, 23},
    [FLOAT_DOUBLE] = {11, 52}, [FLOAT_QUAD] = {15, 112}, [FLOAT_X87] = {15, 63},
};

static Term exponent_of(Term bits, FloatFormat format)
{
    return term_extract(bits, bits.width - 1 - widths[format].exponent, widths[format].exponent);
}

static Term fraction_of(Term bits, FloatFormat format)
{
    return term_extract(bits, 0, widths[format].fraction);
}

static Term with_sign(Term sign, Term bits)
{
    return term_concat(sign, term_extract(bits, 0, bits.width - 1));
}

/* Not for zero or a subnormal. */
static Term assemble(FloatFormat format, Term sign, guint64 exponent, Term fraction)
{
    return term_concat(term_concat(sign, term_number(widths[format].exponent, exponent)),
                       format == FLOAT_X87 ? term_concat(TERM_TRUE, fraction) : fraction);
}

Term float_is_nan(Term bits, FloatFormat format)
{
    return term_and(term_is(exponent_of(bits, format), G_MAXUINT64),
                    term_not(term_is(fraction_of(bits, format), 0)));
}

Term float_is_in_class(Term bits, FloatFormat format, guint classes)
{
    Term is_high = term_is(exponent_of(bits, format), G_MAXUINT64);
    Term is_low = term_is(exponent_of(bits, format), 0);
    Term is_round = term_is(fraction_of(bits, format), 0);
    Term is_quiet = term_is_negative(fraction_of(bits, format));
    Term is_nan = term_and(is_high, term_not(is_round));
    Term magnitudes[] = {term_and(is_low, is_round), term_and(is_low, term_not(is_round)),
                         term_not(term_or(is_low, is_high)), term_and(is_high, is_round)};
    Term result = term_and(is_nan, term_ite(is_quiet, term_number(1, !!(classes & CLASS_QUIET)),
                                            term_number(1, classes & CLASS_SIGNALLING)));

    for (guint i = 0; i < G_N_ELEMENTS(magnitudes); i++) {
        Term is_wanted = term_ite(term_is_negative(bits), term_number(1, classes >> (5 - i)),
                                  term_number(1, classes >> (6 + i)));
        result = term_or(result, term_and(magnitudes[i], is_wanted));
    }
    return result;
}

static Term apply(TermOp op, guint width, guint detail, Term a, Term b)
{
    return term_apply(op, width, detail, (Term[]){a, b}, b.width ? 2 : 1);
}

#define NO_TERM ((Term){0})

/* ---- Choices ---- */

/* No choice is made unless it may be needed. */
static Term choose_if(Machine *machine, Term condition, ChoiceKind kind, guint width)
{
    return condition.is_symbolic || condition.bits ? choose(machine, kind, width)
                                                   : term_number(width, 0);
}

/* Its sign is free. Its payload is the preferred one or an operand's, quieted or not. */
static Term settle_nan(Machine *machine, Term bits, FloatFormat format, FloatFormat from,
                       const Lane *const *in, guint n_in)
{
    Term is_nan = float_is_nan(bits, format);

    if (term_is_never(is_nan))
        return bits;

    guint width = widths[format].fraction;
    Term choice = choose_if(machine, is_nan, CHOICE_NAN, 4);
    Term quiet = term_sign_bit(width);
    Term fraction = quiet;
    bool is_sure = !is_nan.is_symbolic && !is_nan.taint;
    for (guint i = 0; i < n_in; i++) {
        Term padded = term_concat(fraction_of(in[i]->bits, from), term_number(width, 0));

        Term is_taken = term_is(term_extract(choice, 2, 2), i + 1);
        fraction = term_ite(term_and(is_taken, float_is_nan(in[i]->bits, from)),
                            term_extract(padded, padded.width - width, width), fraction);
    }
    Term stays = term_and(term_extract(choice, 1, 1), term_not(term_is(fraction, 0)));
    fraction = term_ite(stays, fraction, term_or(fraction, quiet));
    Term nan = assemble(format, term_extract(choice, 0, 1), G_MAXUINT64, fraction);
    return term_ite(is_nan, term_tainted(nan, is_sure ? TAINT_SURELY_NAN : 0), bits);
}

static void apply_flags(Machine *machine, Flags flags, FloatFormat format, Lane *value,
                        Lane *result)
{
    if (flags & FLAG_NNAN)
        poison_if(machine, result, float_is_nan(value->bits, format),
                  N_("A value is NaN, and the instruction has nnan."));
    if (flags & FLAG_NINF)
        poison_if(machine, result, float_is_in_class(value->bits, format, CLASS_INFINITE),
                  N_("A value is infinite, and the instruction has ninf."));
    if (flags & FLAG_NSZ) {
        Term is_zero = float_is_in_class(value->bits, format, CLASS_ZERO);
        Term flip = choose_if(machine, is_zero, CHOICE_ZERO, 1);
        Term flipped = with_sign(term_xor(term_is_negative(value->bits), flip), value->bits);
        value->bits = term_ite(is_zero, flipped, value->bits);
    }
}

void meaning_apply_flags(Machine *machine, const Row *row, Lane *value)
{
    if (!(row->flags & (FLAG_NNAN | FLAG_NINF | FLAG_NSZ)))
        return;
    for (guint i = 0; i < row->type->n_lanes; i++)
        apply_flags(machine, row->flags, row->type->lanes[i].type->format, &value[i], &value[i]);
}

/* ---- Comparing and converting ---- */

/* The predicate's bits stand for equal, greater, less and unordered. */
static Term compare(guint predicate, FloatFormat format, Term a, Term b)
{
    Term result = predicate & 1 ? apply(TERM_FEQ, 1, format, a, b) : TERM_FALSE;

    if (predicate & 2)
        result = term_or(result, apply(TERM_FLT, 1, format, b, a));
    if (predicate & 4)
        result = term_or(result, apply(TERM_FLT, 1, format, a, b));
    if (predicate & 8)
        result = term_or(result, term_or(float_is_nan(a, format), float_is_nan(b, format)));
    return result;
}

/* Infinity if the format does not reach that far. */
static Term power_of_two(FloatFormat format, Term sign, guint power)
{
    guint64 highest = low_bits(widths[format].exponent);

    return assemble(format, sign, MIN(highest / 2 + power, highest),
                    term_number(widths[format].fraction, 0));
}

static Term convert_to_integer(Machine *machine, const Row *row, FloatFormat format, Term a,
                               Lane *result)
{
    bool is_signed = row->op == OP_FPTOSI || row->op == OP_FPTOSI_SAT;
    guint width = row->type->scalar->width;
    Term whole = apply(TERM_FROUND, a.width, format | ROUND_TO_ZERO << 8, a, NO_TERM);
    Term least = is_signed ? power_of_two(format, TERM_TRUE, width - 1) : term_number(a.width, 0);
    Term end = power_of_two(format, TERM_FALSE, width - is_signed);
    Term misfits = term_or(float_is_in_class(a, format, CLASS_NAN | CLASS_INFINITE),
                           term_or(apply(TERM_FLT, 1, format, whole, least),
                                   term_not(apply(TERM_FLT, 1, format, whole, end))));
    Term bits = apply(is_signed ? TERM_TO_SIGNED : TERM_TO_UNSIGNED, width, format, a, NO_TERM);

    if (row->op <= OP_FPTOSI) {
        poison_if(machine, result, misfits, N_("The number does not fit in the integer type."));
        return bits;
    }
    Term lowest = is_signed ? term_sign_bit(width) : term_number(width, 0);
    Term limit = term_ite(term_is_negative(a), lowest, term_not(lowest));
    return term_ite(float_is_nan(a, format), term_number(width, 0), term_ite(misfits, limit, bits));
}

static bool orders_zeros(Op op)
{
    unsigned major = 0;

    LLVMGetVersion(&major, NULL, NULL);
    return op > OP_MAXNUM || major >= FIRST_LLVM_TO_ORDER_ZEROS;
}

static Term pick_extreme(Machine *machine, Op op, FloatFormat format, Term a, Term b)
{
    bool is_maximum = (op - OP_MINNUM) % 2;
    Term a_is_nan = float_is_nan(a, format);
    Term b_is_nan = float_is_nan(b, format);
    Term are_zeros = float_is_in_class(term_or(a, b), format, CLASS_ZERO);
    Term zero_is_less =
        orders_zeros(op) ? term_is_negative(a) : choose_if(machine, are_zeros, CHOICE_ZERO, 1);
    Term is_less = term_ite(are_zeros, zero_is_less, apply(TERM_FLT, 1, format, a, b));
    Term extreme = is_maximum ? term_ite(is_less, b, a) : term_ite(is_less, a, b);
    Term keeps_nan = term_number(1, op == OP_MINIMUM || op == OP_MAXIMUM);

    if (op <= OP_MAXNUM) { /* a signalling NaN may be taken for a quiet one */
        Term signals = term_or(float_is_in_class(a, format, CLASS_SIGNALLING),
                               float_is_in_class(b, format, CLASS_SIGNALLING));
        keeps_nan = term_and(signals, choose_if(machine, signals, CHOICE_OTHER, 1));
    }
    return term_ite(a_is_nan, term_ite(keeps_nan, a, b),
                    term_ite(b_is_nan, term_ite(keeps_nan, b, a), extreme));
}

/* ---- Arithmetic ---- */

static Term multiply_and_add(Machine *machine, Op op, FloatFormat format, const Lane *const *in)
{
    Term terms[] = {in[0]->bits, in[1]->bits, in[2]->bits};
    guint width = terms[0].width;
    Term fused = term_apply(TERM_FMA, width, format, terms, 3);

    if (op == OP_FMA)
        return fused;

    Term product = term_apply(TERM_FMUL, width, format, terms, 2);
    Term apart = apply(TERM_FADD, width, format, product, terms[2]);
    return term_ite(choose_if(machine, term_ne(fused, apart), CHOICE_OTHER, 1), fused, apart);
}

/* For the operations whose NaNs are not fixed. */
static Term calculate(Machine *machine, const Row *row, FloatFormat format, const Lane *const *in)
{
    static const Rounding roundings[] = {ROUND_DOWN,    ROUND_UP,      ROUND_TO_ZERO, ROUND_AWAY,
                                         ROUND_TO_EVEN, ROUND_TO_EVEN, ROUND_TO_EVEN};
    const Type *to = row->type->scalar;
    Term a = in[0]->bits;

    switch (row->op) {
    case OP_FADD ... OP_FREM:
        return apply(TERM_FADD + (row->op - OP_FADD), a.width, format, a, in[1]->bits);
    case OP_FPTRUNC:
    case OP_FPEXT:
        return apply(TERM_FCONVERT, to->width, format | to->format << 8, a, NO_TERM);
    case OP_CANONICALIZE:
        return a;
    case OP_SQRT:
        if (a.width > 64)
            machine->unsupported(machine, N_("a square root that is wider than a double"));
        return apply(TERM_FSQRT, a.width, format, a, NO_TERM);
    case OP_FMA:
    case OP_FMULADD:
        return multiply_and_add(machine, row->op, format, in);
    case OP_FLOOR ... OP_NEARBYINT:
        return apply(TERM_FROUND, a.width, format | roundings[row->op - OP_FLOOR] << 8, a, NO_TERM);
    default:
        return pick_extreme(machine, row->op, format, a, in[1]->bits);
    }
}

static Term compute_bits(Machine *machine, const Row *row, FloatFormat format,
                         const Lane *const *in, Lane *result)
{
    const Type *to = row->type->scalar;
    Term a = in[0]->bits;

    switch (row->op) {
    case OP_FNEG:
        return term_xor(a, term_sign_bit(a.width));
    case OP_FABS:
        return with_sign(TERM_FALSE, a);
    case OP_COPYSIGN:
        return with_sign(term_is_negative(in[1]->bits), a);
    case OP_FCMP:
        return compare(row->predicate, format, a, in[1]->bits);
    case OP_IS_FPCLASS:
        return float_is_in_class(a, format, row->operands[1]->row->number.bits);
    case OP_FPTOUI:
    case OP_FPTOSI:
    case OP_FPTOUI_SAT:
    case OP_FPTOSI_SAT:
        return convert_to_integer(machine, row, format, a, result);
    case OP_UITOFP:
    case OP_SITOFP:
        if (row->flags & FLAG_NNEG)
            poison_if(machine, result, term_is_negative(a),
                      N_("The operand is negative, and the instruction has nneg."));
        return apply(row->op == OP_SITOFP ? TERM_FROM_SIGNED : TERM_FROM_UNSIGNED, to->width,
                     to->format, a, NO_TERM);
    default:
        return settle_nan(machine, calculate(machine, row, format, in), to->format, format, in,
                          row->n_operands);
    }
}

static bool tells_nans_apart(const Row *row)
{
    guint classes = row->op == OP_IS_FPCLASS ? row->operands[1]->row->number.bits & CLASS_NAN : 0;

    return row->op == OP_MINNUM || row->op == OP_MAXNUM || (classes && classes != CLASS_NAN);
}

void compute_float(Machine *machine, const Row *row, const Type *from, const Lane *const *in,
                   Lane *result)
{
    const Type *to = row->type->scalar;
    Lane copies[3] = {*in[0], *in[1], *in[2]};
    Flags flags = row->op == OP_FCMP ? row->flags & ~FLAG_NSZ : row->flags;

    bool keeps_bits = row->op == OP_FNEG || row->op == OP_FABS || row->op == OP_COPYSIGN;

    for (guint i = 0; from->kind == TYPE_FLOAT && i < MIN(row->n_operands, 3); i++) {
        if (copies[i].bits.taint & TAINT_SURELY_NAN && !keeps_bits && !tells_nans_apart(row))
            copies[i].bits.taint = 0;
        apply_flags(machine, flags, from->format, &copies[i], result);
    }
    result->bits = compute_bits(machine, row, from->format,
                                (const Lane *[]){&copies[0], &copies[1], &copies[2]}, result);
    if (keeps_bits)
        result->bits.taint |= in[0]->bits.taint & TAINT_SURELY_NAN;
    if (to->kind == TYPE_FLOAT)
        apply_flags(machine, flags, to->format, result, result);
    if (flags & FLAG_APPROXIMATE)
        result->bits.taint = (result->bits.taint & ~TAINT_SURELY_NAN) | TAINT_CHOICE;
    if (flags & FLAG_APPROXIMATE && flags & (FLAG_NNAN | FLAG_NINF))
        result->poison.taint |= TAINT_CHOICE;
}
