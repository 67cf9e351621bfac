/* Most claims that are put to the solver are false, since a query starts narrow and is widened when
 * it fails. Bit-blasting takes milliseconds to see that. This finds most such counterexamples in
 * microseconds. It can never prove a claim. */
#pragma once

#include "worker/meaning/semantics/term.h"

/* Forgets all terms. */
void local_search_begin(void);

/* Each symbolic term must be noted as it is made. A variable is an unknown with no argument. */
void local_search_note_operation(Term result, TermOp op, guint detail, const Term *operands,
                                 guint n_operands);
void local_search_note_unknown(Term result, guint name, const Term *argument);

/* Whether it found values of the unknowns that make the claim false. */
bool local_search_refute(Term claim);

/* After a refutation: the term's value in the counterexample. */
Term local_search_evaluate(Term term);
