/* Names as a reader wants them: in their own script, demangled, and not a screen wide. */
#pragma once

#include "phistep.h"

/* How rows are to be spelt. */
typedef struct {
    PhistepTrace *trace;
    gboolean details;
    gboolean mangled;
    guint wrap_columns; /* a line that is wider goes on in the next; 0 for no limit */
} Spelling;

/* A name from the IR, sigil included, with its escapes decoded and cut to a readable length. */
char *spelling_dup_name(const Spelling *spelling, const char *name, gsize length);

/* TRUE if this word of a row is sure to be shown as it is. */
gboolean spelling_is_literal(const char *word, gsize length);

/* A sentence with the names in it spelt as in the picture; NULL for NULL. */
char *spelling_dup_prose(const Spelling *spelling, const char *text);
char *spelling_dup_phrase(const Spelling *spelling, const PhistepPhrase *phrase);

/* A function's name as a heading: "@main", or demangled. */
char *spelling_dup_function(const Spelling *spelling, PhistepId function);

/* FALSE if spelling is sure not to make the row wider than its text. */
gboolean spelling_may_widen(const PhistepRow *row);

/* FALSE if the row is sure to be spelt as it is, when nothing is shortened. */
gboolean spelling_may_alter(const PhistepRow *row);
