/* A lane is straight, so one that passes right of a wide box and then left of another makes the
 * level as wide as both. Such lanes are sent round the outside, if that saves enough room to be
 * worth the crossings. The boxes keep their order. */
#include "layout/level.h"

enum { MAX_ITEMS = 1000, MAX_MOVES = 24 };

/* The width of `order` when it is packed to the left. `culprit` is the longest of the lanes that
 * decide it, or NULL. */
static double pack(const Level *level, const GPtrArray *order, Item **culprit)
{
    g_autofree double *ends = g_new0(double, level->n_ranks);
    g_autofree Item **lanes = g_new0(Item *, level->n_ranks);
    g_autofree guint8 *follows_box = g_new0(guint8, level->n_ranks);
    double width = 0;

    for (guint i = 0; i < order->len; i++) {
        Item *item = order->pdata[i];
        guint widest = item->first_rank;
        for (guint rank = item->first_rank; rank <= item->last_rank; rank++)
            widest = ends[rank] > ends[widest] ? rank : widest;

        double end = ends[widest] + item->width + LEVEL_LANE_GAP;
        Item *lane = lanes[widest];
        gboolean has_box = follows_box[widest] || item->kind != ITEM_LANE;
        if (item->kind == ITEM_LANE && follows_box[widest] &&
            (!lane || item->last_rank - item->first_rank > lane->last_rank - lane->first_rank))
            lane = item;
        for (guint rank = item->first_rank; rank <= item->last_rank; rank++) {
            ends[rank] = end;
            lanes[rank] = lane;
            follows_box[rank] = has_box;
        }
        if (item->kind != ITEM_LANE && end > width) {
            width = end;
            *culprit = lane;
        }
    }
    return width;
}

/* To the side where it has less to get past. */
static void send_outside(GPtrArray *order, Item *lane)
{
    double balance = 0;
    double side = -1;

    for (guint i = 0; i < order->len; i++) {
        const Item *item = order->pdata[i];
        side = item == lane ? 1 : side;
        if (item->first_rank <= lane->last_rank && lane->first_rank <= item->last_rank)
            balance += side * item->width * item->height;
    }
    g_ptr_array_remove(order, lane);
    g_ptr_array_insert(order, balance > 0 ? 0 : -1, lane);
}

void level_narrow(Level *level)
{
    static const double worthwhile = 0.8;
    if (level->order->len > MAX_ITEMS)
        return;

    g_autoptr(GPtrArray) tried = g_ptr_array_copy(level->order, NULL, NULL);
    Item *culprit = NULL;
    double best = pack(level, tried, &culprit);

    for (guint move = 0; culprit && move < MAX_MOVES; move++) {
        send_outside(tried, g_steal_pointer(&culprit));

        double width = pack(level, tried, &culprit);
        if (width < worthwhile * best) {
            best = width;
            memcpy(level->order->pdata, tried->pdata, tried->len * sizeof(gpointer));
        }
    }
}
