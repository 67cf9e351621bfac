/* What the files of the semantics share. Each family of instructions has a file. */
#pragma once

#include "worker/meaning/semantics/semantics.h"

#include <glib/gi18n.h>

static inline void undefined_if(Machine *machine, Term condition, const char *reason)
{
    if (!term_is_never(condition))
        machine->undefined_if(machine, condition, reason);
}

static inline void poison_if(Machine *machine, Lane *lane, Term condition, const char *reason)
{
    if (term_is_never(condition))
        return;
    if (machine->poison_if)
        machine->poison_if(machine, term_and(condition, term_not(lane->poison)), reason);
    lane->poison = term_or(lane->poison, condition);
}

static inline Term choose(Machine *machine, ChoiceKind kind, guint width)
{
    return term_tainted(machine->choose(machine, kind, width), TAINT_CHOICE);
}

static inline Lane lane_ite(Term condition, const Lane *a, const Lane *b)
{
    return (Lane){term_ite(condition, a->bits, b->bits), term_ite(condition, a->poison, b->poison),
                  a->object.width ? term_ite(condition, a->object, b->object) : a->object};
}

/* For what does not depend on where the object lies. */
static inline Term as_if_fixed(Term address)
{
    address.taint &= ~TAINT_ADDRESS;
    return address;
}

static inline const Type *operand_type(const Row *row, guint index)
{
    return row->operands[index]->row->type;
}

/* One lane. `in` has three, of which the op uses the first few. `result` starts with their poison.
 */
void compute_integer(Machine *machine, const Row *row, const Lane *const *in, Lane *result);
void compute_float(Machine *machine, const Row *row, const Type *from, const Lane *const *in,
                   Lane *result);
void compute_pointer_cast(const Row *row, const Type *from, const Lane *const *in, Lane *result);

void compute_with_overflow(const Row *row, const Lane *const *operands, Lane *result);
void compute_gep(Machine *machine, const Row *row, const Lane *const *operands, Lane *result);
void compute_access(Machine *machine, const Row *row, const Lane *const *operands, Lane *result);

Term integer_overflows(TermOp op, bool is_signed, Term a, Term b);
Term float_is_in_class(Term bits, FloatFormat format, guint classes);
Term pointer_is_misaligned(const Lane *pointer, guint64 alignment);
