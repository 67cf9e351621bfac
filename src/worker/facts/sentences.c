#include "worker/facts/sentences.h"

#include <glib/gi18n.h>

static char *dup_number(const Answer *answer, guint64 number)
{
    if (answer->width == 1)
        return g_strdup(number ? "true" : "false");
    return answer->is_signed ? g_strdup_printf("%" G_GINT64_FORMAT, (gint64)number)
                             : g_strdup_printf("%" G_GUINT64_FORMAT, number);
}

static char *dup_mask(guint64 mask)
{
    return g_strdup_printf("0x%" G_GINT64_MODIFIER "x", mask);
}

static char *dup_truth(guint64 is_true)
{
    return g_strdup(is_true ? "true" : "false");
}

static char *dup_comparison(const char *left, guint64 predicate, const char *right)
{
    static const char *const names[] = {"eq",  "ne",  "ugt", "uge", "ult",
                                        "ule", "sgt", "sge", "slt", "sle"};

    return g_strdup_printf("icmp %s %s, %s", names[predicate - LLVMIntEQ], left, right);
}

static gboolean is_low_mask(guint64 bits)
{
    return (bits & (bits + 1)) == 0;
}

static const char *word_known_bits(const Answer *answer, char **words)
{
    guint64 all = G_MAXUINT64 >> (64 - answer->width);
    guint64 zeros = answer->numbers[0];
    guint64 ones = answer->numbers[1];
    guint64 most = all & ~zeros;
    guint64 stride = most & -most;

    if (most == ones) {
        words[1] = dup_number(answer, ones);
        return N_("Known bits: {0} is {1}.");
    }
    if (ones || !is_low_mask(most | (stride - 1))) {
        words[1] = dup_mask(zeros ?: ones);
        words[2] = dup_mask(ones);
        return !ones    ? N_("Known bits: in {0}, the bits {1} are 0.")
               : !zeros ? N_("Known bits: in {0}, the bits {1} are 1.")
                        : N_("Known bits: in {0}, the bits {1} are 0 and the bits {2} are 1.");
    }
    words[1] = dup_number(answer, stride > 1 ? stride : most);
    words[2] = dup_number(answer, most);
    if (stride == 1)
        return most == all >> 1 ? N_("Known bits: {0} is not negative.")
                                : N_("Known bits: {0} is from 0 to {1}.");
    return (most | (stride - 1)) == all
               ? N_("Known bits: {0} is a multiple of {1}.")
               : N_("Known bits: {0} is a multiple of {1}, from 0 to {2}.");
}

static const char *word_range(const Answer *answer, char **words)
{
    gboolean is_single = answer->numbers[0] == answer->numbers[1];

    words[1] = dup_number(answer, answer->numbers[0]);
    words[3] = dup_number(answer, answer->numbers[1]);
    if (answer->kind == ANSWER_GAP)
        return is_single ? N_("Value ranges: {0} is not {1} here.")
                         : N_("Value ranges: {0} is not from {1} to {3} here.");
    return is_single ? N_("Value ranges: {0} is {1} here.")
                     : N_("Value ranges: {0} is from {1} to {3} here.");
}

