/* Terms: bit-vectors that are either concrete or symbolic. A Boolean is a term of width 1, and a
 * floating-point number is its bits. Operations on concrete terms are folded; the rest go to the
 * solver's `symbolic_apply`. */
#pragma once

#include "worker/bridge/numbers.h"

/* What a term may depend on, other than the inputs. Operations pass these on. */
typedef enum {
    TAINT_CHOICE = 1 << 0,  /* a choice that is made once: freeze, a NaN's bits, fast-math */
    TAINT_ADDRESS = 1 << 1, /* where an allocation lies */
    TAINT_UNDEF = 1 << 2,   /* undef or uninitialised memory, so each use may see another value */
    TAINT_WHOLLY_UNDEF = 1 << 3, /* and it surely can be any value; comes with TAINT_UNDEF */
    TAINT_SURELY_NAN = 1 << 4,   /* it surely is one, and only which is chosen; with TAINT_CHOICE */
    /* The last two say what a value surely is, so few operations pass them on. */
    TAINTS_PASSED_ON = TAINT_CHOICE | TAINT_ADDRESS | TAINT_UNDEF,
} Taint;

typedef struct {
    guint32 width;
    guint16 taint;
    guint16 is_symbolic; /* with no padding, compilers keep a term in registers */
    union {
        guint64 bits;         /* up to 64 of them, with zeros above */
        const guint64 *words; /* more, the lowest first */
        gpointer symbol;      /* the solver's */
    };
} Term;

/* Gets operands of which at least one is symbolic, and returns the symbol of the result. TermOp
 * says what `width` and `detail` are. */
extern gpointer (*symbolic_apply)(TermOp op, guint width, guint detail, const Term *operands,
                                  guint n_operands);

Term term_apply(TermOp op, guint width, guint detail, const Term *operands, guint n_operands);

/* Wide concrete terms lie on a stack. Releasing a mark frees all that were made after it. */
gsize terms_mark(void);
void terms_release(gsize mark);

Term term_from_words(guint width, const guint64 *words, guint n_words); /* copies, and fits them */
Term term_wide(guint width, guint64 bits);
Term term_ones(guint width);
Term term_sign_bit(guint width);

static inline guint64 low_bits(guint width)
{
    return width >= 64 ? G_MAXUINT64 : (G_GUINT64_CONSTANT(1) << width) - 1;
}

static inline Term term_number(guint width, guint64 bits)
{
    return width > 64 ? term_wide(width, bits) : (Term){width, .bits = bits & low_bits(width)};
}

static inline Term term_symbol(guint width, gpointer symbol)
{
    return (Term){width, .is_symbolic = true, .symbol = symbol};
}

#define TERM_FALSE ((Term){1, .bits = 0})
#define TERM_TRUE ((Term){1, .bits = 1})

/* Of a concrete term. */
static inline const guint64 *term_words(const Term *term)
{
    return term->width > 64 ? term->words : &term->bits;
}

/* This Boolean is false whatever the inputs and the choices. */
static inline bool term_is_never(Term condition)
{
    return !condition.is_symbolic && !condition.bits && !condition.taint;
}

static inline Term term_tainted(Term term, guint taint)
{
    term.taint |= taint;
    return term;
}

Term term_ite(Term condition, Term a, Term b);
Term term_concat(Term high, Term low);
Term term_combine(TermOp op, guint width, Term a, Term b); /* term_binary's rarer cases */

/* The rest is inline because the interpreter spends its time there. */

static inline gint64 sign_extend(guint64 bits, guint width)
{
    return width ? (gint64)(bits << (64 - width)) >> (64 - width) : 0;
}

