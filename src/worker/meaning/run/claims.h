/* Attributes and metadata that the interpreter does not enforce. Where one may be broken, the run
 * gets a doubt. */
#pragma once

#include "worker/meaning/run/runner.h"

/* What a call in progress has changed in the memory's claims. */
typedef struct {
    Fences outer_fences;
    GArray *lent;
} Claims;

/* For the start of a frame; `call` may be NULL. It also copies the arguments that have byval. */
Claims claims_begin(Frame *frame, const Row *call, Flags flags);
void claims_end(Memory *memory, const Claims *claims);

void note_doubts(Runner *runner, const Row *row);
