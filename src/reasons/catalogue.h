/* The catalogue of reasons. Its files are in data/reasons, and docs/reasons.md has their format. */
#pragma once

#include "reasons/clause.h"

typedef struct {
    const char *name;
    const char *pass; /* a glob; NULL for any pass */
    GStrv frames;     /* globs, of which those after "!" must be absent */
    Condition *when;
    const char *title; /* or NULL */
    const char *reason;
    Term phi; /* NO_VARIABLE if it places none */
    gboolean is_bookkeeping;
} Entry;

typedef struct {
    GPtrArray *files; /* their texts, cut up into the names and values of the rest */
    GPtrArray *entries;
    GHashTable *names;     /* of the entries */
    GHashTable *purposes;  /* a sentence by the pass's name */
    GHashTable *algebraic; /* the names of the passes whose rewrites show a pattern */
    GHashTable *meanings;  /* a sentence by a flag's or an attribute's name */
} Catalogue;

Catalogue *catalogue_new(void);
void catalogue_free(Catalogue *catalogue);

/* Adds one file. An error names the entry at fault. */
gboolean catalogue_read(Catalogue *catalogue, const char *text, gsize length, GError **error);

/* The Entries for this step's pass and stack, in the order in which they are tried. */
GPtrArray *catalogue_list_candidates(const Catalogue *catalogue, const PhistepStep *step);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Catalogue, catalogue_free)
