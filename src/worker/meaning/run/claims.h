/* Attributes and metadata that the interpreter does not enforce. Where one may be broken, the run
 * gets a doubt. */
#pragma once

#include "worker/meaning/run/runner.h"

/* What a call in progress has changed in the memory's claims. */
typedef struct {
    Fences outer_fences;
    guint16 outer_alias_tag;
    GArray *lent;
} Claims;

/* For the start of a frame; `call` may be NULL. It also copies the arguments that have byval. */
Claims claims_begin(Frame *frame, const Row *call, Flags flags);
void claims_check_result(Frame *frame, const Row *call, const Lane *result);
void claims_end(Memory *memory, const Claims *claims);

/* Of an argument. The row may be NULL. */
bool row_hinders_capture(const Row *row, guint index);

void note_doubts(Runner *runner, const Row *row);
