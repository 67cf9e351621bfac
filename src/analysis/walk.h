/* A walk is one call of a function, row by row. It passes through moments: 0 is the entry, and each
 * later one follows a row, or all the PHIs of a block, which take their inputs at once. */
#pragma once

#include "phistep.h"

#define WALK_LAST_MOMENT G_MAXUINT

/* A row as it was executed. */
typedef struct {
    const PhistepWalkEntry *entry;
    const PhistepRow *row;
    const PhistepRow *block;
    const PhistepRow *other_block; /* that a PHI came from, or that a terminator went to; or NULL */
    char *value;                   /* without types; or NULL */
} WalkedRow;

/* It never changes, so threads may share it. */
typedef struct {
    PhistepTrace *trace;
    PhistepOutcome *outcome;
    char *arguments; /* with their names: "%n = 3, %x = 7" */
    GArray *rows;    /* WalkedRow */
    GArray *ends;    /* by moment: how many of the rows have been executed */
    guint last_moment;
    guint widest_value; /* in characters */
} Walk;

/* Calls the function as it is after `position` of its own steps. `arguments` are separated by
 * commas. `recipe` is that of the witness whose arguments they are, or NULL. Blocks. */
Walk *walk_new(PhistepTrace *trace, PhistepId function, guint position, const char *arguments,
               const char *recipe, GCancellable *cancellable, GError **error);
Walk *walk_ref(Walk *walk);
void walk_unref(Walk *walk);

const WalkedRow *walk_get_row(const Walk *walk, guint index);

/* How many rows have been executed by this moment, or by the last if there are fewer. */
guint walk_count_rows(const Walk *walk, guint moment);

/* What has just happened, in a sentence or two. At the last moment, how the call ended. */
char *walk_describe(const Walk *walk, guint moment);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Walk, walk_unref)
