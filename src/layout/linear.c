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
        item->turn = level->order->len;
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

static gboolean stood_on_the_right(const LayoutBox *other, const LayoutBox *own)
{
    return other->width > 0 && other->x > own->x && other->y < own->y + own->height &&
           own->y < other->y + other->height;
}

/* The items from `start` on hang from a box that nothing leads to. They go before the first box
 * that an earlier layout had to the right of one of them. */
static void move_as_earlier(GPtrArray *order, guint start)
{
    Item **items = (Item **)order->pdata;

    for (guint place = 0; place < start; place++) {
        for (guint i = start; i < order->len; i++) {
            if (!stood_on_the_right(&items[place]->earlier, &items[i]->earlier))
                continue;
            for (guint count = order->len - start; count > 0; count--)
                g_ptr_array_insert(order, (int)place,
                                   g_ptr_array_steal_index(order, order->len - 1));
            return;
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
        guint start = level->order->len;
        if (item->upward || seen[item->index])
            continue;
        visit(level, item, seen, pending);
        if (item->earlier.width > 0)
            move_as_earlier(level->order, start);
    }
}
