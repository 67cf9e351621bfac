/* The net effect of a range of steps on one function, block by block. Rows are matched by id, never
 * by their text. word-diff.h compares the two versions of a changed row. */
#pragma once

#include "analysis/marks.h"

typedef enum {
    DIFF_SIDE_BOTH,   /* after the step, with what it deleted struck through */
    DIFF_SIDE_BEFORE, /* the left panel of a comparison */
    DIFF_SIDE_AFTER,  /* the right panel */
} DiffSide;

/* One line of a diff. A row that moves has two: where it leaves, and where it arrives. */
typedef struct {
    const PhistepRow *old_row; /* NULL if it was inserted */
    const PhistepRow *new_row; /* NULL if it was deleted */
    const PhistepRow *peer;    /* the block at the other end of a move */
    Mark mark;
} RowDiff;

typedef struct {
    PhistepId id;
    RowDiff label;
    GArray *rows;    /* RowDiff: the rows before and the rows after, interleaved */
    gboolean sparse; /* `rows` has only the edited rows, in no order */
} BlockDiff;

typedef struct {
    guint from;
    guint to;
    const PhistepStep *step; /* if the range is one step */
    RowDiff signature;
    GPtrArray *blocks;    /* BlockDiff: those that are edited or hold a subject, by importance */
    GHashTable *by_id;    /* the same */
    GHashTable *subjects; /* ids */
    PhistepId fault;      /* the offending row or block, or 0 */
    guint n_points;       /* how many insertion points there are */
} Diff;

/* Leaves `state` at step `to`. `fault` and `large` may be NULL. `large` is a set of block ids: to
 * save reading all their rows, these blocks come out sparse, unless the block itself is edited. */
Diff *diff_new(PhistepTrace *trace, PhistepState *state, PhistepId function, guint from, guint to,
               const PhistepFault *fault, GHashTable *large);
void diff_free(Diff *diff);

/* NULL if it is not involved. */
const BlockDiff *diff_get_block(const Diff *diff, PhistepId block);

/* The RowDiffs of any block, involved or not, and that of its label. NULL if the function has no
 * such block on either side. It may seek `state` to step `to`. */
GArray *diff_list_rows(const Diff *diff, PhistepState *state, PhistepId block, RowDiff *label);

/* The row's own mark; else MARK_SUBJECT if the step's reason is about it. */
Mark diff_get_mark(const Diff *diff, const RowDiff *pair);

/* The version that this side shows. */
const PhistepRow *row_diff_get_row(const RowDiff *pair, DiffSide side);

/* Whether the row is new to the function. */
gboolean row_diff_is_inserted(const RowDiff *pair);

/* Whether this side shows the line. */
gboolean row_diff_is_on_side(const RowDiff *pair, DiffSide side);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diff, diff_free)
