#include "layout/level.h"

Item *level_add_item(Level *level, ItemKind kind)
{
    Item *item = g_new0(Item, 1);

    item->kind = kind;
    item->index = level->items->len;
    if (kind != ITEM_LANE) {
        item->outs = g_ptr_array_new();
        item->ins = g_ptr_array_new();
    }
    g_ptr_array_add(level->items, item);
    return item;
}

static Reach reach(const Item *box, const Link *inner, gboolean shared)
{
    if (box->kind == ITEM_GROUP)
        return (Reach){box->x + inner->lane->x, box->x + inner->lane->x};

    double inset = shared ? box->width / 2 : MIN(LEVEL_PORT_INSET, box->width / 2);
    return (Reach){box->x + inset, box->x + box->width - inset};
}

Reach link_source_reach(const Link *link)
{
    return reach(link->source, link->source->kind == ITEM_GROUP ? link - 1 : NULL,
                 link_is_on_bus(link));
}

Reach link_target_reach(const Link *link)
{
    return reach(link->target, link + 1, FALSE);
}

gboolean link_is_on_bus(const Link *link)
{
    return link->source && link->source->kind == ITEM_NODE &&
           link->source->outs->len > LEVEL_MAX_PORTS;
}

gpointer link_get_bundle(const Link *link)
{
    return link->edge->bundled ? GUINT_TO_POINTER(2 * (link->edge->to + 1) + link->upward) : NULL;
}

static int compare_centres(gconstpointer first, gconstpointer second)
{
    const Item *a = *(Item *const *)first;
    const Item *b = *(Item *const *)second;
    double difference = (a->x + a->width / 2) - (b->x + b->width / 2);

    return (difference > 0) - (difference < 0);
}

void level_order_by_centres(Level *level)
{
    g_ptr_array_sort(level->order, compare_centres);
}

static guint hash_pair(gconstpointer key)
{
    guint64 value = *(const guint64 *)key;
    return (guint)(value >> 32) * 40503U + (guint)value;
}

GHashTable *level_new_pair_table(void)
{
    return g_hash_table_new_full(hash_pair, g_int64_equal, g_free, NULL);
}
