#include "worker/mirror/mentions.h"

#include "worker/mirror/scan.h"

enum { LARGEST_FUNCTION_SEARCHED_FREELY = 16384, IDS_IN_PAGE = 126 };

/* By id. Ids are never used again, so a page goes once all its counts are 0. */
typedef struct {
    gsize total;
    guint counts[IDS_IN_PAGE];
} Page;

static GPtrArray *pages;

static Page **find_page(PhistepId id)
{
    pages = pages ?: g_ptr_array_new();
    if (id / IDS_IN_PAGE >= pages->len)
        g_ptr_array_set_size(pages, (int)(id / IDS_IN_PAGE) + 1);
    return (Page **)&pages->pdata[id / IDS_IN_PAGE];
}

static void add_to_count(PhistepId id, int change)
{
    Page **page = find_page(id);

    *page = *page ?: g_new0(Page, 1);
    (*page)->counts[id % IDS_IN_PAGE] += change;
    if (((*page)->total += change) == 0)
        g_clear_pointer(page, g_free);
}

static gboolean is_mentioned(PhistepId id)
{
    const Page *page = *find_page(id);

    return page && page->counts[id % IDS_IN_PAGE] > 0;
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
        add_to_count(*id, -1);
    entity->mentions = g_renew(PhistepId, entity->mentions, n_refs ? n_refs + 1 : 0);
    for (guint i = 0; i < n_refs; i++)
        add_to_count(entity->mentions[i] = row->refs[i].id, 1);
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

    if (value->level >= PHISTEP_LEVEL_FUNCTION || !is_mentioned(value->id) ||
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
