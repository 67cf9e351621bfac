/* Orders a level in linear time: as a depth-first search meets its items, first branch first.
 * That draws nested branches without crossings, and nothing is spent on removing the others. */
#include "layout/level.h"

static void visit(Level *level, Item *start, guint8 *seen, GPtrArray *pending)
{
    g_ptr_array_add(pending, start);
    while (pending->len > 0) {
        Item *item = g_ptr_array_steal_index(pending, pending->len - 1);
        if (seen[item->index])
            continue;
        seen[item->index] = TRUE;
        item->x = -item->width / 2;
        g_ptr_array_add(level->order, item);

        for (guint i = item->outs ? item->outs->len : 0; i-- > 0;) {
            const Link *link = item->outs->pdata[i];
            if (link->target && !link->upward)
                g_ptr_array_add(pending, link->target);
            if (link->lane && !link->upward)
                g_ptr_array_add(pending, link->lane);
        }
    }
}

void level_place_linearly(Level *level)
{
    g_autofree guint8 *seen = g_new0(guint8, level->items->len + 1);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();

    if (level->head)
        visit(level, level->head, seen, pending);
    for (guint i = 0; i < level->items->len; i++) {
        Item *item = level->items->pdata[i];
        if (!item->upward)
            visit(level, item, seen, pending);
    }
}
