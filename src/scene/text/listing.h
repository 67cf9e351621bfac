/* A row as it is shown: coloured, without its details, wrapped and shortened. */
#pragma once

#include "analysis/diff.h"
#include "scene/text/tokens.h"

G_BEGIN_DECLS

/* A PHI or a switch that is wider takes a line for each item. */
enum { LISTING_WRAP_COLUMNS = 72 };

typedef struct {
    guint start; /* bytes */
    guint length;
    guint column;
    guint n_columns;
    PhistepId id;    /* what it names, or 0 */
    guint8 ink;      /* Ink */
    guint8 flags;    /* TextFlags */
    PhistepId input; /* as in a Token */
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

/* How rows are to be spelt. */
typedef struct {
    PhistepTrace *trace;
    gboolean details;
    gboolean mangled;
} Spelling;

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

/* A name from the IR, sigil included, with its escapes decoded and cut to a readable length. */
char *spelling_dup_name(const Spelling *spelling, const char *name, gsize length);

/* TRUE if this word of a row is sure to be shown as it is. */
gboolean spelling_is_literal(const char *word, gsize length);

/* A sentence with the names in it spelt as in the picture; NULL for NULL. */
char *spelling_dup_prose(const Spelling *spelling, const char *text);
char *spelling_dup_phrase(const Spelling *spelling, const PhistepPhrase *phrase);

/* A function's name as a heading: "@main", or demangled. */
char *spelling_dup_function(const Spelling *spelling, PhistepId function);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Listing, listing_free)

G_END_DECLS
