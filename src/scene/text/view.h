/* What one block shows in one scene: its entries from the top down, and where it leads. */
#pragma once

#include "scene/text/exits.h"
#include "scene/text/listing.h"

/* A row, an insertion point, or a stand-in for rows that are left out. */
typedef struct {
    const PhistepRow *row; /* as it is on this side; NULL unless it is a row */
    RowDiff pair;
    Mark mark;
    char *note;       /* in small print, or NULL */
    Listing *listing; /* made by view_get_listing() */
    guint line;
    guint n_lines;
} Entry;

typedef struct {
    const PhistepRow *label;
    Mark mark;
    GArray *entries;
    GArray *exits; /* in branch order */
    guint n_lines;
    gboolean has_phi;
} View;

/* What the views of one scene are made from. */
typedef struct {
    const Spelling *spelling;
    const Diff *diff;
    DiffSide side;
    gboolean near;           /* leave out the rows that are far from any mark */
    PhistepState *state;     /* for the blocks that the change leaves alone */
    GHashTable *line_counts; /* by row: a cache that outlives the views */
    PhistepId kept;          /* a row that is never left out */
    GHashTable *excerpt;     /* the ids of the only rows that are shown; or NULL */
} Viewpoint;

/* NULL if the block is not there on this side. */
View *view_new(const Viewpoint *viewpoint, PhistepId block);
void view_free(View *view);

const Listing *view_get_listing(const Viewpoint *viewpoint, Entry *entry);

/* The block's name without its sigil. */
char *view_dup_title(const Viewpoint *viewpoint, const View *view);

/* The width that a block needs for this entry. */
double view_measure_entry(const Viewpoint *viewpoint, Entry *entry);
double view_get_height(const View *view);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(View, view_free)
