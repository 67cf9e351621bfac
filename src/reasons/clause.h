/* The conditions of an entry, as docs/reasons.md describes them, and their reader. */
#pragma once

#include "reasons/properties.h"

/* Reports a mistake in the catalogue, and is FALSE. */
#define REFUSE(error, ...)                                                                         \
    (g_set_error(error, G_KEY_FILE_ERROR, G_KEY_FILE_ERROR_INVALID_VALUE, __VA_ARGS__), FALSE)

enum { MOST_VARIABLES = 24, MOST_PROPERTIES = 4, STEP_VARIABLE = 0, NO_VARIABLE = -1 };

/* "$x", "$x.block", "$x:@llvm.*", "_", "0|1", or in a row "...". */
typedef struct {
    int variable;
    const Property *properties[MOST_PROPERTIES + 1]; /* NULL-terminated */
    const char *glob;                                /* or NULL */
    gboolean is_rest;
} Term;

/* "$sum = add nsw $x, 1". */
typedef struct {
    Term result;
    const char *opcode; /* a glob; NULL if there is no row pattern */
    GPtrArray *words;   /* globs, of which those after "!" must be absent */
    GArray *values;     /* of Term; NULL if any will do */
} RowPattern;

typedef enum {
    CLAUSE_EDIT,
    CLAUSE_WAS,
    CLAUSE_NOW,
    CLAUSE_ONLY,
    CLAUSE_REPLACED,
    CLAUSE_IS,
    CLAUSE_MATCHES,
} ClauseKind;

typedef struct {
    ClauseKind kind;
    gboolean is_negated;
    gboolean is_for_every;
    PhistepAction action;
    guint allowed_edits; /* a clause_edit_bit() for each */
    RowPattern row;
    RowPattern new_row; /* of a change */
    Term left;
    Term right;
    GRegex *regex;
} Clause;

/* The conditions of one entry. All must hold. */
typedef struct {
    GArray *clauses;
    GPtrArray *variables; /* their names; the first is "step" */
    guint32 bound;        /* a bit for each that has a value once the clauses hold */
    GStringChunk *texts;
} Condition;

/* Errors are of G_KEY_FILE_ERROR. */
Condition *condition_parse(const char *text, GError **error);
void condition_free(Condition *condition);

/* Reads "x.block", which stands between braces in a sentence. */
gboolean condition_parse_placeholder(const Condition *condition, const char *text, gsize length,
                                     Term *term, GError **error);

static inline guint clause_edit_bit(PhistepAction action, PhistepLevel level)
{
    return 1U << (action * 4 + level);
}

/* Whether the text is one of the glob's choices, which "|" separates. "*" is any run of bytes. */
gboolean glob_matches(const char *glob, const char *text, gsize length);
