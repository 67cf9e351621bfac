/* The net effect of a range of steps on one function, block by block. Rows are matched by id. */
#pragma once

#include "scene/theme.h"

G_BEGIN_DECLS

typedef enum {
    DIFF_SIDE_BOTH,   /* after the step, with what it deleted struck through */
    DIFF_SIDE_BEFORE, /* the left panel of a comparison */
    DIFF_SIDE_AFTER,  /* the right panel */
} DiffSide;

/* A place in a block, and what stood there before and stands there after. */
typedef struct {
    const PhistepRow *old_row; /* NULL if it was inserted */
    const PhistepRow *new_row; /* NULL if it was deleted */
    const PhistepRow *peer;    /* the block at the other end of a move */
    Mark mark;
} Pair;

typedef struct {
    PhistepId id;
    Pair label;
    GArray *pairs;   /* the rows before and the rows after, interleaved */
    gboolean sparse; /* `pairs` has only the edited rows, in no order */
} BlockDiff;

typedef struct {
    guint from;
    guint to;
    const PhistepStep *step; /* if the range is one step */
    Pair signature;
    GPtrArray *blocks;    /* BlockDiff: those that are edited or hold a subject, by importance */
    GHashTable *by_id;    /* the same */
    GHashTable *subjects; /* ids */
    PhistepId fault;      /* the offending row or block, or 0 */
    guint n_points;       /* places where rows were inserted */
} Diff;

/* Leaves `state` at step `to`. `fault` may be NULL. So may `large`, whose keys are the blocks that
 * are better not read through: those come out sparse, unless they are edited themselves. */
Diff *diff_new(PhistepTrace *trace, PhistepState *state, PhistepId function, guint from, guint to,
               const PhistepFault *fault, GHashTable *large);
void diff_free(Diff *diff);

/* NULL if it is not involved. */
const BlockDiff *diff_get_block(const Diff *diff, PhistepId block);

gboolean diff_has_subject(const Diff *diff, PhistepId id);

/* Whether the row is new to the function. */
gboolean pair_is_inserted(const Pair *pair);

/* Whether something stands in this place before the change, or after it. */
gboolean pair_is_on_side(const Pair *pair, DiffSide side);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diff, diff_free)

G_END_DECLS
