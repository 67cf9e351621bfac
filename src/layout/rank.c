/* Ranks by longest path. What closes a cycle leads upwards, round the side. */
#include "layout/level.h"

#include <math.h>

enum {
    USUAL_RANK_HEIGHT = 220,
    MAX_SPAN = 64,
    WIDEST_ROW_OF_ENDS = 4000,
    MAX_ROWS_OF_ENDS = 8,
};

static gboolean is_inner(const Link *link)
{
    return link->source && link->target;
}

/* The boxes' indices plus one, after a root that leads to them all. The search starts at the head,
 * so that only edges which close a cycle lead backwards. */
static GArray *order_boxes(const Level *level)
{
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(CfgEdge));

    for (guint i = level->items->len; i > 0; i--)
        g_array_append_val(edges, ((CfgEdge){0, i}));
    if (level->head)
        g_array_append_val(edges, ((CfgEdge){0, level->head->index + 1}));
    for (guint i = 0; i < level->links->len; i++) {
        const Link *link = level->links->pdata[i];
        if (is_inner(link))
            g_array_append_val(edges,
                               ((CfgEdge){link->source->index + 1, link->target->index + 1}));
    }

    g_autoptr(CfgGraph) graph =
        cfg_graph_new(level->items->len + 1, (CfgEdge *)edges->data, edges->len);
    return cfg_graph_reverse_post_order(graph, 0);
}

static gboolean is_orphan(const Level *level, const Item *box)
{
    return box != level->head && box->ins->len == 0;
}

static int compare_earlier_tops(gconstpointer first, gconstpointer second, gpointer level)
{
    Item **items = (Item **)((Level *)level)->items->pdata;
    double difference =
        items[*(const guint *)first - 1]->earlier.y - items[*(const guint *)second - 1]->earlier.y;

    return (difference > 0) - (difference < 0);
}

/* The first rank below the ranked boxes that the earlier layout had above this one. */
static guint rank_as_earlier(const Level *level, const Item *box)
{
    const LayoutBox *own = &box->earlier;
    guint rank = 0;

    for (guint i = 0; i < level->items->len; i++) {
        const Item *other = level->items->pdata[i];
        if (other->earlier.x < own->x + own->width &&
            own->x < other->earlier.x + other->earlier.width)
            rank = MAX(rank, other->last_rank);
    }
    return rank + 1;
}

static void set_rank(Item *box, guint rank)
{
    guint span = (guint)(box->height / USUAL_RANK_HEIGHT);

    box->first_rank = rank;
    box->last_rank = rank + CLAMP(span, 1, MAX_SPAN) - 1;
}

/* A case of a big switch starts a territory, and so does a box where two of them meet. */
static void find_territory(Item *box)
{
    gboolean any = FALSE;

    for (guint i = 0; i < box->ins->len; i++) {
        const Link *link = box->ins->pdata[i];
        if (!link->source || link->upward)
            continue;
        if (link_is_on_bus(link) || (any && box->territory != link->source->territory)) {
            box->territory = box->index + 1;
            return;
        }
        box->territory = link->source->territory;
        any = TRUE;
    }
}

/* `previous` is the box that was ranked last, or NULL. */
static void rank_below_predecessors(const Level *level, Item *box, const Item *previous)
{
    guint rank = level->head && box != level->head ? 2 : 1;

    if (previous && level->layout->is_one_column)
        rank = previous->last_rank + 1;
    for (guint i = 0; i < box->ins->len; i++) {
        Link *link = box->ins->pdata[i];
        if (!link->source)
            continue;
        link->upward = link->source->last_rank == 0 || box == level->head;
        if (!link->upward)
            rank = MAX(rank, link->source->last_rank + 1);
    }
    if (box->earlier.width > 0 && is_orphan(level, box))
        rank = MAX(rank, rank_as_earlier(level, box));
    set_rank(box, rank);
}

/* A box that nothing leads to belongs beside what it leads to. */
static void sink_orphan(Item *box)
{
    guint below = G_MAXUINT;

    for (guint i = 0; i < box->outs->len; i++) {
        const Link *link = box->outs->pdata[i];
        if (link->target && !link->upward)
            below = MIN(below, link->target->first_rank);
    }
    if (below != G_MAXUINT)
        set_rank(box, below - 1 - (box->last_rank - box->first_rank));
}

static gboolean is_end(const Level *level, const Item *box)
{
    return box->outs->len == 0 && box->ins->len > 0 && box != level->head;
}

/* The exits of a large loop would make one row far wider than the loop. Those that lead nowhere are
 * laid like bricks instead. */
