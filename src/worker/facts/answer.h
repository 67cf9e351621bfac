/* What an analysis told a pass, as the hooks in bridge/hooks/answers.h see it. */
#pragma once

#include <glib.h>
#include <llvm-c/Core.h>
#include <stdbool.h>

G_BEGIN_DECLS

/* With the values, and after a semicolon the numbers, that each has. */
typedef enum {
    ANSWER_KNOWN_BITS,     /* a value; its bits that are 0, and those that are 1 */
    ANSWER_ZERO_BITS,      /* a value; a mask */
    ANSWER_SIGN_BITS,      /* a value; how many */
    ANSWER_USED_BITS,      /* a value; a mask */
    ANSWER_NOT_ZERO,       /* a value; whether it is a pointer */
    ANSWER_NOT_NEGATIVE,   /* a value */
    ANSWER_NO_COMMON_BITS, /* two values */
    ANSWER_NO_WRAP,        /* two operands; the operator's sign */
    ANSWER_IMPLICATION,    /* a consequence and its premise; the truth of each */
    ANSWER_RANGE,          /* a value; the least and the most that it can be */
    ANSWER_GAP,            /* a value; the least and the most that it cannot be */
    ANSWER_CONSTANT,       /* a value and its constant */
    ANSWER_ONLY_CASE,      /* the constant that a switch tests */
    ANSWER_COMPARISON,     /* two operands; the predicate, and its truth */
    ANSWER_DOMINATING,     /* likewise, from a branch above */
    ANSWER_NO_ALIAS,       /* two pointers */
    ANSWER_MUST_ALIAS,     /* two pointers */
    ANSWER_NO_WRITE,       /* a pointer and a callee */
    ANSWER_EVOLUTION,      /* a value, with an expression */
    ANSWER_ORDER,          /* two expressions; the predicate, and its truth */
    /* These are of a loop's header. */
    ANSWER_TRIP_COUNT,      /* a header; the count */
    ANSWER_EXIT_TRIP_COUNT, /* a header and an exiting block; the count */
    ANSWER_BACK_EDGES,      /* a header, with an expression */
    ANSWER_MOST_BACK_EDGES, /* likewise */
    ANSWER_EXIT_COUNT,      /* a header and an exiting block, with an expression */
} AnswerKind;

enum { ANSWER_VALUES = 3, ANSWER_EXPRESSIONS = 2, LONGEST_EXPRESSION = 120 };

typedef struct {
    AnswerKind kind;
    LLVMValueRef values[ANSWER_VALUES]; /* the last is the block whose edge it holds on, if any */
    guint64 numbers[2];
    guint width;
    bool is_signed;
    LLVMValueRef context;                          /* the instruction at which it holds, or NULL */
    gconstpointer expressions[ANSWER_EXPRESSIONS]; /* SCEVs */
} Answer;

/* Allocates nothing, and changes nothing that LLVM or the mirror can see. */
void facts_note_answer(const Answer *answer);

G_END_DECLS
