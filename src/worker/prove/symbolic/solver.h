/* Symbolic terms, as Z3's. Z3 is loaded when it is first needed. */
#pragma once

#include "worker/meaning/semantics/term.h"

/* Starts a query, which ends the life of all earlier terms. Variables are numbered from here, so
 * that queries of one shape are equal and are solved once. False if Z3 cannot be loaded. */
bool solver_begin(void);

Term solver_variable(guint width);

/* Applies an unknown function. Equal names and widths stand for the same one. */
Term solver_function(guint name, guint width, Term argument);

/* A variable whose value the prover may choose. The guesses are tried before a search. */
typedef struct {
    Term variable;
    Term guesses[2];
} Freedom;

typedef enum { ANSWER_HOLDS, ANSWER_FAILS, ANSWER_TOO_HARD } Answer;

/* Whether, for all values of the other variables, some values of these make the claim true. */
Answer solver_prove(Term claim, const Freedom *freedoms, guint n_freedoms);

/* After ANSWER_FAILS: what the term is in the counterexample. False if that is not known. */
bool solver_read_model(Term term, Term *value);
