#include "worker/mirror/mentions.h"

#include "worker/mirror/scan.h"

enum { LARGEST_FUNCTION_SEARCHED_FREELY = 16384 };

static GArray *counts; /* by id */

static guint *count_of(PhistepId id)
{
    counts = counts ?: g_array_new(FALSE, TRUE, sizeof(guint));
    if (id >= counts->len)
        g_array_set_size(counts, 2 * id);
    return &g_array_index(counts, guint, id);
}

gboolean mentions_are_same(const Entity *entity, const PhistepRow *row)
{
    guint n_same = 0;

    if (!entity->mentions)
        return row->n_refs == 0;
    while (n_same < row->n_refs && entity->mentions[n_same] == row->refs[n_same].id)
        n_same++;
    return n_same == row->n_refs && !entity->mentions[n_same];
}

void mentions_set(Entity *entity, const PhistepRow *row)
{
    guint n_refs = row ? row->n_refs : 0;

    for (const PhistepId *id = entity->mentions; id && *id; id++)
        --*count_of(*id);
    entity->mentions = g_renew(PhistepId, entity->mentions, n_refs ? n_refs + 1 : 0);
    for (guint i = 0; i < n_refs; i++)
        ++*count_of(entity->mentions[i] = row->refs[i].id);
    if (n_refs > 0)
        entity->mentions[n_refs] = 0;
}

gboolean entity_mentions(const Entity *row, const Entity *value)
{
    for (const PhistepId *id = row->mentions; id && *id; id++) {
        if (*id == value->id)
            return TRUE;
    }
    return FALSE;
}

gboolean mentions_mark_rows(Entity *value)
{
    Entity *function = entity_function(value);
    gboolean has_marked = FALSE;

    if (value->level >= PHISTEP_LEVEL_FUNCTION || *count_of(value->id) == 0 ||
        (function->size > LARGEST_FUNCTION_SEARCHED_FREELY && !scan_budget_spend(function)))
        return FALSE;
    for (Entity *block = function->first_child; block; block = block->next) {
        for (Entity *row = block->first_child; row; row = row->next) {
            if ((!row->stale || row->is_deferred) && entity_mentions(row, value)) {
                row->is_deferred = false;
                entity_mark(row, STALE_MAYBE);
                has_marked = TRUE;
            }
        }
    }
    return has_marked;
}
