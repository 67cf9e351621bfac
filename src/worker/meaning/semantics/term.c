#include "worker/meaning/semantics/term.h"

#include <math.h>
#include <string.h>

enum { WORDS_PER_CHUNK = 1 << 18 }; /* LLVM's widest integer takes half of that */

gpointer (*symbolic_apply)(TermOp op, guint width, guint detail, const Term *operands,
                           guint n_operands);

/* ---- Wide terms ---- */

static GPtrArray *chunks;
static gsize n_words_used;

gsize terms_mark(void)
{
    return n_words_used * sizeof(guint64);
}

void terms_release(gsize mark)
{
    n_words_used = mark / sizeof(guint64);
}

static guint count_words(guint width)
{
    return (width + 63) / 64;
}

static guint64 *allocate_words(guint width)
{
    guint count = count_words(width);

    if (n_words_used % WORDS_PER_CHUNK + count > WORDS_PER_CHUNK)
        n_words_used += WORDS_PER_CHUNK - n_words_used % WORDS_PER_CHUNK;
    chunks = chunks ?: g_ptr_array_new();
    if (n_words_used / WORDS_PER_CHUNK == chunks->len)
        g_ptr_array_add(chunks, g_new(guint64, WORDS_PER_CHUNK));

    guint64 *chunk = chunks->pdata[n_words_used / WORDS_PER_CHUNK];
    guint64 *words = chunk + n_words_used % WORDS_PER_CHUNK;
    n_words_used += count;
    return memset(words, 0, count * sizeof *words);
}

Term term_from_words(guint width, const guint64 *words, guint n_words)
{
    if (width <= 64)
        return (Term){width, .bits = words[0] & low_bits(width)};

    guint64 *copy = allocate_words(width);
    memcpy(copy, words, MIN(n_words, count_words(width)) * sizeof *words);
    copy[count_words(width) - 1] &= low_bits((width - 1) % 64 + 1);
    return (Term){width, .words = copy};
}

Term term_wide(guint width, guint64 bits)
{
    return term_from_words(width, &bits, 1);
}

Term term_ones(guint width)
{
    return width <= 64 ? term_number(width, G_MAXUINT64) : term_resize(TERM_TRUE, width, true);
}

Term term_sign_bit(guint width)
{
    return width <= 64 ? term_number(width, G_GUINT64_CONSTANT(1) << (width - 1))
                       : term_concat(TERM_TRUE, term_number(width - 1, 0));
}

/* ---- Folding ---- */

/* APFloat has no square root. Rounding twice is harmless, as a double has over twice the digits. */
static Term fold_square_root(Term a, FloatFormat format)
{
    Term wide = term_apply(TERM_FCONVERT, 64, format | FLOAT_DOUBLE << 8, &a, 1);
    double number = 0;

    memcpy(&number, &wide.bits, sizeof number);
    number = sqrt(number);
    memcpy(&wide.bits, &number, sizeof number);
    return term_apply(TERM_FCONVERT, a.width, FLOAT_DOUBLE | format << 8, &wide, 1);
}

Term term_apply(TermOp op, guint width, guint detail, const Term *operands, guint n_operands)
{
    Term result = {width};
    Number numbers[3];

    for (guint i = 0; i < n_operands; i++) {
        result.taint |= operands[i].taint & TAINTS_PASSED_ON;
        result.is_symbolic |= operands[i].is_symbolic;
        numbers[i] = (Number){operands[i].width, term_words(&operands[i])};
    }
    if (result.is_symbolic) {
        result.symbol = symbolic_apply(op, width, detail, operands, n_operands);
    } else if (op == TERM_FSQRT) {
        result = fold_square_root(operands[0], detail);
    } else if (width <= 64) {
        bridge_calculate(op, width, detail, numbers, &result.bits);
    } else {
        guint64 *words = allocate_words(width);
        bridge_calculate(op, width, detail, numbers, words);
        result.words = words;
    }
    return result;
}

/* ---- Operations ---- */

static bool is_surely(Term term, guint64 bits)
{
    return !term.is_symbolic && !term.taint && term.width <= 64 && term.bits == bits;
}

/* What one known operand settles needs no solver, and takes no taint from the other. */
Term term_combine(TermOp op, guint width, Term a, Term b)
{
    if (op == TERM_AND || op == TERM_OR) {
        guint64 absorbing = op == TERM_AND ? 0 : low_bits(width);
        guint64 neutral = absorbing ^ low_bits(width);
        if (is_surely(a, absorbing) || is_surely(b, neutral))
            return a;
        if (is_surely(b, absorbing) || is_surely(a, neutral))
            return b;
    }
    if ((op == TERM_ADD || op == TERM_SUB || op == TERM_XOR) && is_surely(b, 0))
        return a;

    Term result = {width, (a.taint | b.taint) & TAINTS_PASSED_ON};
    if (a.is_symbolic || b.is_symbolic || a.width > 64)
        result = term_apply(op, width, 0, (Term[]){a, b}, 2);
    else
        result.bits = fold_narrow(op, a.width, a.bits, b.bits) & low_bits(width);
    if (op == TERM_ADD || op == TERM_SUB || op == TERM_XOR || op == TERM_EQ)
        result.taint |= (a.taint | b.taint) & TAINT_WHOLLY_UNDEF;
    return result;
}

Term term_ite(Term condition, Term a, Term b)
{
    if (!condition.is_symbolic && !condition.taint)
        return condition.bits ? a : b;
    if (a.is_symbolic == b.is_symbolic && a.bits == b.bits && a.taint == b.taint && !a.taint)
        return a;
    if (condition.is_symbolic)
        return term_apply(TERM_ITE, a.width, 0, (Term[]){condition, a, b}, 3);

    Term result = condition.bits ? a : b;
    result.taint = (condition.taint | a.taint | b.taint) & TAINTS_PASSED_ON;
    return result;
}

Term term_concat(Term high, Term low)
{
    guint width = high.width + low.width;
    guint taint = ((high.taint | low.taint) & TAINTS_PASSED_ON) |
                  (high.taint & low.taint & TAINT_WHOLLY_UNDEF);

    if (high.is_symbolic || low.is_symbolic || width > 64)
        return term_tainted(term_apply(TERM_CONCAT, width, 0, (Term[]){high, low}, 2), taint);
    return (Term){width, taint, .bits = high.bits << low.width | low.bits};
}
