/* What a decoder keeps when it reads only a part of a saved trace. A row's owner is the function
 * that it is, or is in; a global owns itself. */
#pragma once

#include "phistep.h"

typedef struct {
    GHashTable *followed; /* by owner: the first step whose edits to its rows are not needed */
    gsize highest_id;
} Excerpt;

static inline void excerpt_follow(Excerpt *excerpt, PhistepId owner, guint end)
{
    g_hash_table_insert(excerpt->followed, GUINT_TO_POINTER(owner), GUINT_TO_POINTER(end));
}

static inline gboolean excerpt_follows(const Excerpt *excerpt, PhistepId owner, guint step)
{
    return step < GPOINTER_TO_UINT(g_hash_table_lookup(excerpt->followed, GUINT_TO_POINTER(owner)));
}
