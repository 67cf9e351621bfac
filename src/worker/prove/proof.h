/* Proves that one body refines another, for every input. */
#pragma once

#include "worker/prove/symbolic/query.h"

/* Both are valid, and the rest of the module is the same for both. `on_model` is told of values
 * that are worth a run. */
bool proof_of_step(Body *old, Body *new, ModelFunc on_model, gpointer data);

/* Path by path, so neither may have a loop. They need have no row in common. */
bool proof_of_whole(const Body *old, const Body *new, ModelFunc on_model, gpointer data);

/* Whether no choice makes the function undefined on these arguments, or lets it return this. Only
 * for one block that does nothing but compute. */
bool proof_of_impossible_result(Node *function, const Lane *const *arguments, const Lane *result);
