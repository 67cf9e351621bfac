/* Tries an entry's conditions on a step, and fills in its sentences. */
#pragma once

#include "reasons/clause.h"

typedef struct {
    Rewrite *rewrite;
    const Condition *condition;
    GHashTable *meanings;
    const Thing *bound[MOST_VARIABLES];
    gint64 budget; /* rows that may still be tried; once it is spent, nothing matches */
} Match;

/* Fill in the first three members. If it holds, `bound` has the first way in which it does. */
gboolean match_holds(Match *match);

/* NULL if the thing lacks a property. */
const Thing *match_evaluate(const Match *match, const Term *term);

/* NULL if a placeholder cannot be filled. */
char *match_fill(const Match *match, const char *sentence);
