/* Starts a level from the places that an earlier layout had. The order is that of linear.c, which
 * depends on no size and so holds from step to step. Only an excerpt, which lacks the edges to
 * follow, is ordered by those places. */
#include "layout/level.h"

#include <math.h>

/* Where the edge's earlier route ran furthest down between these two heights. */
static double find_earlier_lane(const LayoutEdge *route, double top, double bottom)
{
    double x = route->points[0].x;
    double longest = -INFINITY;

    for (guint i = 1; i < route->n_points; i++) {
        LayoutPoint a = route->points[i - 1];
        LayoutPoint b = route->points[i];
        double length = fmin(b.y, bottom) - fmax(a.y, top);
        if (a.x == b.x && length > longest) {
            longest = length;
            x = a.x;
        }
    }
    return x;
}

void level_place_as_earlier(Level *level, const LayoutBox *frame)
{
    for (guint i = 0; i < level->links->len; i++) {
        const Link *link = level->links->pdata[i];
        const LayoutBox *above = link->source ? &link->source->earlier : NULL;
        if (link->lane && !link->upward)
            link->lane->earlier.x = find_earlier_lane(
                link->edge->earlier, above ? above->y + above->height : frame->y,
                link->target ? link->target->earlier.y : frame->y + frame->height);
    }
    level_place_linearly(level);
    for (guint i = 0; i < level->items->len; i++) {
        Item *item = level->items->pdata[i];
        item->x = item->earlier.x + (item->earlier.width - item->width) / 2;
    }
    if (level->layout->is_tight)
        level_order_by_centres(level);
}