static void stagger_ends(Level *level)
{
    g_autofree double *widths = g_new0(double, level->n_ranks);
    g_autofree guint *counts = g_new0(guint, level->n_ranks);

    for (guint i = 0; i < level->items->len; i++) {
        const Item *box = level->items->pdata[i];
        widths[box->first_rank] += is_end(level, box) ? box->width : 0;
    }
    for (guint i = 0; i < level->items->len; i++) {
        const Item *source = level->items->pdata[i];
        for (guint j = 0; source->kind == ITEM_GROUP && j < source->outs->len; j++) {
            Item *box = ((Link *)source->outs->pdata[j])->target;
            if (!box || !is_end(level, box) || box->ins->pdata[0] != source->outs->pdata[j])
                continue;
            double rows =
                ceil(widths[box->first_rank] / fmax(WIDEST_ROW_OF_ENDS, source->width / 2));
            set_rank(box, box->first_rank +
                              counts[box->first_rank]++ % (guint)CLAMP(rows, 1, MAX_ROWS_OF_ENDS));
        }
    }
}

/* Counts the ranks, leaving out those in which no box begins. */
static void count_ranks(Level *level)
{
    guint n_ranks = 1;

    for (guint i = 0; i < level->items->len; i++)
        n_ranks = MAX(n_ranks, ((Item *)level->items->pdata[i])->last_rank + 1);

    g_autofree guint *numbers = g_new0(guint, n_ranks);
    for (guint i = 0; i < level->items->len; i++)
        numbers[((Item *)level->items->pdata[i])->first_rank] = 1;
    for (guint rank = 1; rank < n_ranks; rank++)
        numbers[rank] += numbers[rank - 1];
    for (guint i = 0; i < level->items->len; i++) {
        Item *box = level->items->pdata[i];
        box->first_rank = numbers[box->first_rank];
        box->last_rank = numbers[box->last_rank];
    }
    level->n_ranks = numbers[n_ranks - 1] + 2;
}

static void give_lane(Level *level, Link *link, GHashTable *bundles)
{
    guint first = link->source ? link->source->last_rank + 1 : 0;
    guint last = link->target ? link->target->first_rank - 1 : level->n_ranks - 1;

    if (link->upward) {
        first = MIN(link->target->first_rank, link->source->last_rank);
        last = MAX(link->target->first_rank, link->source->last_rank);
        last += link_is_on_bus(link); /* its label hangs below the bus, among the others */
    }
    if (first > last)
        return;

    /* One lane for all the cases of a switch would have each of them cross the others. */
    guint64 bundle = GPOINTER_TO_UINT(link_get_bundle(link));
    guint64 key = bundle << 32 | (link->source && !link->upward ? link->source->territory : 0);
    Item *lane = bundle ? g_hash_table_lookup(bundles, &key) : NULL;
    if (!lane) {
        lane = level_add_item(level, ITEM_LANE);
        lane->first_rank = first;
        lane->upward = link->upward;
        if (bundle)
            g_hash_table_insert(bundles, g_memdup2(&key, sizeof key), lane);
    }
    lane->first_rank = MIN(lane->first_rank, first);
    lane->last_rank = MAX(lane->last_rank, last);
    if (link_is_on_bus(link->source ? link : link - 1))
        lane->width = MAX(lane->width, link->edge->label_width);
    link->lane = lane;
}

void level_rank(Level *level)
{
    g_autoptr(GArray) order = order_boxes(level);
    g_autoptr(GHashTable) bundles = level_new_pair_table();

    /* A block that has lost its last edge in stays where it was, and so does what it leads to. */
    for (guint i = 0; i < level->items->len; i++) {
        const Item *box = level->items->pdata[i];
        if (box->earlier.width > 0 && is_orphan(level, box)) {
            g_array_sort_with_data(g_array_remove_index(order, 0), compare_earlier_tops, level);
            g_array_prepend_val(order, (guint){0});
            break;
        }
    }

    const Item *previous = NULL;
    for (guint i = 1; i < order->len; i++) {
        Item *box = level->items->pdata[g_array_index(order, guint, i) - 1];
        rank_below_predecessors(level, box, previous);
        previous = box;
        find_territory(box);
    }
    for (guint i = 0; i < level->items->len; i++) {
        Item *box = level->items->pdata[i];
        if (is_orphan(level, box) && box->earlier.width == 0)
            sink_orphan(box);
    }
    count_ranks(level);
    stagger_ends(level);
    count_ranks(level);
    for (guint i = 0; i < level->links->len; i++)
        give_lane(level, level->links->pdata[i], bundles);
}