/* Sets the words that are not the values' names. */
static const char *word_answer(const Answer *answer, const char *const *names,
                               const char *const *expressions, char **words)
{
    const guint64 *numbers = answer->numbers;

    switch (answer->kind) {
    case ANSWER_KNOWN_BITS:
        return word_known_bits(answer, words);
    case ANSWER_ZERO_BITS:
        words[1] = dup_mask(numbers[0]);
        return N_("Known bits: in {0}, the bits {1} are 0.");
    case ANSWER_SIGN_BITS:
        words[1] = g_strdup_printf("%u", (guint)numbers[0]);
        return N_("Known bits: the top {1} bits of {0} are all the same.");
    case ANSWER_USED_BITS:
        words[1] = dup_mask(numbers[0]);
        return N_("Demanded bits: of {0}, only the bits {1} are used.");
    case ANSWER_NOT_ZERO:
        return numbers[0] ? N_("Known bits: {0} is not null.") : N_("Known bits: {0} is not zero.");
    case ANSWER_NOT_NEGATIVE:
        return N_("Known bits: {0} is not negative.");
    case ANSWER_NO_COMMON_BITS:
        return N_("Known bits: no bit is 1 in both {0} and {1}.");
    case ANSWER_NO_WRAP:
        words[3] = g_strdup_printf("%s %c %s", names[0], (char)numbers[0], names[1]);
        return answer->is_signed ? N_("Known bits: {3} does not overflow as a signed number.")
                                 : N_("Known bits: {3} does not overflow as an unsigned number.");
    case ANSWER_IMPLICATION:
        words[3] = dup_truth(numbers[0]);
        words[4] = dup_truth(numbers[1]);
        return N_("Conditions: where {1} is {4}, {0} is {3}.");
    case ANSWER_RANGE:
    case ANSWER_GAP:
        return word_range(answer, words);
    case ANSWER_CONSTANT:
        return names[2] ? N_("Value ranges: {0} is {1} on the edge from {2}.")
                        : N_("Value ranges: {0} is {1} here.");
    case ANSWER_ONLY_CASE:
        return N_("Value ranges: the switch can get only one value, {0}.");
    case ANSWER_COMPARISON:
    case ANSWER_DOMINATING:
        words[3] = dup_comparison(names[0], numbers[0], names[1]);
        words[4] = dup_truth(numbers[1]);
        return answer->kind == ANSWER_DOMINATING
                   ? N_("Conditions: after the branch above, {3} is {4}.")
               : names[2] ? N_("Value ranges: {3} is {4} on the edge from {2}.")
                          : N_("Value ranges: {3} is {4} here.");
    case ANSWER_NO_ALIAS:
        return N_("Alias analysis: the accesses at {0} and {1} do not overlap.");
    case ANSWER_MUST_ALIAS:
        return N_("Alias analysis: {0} and {1} are the same address.");
    case ANSWER_NO_WRITE:
        return N_("Alias analysis: the call of {1} does not write at {0}.");
    case ANSWER_ORDER:
        words[3] = dup_comparison(expressions[0], numbers[0], expressions[1]);
        words[4] = dup_truth(numbers[1]);
        return N_("Scalar evolution: {3} is always {4} here.");
    case ANSWER_TRIP_COUNT:
        words[3] = g_strdup_printf("%u", (guint)numbers[0]);
        return N_("Scalar evolution: the trip count of the loop at {0} is {3}.");
    case ANSWER_EXIT_TRIP_COUNT:
        words[3] = g_strdup_printf("%u", (guint)numbers[0]);
        return N_("Scalar evolution: the loop at {0} would leave from {1} on trip {3}.");
    default:
        words[3] = g_strdup(expressions[0]);
        return answer->kind == ANSWER_EVOLUTION ? N_("Scalar evolution: {0} comes to {3}.")
               : answer->kind == ANSWER_BACK_EDGES
                   ? N_("Scalar evolution: the back-edge count of the loop at {0} is {3}.")
               : answer->kind == ANSWER_MOST_BACK_EDGES
                   ? N_("Scalar evolution: the back-edge count of the loop at {0} is at most {3}.")
                   : N_("Scalar evolution: the loop at {0} would leave from {1} at a back-edge "
                        "count of {3}.");
    }
}

Phrase sentence_of_answer(const Answer *answer, const char *const *names,
                          const char *const *expressions, char **words)
{
    Phrase sentence = {word_answer(answer, names, expressions, words), (const char *const *)words};

    for (guint i = 0; i < MOST_WORDS_IN_FACT; i++) {
        char hole[] = {'{', (char)('0' + i), '}', '\0'};
        if (!strstr(sentence.text, hole)) {
            g_clear_pointer(&words[i], g_free);
            continue;
        }
        words[i] = words[i] ?: g_strdup(i < ANSWER_VALUES ? names[i] : "");
        sentence.n_words = i + 1;
    }
    return sentence;
}
