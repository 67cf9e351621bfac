/* Follows a trace's steps without keeping them or their rows. That is enough to index them, and to
 * tell that a judge would have nothing to say. It reads versions from 3, and trusts no byte. */
#pragma once

#include "trace/decode/reader.h"
#include "trace/trace.h"

/* A step lists the owners of the rows that it edits, each as twice its id plus this flag. The flag
 * says that the others' readers need these edits too, and so the owner's past. */
enum { OWNER_IS_SHARED = 1 };

typedef struct {
    GArray *owners; /* of the latest step or part of the input, as guint64 */
    guint n_steps;  /* with the input */
    gboolean input_has_body;
    gboolean needs_judge; /* a pass may be in a cycle, or is at a limit */

    PhistepTrace *named; /* is told the names of functions; may be NULL */
    GHashTable *rows;
    GArray *changes; /* of the latest pass */
    guint n_steps_in_pass;
} Skimmer;

void skimmer_init(Skimmer *skimmer, PhistepTrace *named);
void skimmer_clear(Skimmer *skimmer);

void skimmer_start_pass(Skimmer *skimmer);
void skimmer_read_step(Skimmer *skimmer, Reader fields);
void skimmer_read_input_part(Skimmer *skimmer, Reader fields);
