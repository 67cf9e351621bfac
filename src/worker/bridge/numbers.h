/* LLVM's arithmetic on wide integers and on floating point. */
#pragma once

#include <glib.h>
#include <stdbool.h>

G_BEGIN_DECLS

typedef enum {
    FLOAT_HALF,
    FLOAT_BFLOAT,
    FLOAT_SINGLE,
    FLOAT_DOUBLE,
    FLOAT_QUAD,
    FLOAT_X87, /* its significand has an explicit leading bit */
} FloatFormat;

/* Each is SMT-LIB's operation, also for a divisor of zero and for a shift that is too far. An
 * operation comes with the width of its result, and some with a detail. */
typedef enum {
    TERM_ADD,
    TERM_SUB,
    TERM_MUL,
    TERM_UDIV,
    TERM_SDIV,
    TERM_UREM,
    TERM_SREM,
    TERM_SHL,
    TERM_LSHR,
    TERM_ASHR,
    TERM_AND,
    TERM_OR,
    TERM_XOR,
    TERM_EQ, /* from here to TERM_SMUL_OVERFLOWS, the result is a Boolean */
    TERM_ULT,
    TERM_SLT,
    TERM_UMUL_OVERFLOWS,
    TERM_SMUL_OVERFLOWS, /* in either direction */
    TERM_ITE,
    TERM_EXTRACT, /* the detail is the lowest bit */
    TERM_CONCAT,  /* the first operand is the high part */
    TERM_ZEXT,
    TERM_SEXT,

    /* The detail's low byte is the FloatFormat. Rounding is to the nearest, ties to even. A result
     * that is NaN may be any NaN. For concrete operands, the first four take another Rounding, plus
     * one, in the second byte. */
    TERM_FADD,
    TERM_FSUB,
    TERM_FMUL,
    TERM_FDIV,
    TERM_FREM, /* C's fmod, which is not SMT-LIB's fp.rem */
    TERM_FMA,
    TERM_FSQRT,
    TERM_FROUND,   /* to an integral value; the detail's second byte is the Rounding */
    TERM_FEQ,      /* a Boolean */
    TERM_FLT,      /* a Boolean */
    TERM_FCONVERT, /* the detail's second byte is the result's format */
    TERM_FROM_SIGNED,
    TERM_FROM_UNSIGNED,
    TERM_TO_SIGNED, /* towards zero; any value if it does not fit */
    TERM_TO_UNSIGNED,
} TermOp;

typedef enum {
    ROUND_TO_ZERO,
    ROUND_TO_EVEN,
    ROUND_UP,
    ROUND_DOWN,
    ROUND_AWAY, /* to the nearest, ties away from zero */
} Rounding;

typedef struct {
    guint width;
    const guint64 *words;
} Number;

/* For all but TERM_ITE and TERM_FSQRT. */
void bridge_calculate(TermOp op, guint width, guint detail, const Number *operands,
                      guint64 *result);

/* As IR has them, without a type. */
void bridge_print_integer(Number number, GString *out);
void bridge_print_float(Number number, gpointer type, GString *out);

G_END_DECLS
