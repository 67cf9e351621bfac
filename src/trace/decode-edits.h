/* Reads a step's edits, and checks that each fits the module as it stands. */
#pragma once

#include "trace/reader.h"
#include "trace/tree.h"

typedef struct {
    Reader *reader;
    Arena *arena;
    Tree *head;         /* the module after the latest edit */
    GByteArray *levels; /* by id: 1 + the PhistepLevel of each row so far; else 0 */
    gsize highest_id;   /* each id was written at least once, so the bytes read so far bound them */
} EditReader;

/* Whether a row of this level has had the id. It may be erased by now. */
gboolean id_has_level(const GByteArray *levels, PhistepId id, PhistepLevel level);

void decode_edits(const EditReader *source, PhistepStep *step);
