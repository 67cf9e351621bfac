/* Keeps the latest answers of analyses, and picks those that bear on a step. Nothing here asks an
 * analysis, since its caches would change what the pass does next. */
#pragma once

#include "worker/mirror/changes.h"

/* After an event: the answers since the last one led to the open step. */
void facts_claim(void);

/* The answers so far led to nothing, or to a step that has been sent. */
void facts_forget(void);

void facts_start_pass(void);

/* Gives the open step its facts, which are valid until the next call. */
void facts_add_to_step(const Changes *changes, EncodedStep *step);
