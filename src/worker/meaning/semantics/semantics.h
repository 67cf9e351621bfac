/* What instructions compute, as LangRef has it, for running and for proving alike. A value is an
 * array of its type's lanes. All that is not a function of the operands goes through a Machine. */
#pragma once

#include "worker/meaning/program/program.h"

enum { OBJECT_WIDTH = 32, NO_OBJECT = 0, ANY_OBJECT = 1 };

typedef struct {
    Term bits; /* a pointer's are its address */
    Term poison;
    /* A pointer's provenance, of OBJECT_WIDTH bits; unset in other lanes. It is NO_OBJECT for null,
     * and ANY_OBJECT after inttoptr, which stands for whichever object lies at the address. */
    Term object;
} Lane;

typedef enum {
    CHOICE_UNDEF,    /* one use of undef */
    CHOICE_FREEZE,   /* what freeze makes of poison */
    CHOICE_NAN,      /* which NaN an operation gives */
    CHOICE_ZERO,     /* the sign of a zero, under nsz or in minnum and maxnum */
    CHOICE_OTHER,    /* whether fmuladd fuses, what llvm.is.constant says, and the like */
    CHOICE_ROUNDING, /* the first of four: whether reassoc, arcp, contract or afn is made use of */
} ChoiceKind;

typedef struct Machine Machine;

struct Machine {
    /* Any value is allowed. The caller taints it. */
    Term (*choose)(Machine *machine, ChoiceKind kind, guint width);
    /* Behaviour is undefined if the condition holds. `reason` is a static, translatable sentence.
     * Not called for a condition that term_is_never(). Evaluation goes on afterwards. */
    void (*undefined_if)(Machine *machine, Term condition, const char *reason);
    /* The result is of no use. `what` is a static or interned noun phrase. */
    void (*unsupported)(Machine *machine, const char *what);
    /* May be NULL. Is told of each way in which the row itself makes poison. */
    void (*poison_if)(Machine *machine, Term condition, const char *reason);

    /* Of a function, a variable or a block. */
    Lane (*address_of)(Machine *machine, const Node *node);
    /* Whether the address lies in the pointer's object, living or not, or just past its end. */
    Term (*is_in_bounds)(Machine *machine, const Lane *pointer, Term address);
    Term (*is_dereferenceable)(Machine *machine, const Lane *pointer, guint64 size);
    /* May be NULL. The taint of comparing two pointers' addresses. */
    guint (*taint_of_comparison)(Machine *machine, const Lane *a, const Lane *b, bool is_equality);
    /* These check bounds and constness. Poison and alignment have been checked. */
    void (*load)(Machine *machine, const Lane *pointer, const Type *type, Lane *result);
    void (*store)(Machine *machine, const Lane *pointer, const Type *type, const Lane *value);

    bool null_is_valid; /* in the function at hand */
};

static inline Lane lane_of(Term bits)
{
    return (Lane){bits, TERM_FALSE, {0}};
}

/* Whether meaning_compute() takes it. */
static inline bool op_is_computed(Op op)
{
    return op >= OP_ADD && op < OP_PHI;
}

/* Whether it is computed without memory. It may still be undefined, as a division is. */
static inline bool op_is_pure(Op op)
{
    return op >= OP_ADD && op < OP_LOAD;
}

/* For a constant, a function or a global. Each use of undef is a new choice. */
void meaning_constant(Machine *machine, const Node *node, Lane *result);

/* operands[N] is the value of the row's operand N. This applies the row's flags and promises, and
 * reports a row that is unsupported. `result` overlaps no operand. */
void meaning_compute(Machine *machine, const Row *row, const Lane *const *operands, Lane *result);

/* Applies the fast-math flags of a PHI or a call to its value. */
void meaning_apply_flags(Machine *machine, const Row *row, Lane *value);

/* Makes the value poison, or behaviour undefined, where it breaks them. They may be NULL. */
void meaning_apply_promises(Machine *machine, const Promises *promises, const Type *type,
                            Lane *value);

/* Behaviour is undefined if a lane is poison or undef, as for a branch's condition or a callee. */
void meaning_require_defined(Machine *machine, const Lane *value, guint n_lanes,
                             const char *reason);

/* Whether a br or a switch goes to blocks[successor]. `condition` is NULL if it has none, and must
 * have been required to be defined. */
Term meaning_takes_edge(const Row *row, const Lane *condition, guint successor);

/* With zeros. */
void meaning_fill(const Type *type, Term poison, Lane *result);

/* As a bitcast does. Both have the same number of bits. */
void meaning_reshape(const Lane *from, guint n_from, Lane *to, guint n_to);

Term meaning_data_element(const Row *data, guint64 index, guint width);

Term float_is_nan(Term bits, FloatFormat format);