G_ALWAYS_INLINE static inline guint64 fold_narrow(TermOp op, guint width, guint64 a, guint64 b)
{
    gint64 signed_a = sign_extend(a, width);
    gint64 signed_b = sign_extend(b, width);
    guint64 product = 0;
    gint64 signed_product = 0;

    switch (op) {
    case TERM_ADD:
        return a + b;
    case TERM_SUB:
        return a - b;
    case TERM_MUL:
        return a * b;
    case TERM_UDIV:
        return b ? a / b : G_MAXUINT64;
    case TERM_SDIV:
        if (!b)
            return signed_a < 0 ? 1 : G_MAXUINT64;
        return signed_b == -1 ? -a : (guint64)(signed_a / signed_b);
    case TERM_UREM:
        return b ? a % b : a;
    case TERM_SREM:
        return !b ? a : signed_b == -1 ? 0 : (guint64)(signed_a % signed_b);
    case TERM_SHL:
        return b < width ? a << b : 0;
    case TERM_LSHR:
        return b < width ? a >> b : 0;
    case TERM_ASHR:
        return signed_a >> MIN(b, 63);
    case TERM_AND:
        return a & b;
    case TERM_OR:
        return a | b;
    case TERM_XOR:
        return a ^ b;
    case TERM_EQ:
        return a == b;
    case TERM_ULT:
        return a < b;
    case TERM_SLT:
        return signed_a < signed_b;
    case TERM_UMUL_OVERFLOWS:
        return __builtin_mul_overflow(a, b, &product) || product > low_bits(width);
    default:
        return __builtin_mul_overflow(signed_a, signed_b, &signed_product) ||
               signed_product != sign_extend(signed_product, width);
    }
}

/* For each operation of two operands of one width, comparisons too. */
G_ALWAYS_INLINE static inline Term term_binary(TermOp op, Term a, Term b)
{
    guint width = op >= TERM_EQ ? 1 : a.width;

    if (a.is_symbolic || b.is_symbolic || a.taint || b.taint || a.width > 64)
        return term_combine(op, width, a, b);
    return (Term){width, .bits = fold_narrow(op, a.width, a.bits, b.bits) & low_bits(width)};
}

static inline Term term_extract(Term a, guint lowest, guint width)
{
    if (width == a.width)
        return a;
    a.taint &= ~TAINT_SURELY_NAN;
    if (a.is_symbolic || a.width > 64)
        return term_tainted(term_apply(TERM_EXTRACT, width, lowest, (Term[]){a}, 1), a.taint);
    return (Term){width, a.taint, .bits = a.bits >> lowest & low_bits(width)};
}

/* Extends or truncates. */
static inline Term term_resize(Term a, guint width, bool is_signed)
{
    if (width <= a.width)
        return term_extract(a, 0, width);
    if (a.is_symbolic || width > 64)
        return term_apply(is_signed ? TERM_SEXT : TERM_ZEXT, width, 0, (Term[]){a}, 1);
    return (Term){width, a.taint & TAINTS_PASSED_ON,
                  .bits = is_signed ? sign_extend(a.bits, a.width) & low_bits(width) : a.bits};
}

static inline Term term_or(Term a, Term b)
{
    return a.width == 1 && term_is_never(a)   ? b
           : a.width == 1 && term_is_never(b) ? a
                                              : term_binary(TERM_OR, a, b);
}

#define term_and(a, b) term_binary(TERM_AND, a, b)
#define term_xor(a, b) term_binary(TERM_XOR, a, b)
#define term_add(a, b) term_binary(TERM_ADD, a, b)
#define term_sub(a, b) term_binary(TERM_SUB, a, b)
#define term_eq(a, b) term_binary(TERM_EQ, a, b)
#define term_ult(a, b) term_binary(TERM_ULT, a, b)
#define term_slt(a, b) term_binary(TERM_SLT, a, b)

static inline Term term_not(Term a)
{
    return term_xor(a, a.width == 1 ? TERM_TRUE : term_ones(a.width));
}

static inline Term term_ne(Term a, Term b)
{
    return term_not(term_eq(a, b));
}

static inline Term term_is(Term a, guint64 number)
{
    return term_eq(a, term_number(a.width, number));
}

static inline Term term_is_negative(Term a)
{
    return term_extract(a, a.width - 1, 1);
}
