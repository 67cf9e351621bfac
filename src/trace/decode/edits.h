/* Reads a step's edits, and checks that each fits the module as it stands. */
#pragma once

#include "trace/decode/excerpt.h"
#include "trace/decode/reader.h"
#include "trace/tree.h"

typedef struct {
    Reader *reader;
    Arena *arena;
    Tree *head;         /* the module after the latest edit */
    GByteArray *levels; /* by id: 1 + the PhistepLevel of each row so far; else 0 */
    gsize highest_id;   /* each id was written at least once, so the bytes read so far bound them */
    guint version;
    const Excerpt *excerpt;  /* NULL when the whole trace is read */
    guint step;              /* its number */
    gboolean head_owns_rows; /* and debug records. Those that it loses go to the arena. */
    GArray *input_edits;     /* while the input is read: the two lists that its parts add to */
    GArray *input_debug_edits;

    /* What ids are told from, since version 3. */
    PhistepId first_id;
    PhistepId last_id;
    PhistepId last_parent;
} EditReader;

/* Whether a row of this level has had the id. It may be erased by now. */
gboolean id_has_level(const GByteArray *levels, PhistepId id, PhistepLevel level);

/* An id keeps its level for life, also if its row is erased and comes back. Returns FALSE if it
 * had another. */
gboolean id_set_level(GByteArray *levels, PhistepId id, PhistepLevel level);

void decode_edits(EditReader *source, PhistepStep *step);

/* Gives the step's new rows their source lines. `symbols` is numbered from 1. */
void decode_lines(const EditReader *source, const PhistepStep *step, const GPtrArray *symbols);

/* A step whose events had no line takes that of its first row which has one. */
void decode_fill_in_source(PhistepStep *step);

/* The ids of the first link are told from those of `last`, which becomes the last one. */
const PhistepLink *decode_links(const EditReader *source, PhistepLink *last, guint *n_links);
