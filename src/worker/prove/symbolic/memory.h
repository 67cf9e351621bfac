/* Objects and bytes, for the solver. Memory is a function of the address alone: objects that live
 * at one time do not overlap, and an access outside its object is undefined. */
#pragma once

#include "worker/meaning/semantics/semantics.h"

/* The names of the solver's functions. A state of memory takes NAMES_OF_A_STATE from
 * FIRST_FREE_NAME on. */
enum {
    NAME_BASE,
    NAME_SIZE,
    NAME_IS_LASTING,
    NAME_OBJECT_AT,
    NAME_ROUNDING,
    FIRST_FREE_NAME = NAME_ROUNDING + 4
};
enum { NAMES_OF_A_STATE = 3 };

typedef struct {
    Term base;
    Term size;
    Term axiom; /* what holds of every object */
} Extent;

Extent object_extent(const Lane *pointer, bool null_is_valid);
Term extent_holds(const Extent *extent, Term address, guint64 size);

/* Whether nothing frees it while the function runs. */
Term object_is_lasting(Term object);

/* Gives a pointer that was made of an integer the object at its address. */
void pointer_resolve(Lane *pointer);

/* A byte is a lane of 8 bits, whose object is ANY_OBJECT unless it is part of a pointer. */
Lane memory_initial_byte(guint state, Term address);

/* Whether each lane takes whole bytes. The next two need that. */
bool type_fills_bytes(const Type *type);

/* The byte at `address` once the value is stored, given what it was. */
Lane memory_overwrite(Lane byte, Term address, Term start, const Type *type, const Lane *value);

/* `bytes` has the type's store size. */
void memory_assemble(const Type *type, const Lane *bytes, Lane *value);

Lane lane_ite(Term condition, Lane a, Lane b);

/* Whether `new` is all that `old` allows. */
Term lanes_refine(const Lane *old, const Lane *new, guint n_lanes);
