/* A row as it is shown: coloured, without its details, wrapped and shortened. */
#pragma once

#include "analysis/diff.h"
#include "scene/text/metrics.h"
#include "scene/text/spelling.h"
#include "scene/theme.h"

/* A PHI or a switch that is wider takes a line for each item. */
enum { LISTING_WRAP_COLUMNS = 72 };

typedef enum {
    TEXT_BOLD = 1 << 0,
    TEXT_CHANGED = 1 << 1,  /* it differs from the row's other version */
    TEXT_STRUCK = 1 << 2,   /* it is from the old version, shown beside what replaces it */
    TEXT_INCOMING = 1 << 3, /* the block that a PHI's input comes from */
    TEXT_DEFINED = 1 << 4,  /* the row defines it */
} TextFlags;

typedef struct {
    guint start; /* bytes */
    guint length;
    guint column;
    guint n_columns;
    PhistepId id;    /* what it names, or 0 */
    guint8 ink;      /* Ink */
    guint8 flags;    /* TextFlags */
    PhistepId input; /* as in an IrToken */
} Span;

/* There are only spaces between the spans. */
typedef struct {
    char *text;
    Span *spans;
    guint n_spans;
} Line;

typedef struct {
    Line *lines;
    guint n_lines;
    guint n_columns;
} Listing;

/* With two versions of a row, shows the one that `side` asks for and marks where they differ.
 * Otherwise `old_row` is NULL. */
Listing *listing_new(const Spelling *spelling, const PhistepRow *old_row, const PhistepRow *row,
                     DiffSide side);
void listing_free(Listing *listing);

/* A row's text, shortened as in a picture. What differs from `other`, another version of it or
 * NULL, is kept. */
char *scene_abridge_row(PhistepTrace *trace, const PhistepRow *row, const PhistepRow *other);

/* FALSE if the row by itself is sure to take one line. */
gboolean listing_may_wrap(const PhistepRow *row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Listing, listing_free)
