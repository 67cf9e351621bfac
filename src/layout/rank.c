/* Ranks by longest path. What closes a cycle leads upwards, round the side. */
#include "layout/level.h"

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

static void set_rank(Item *box, guint rank)
{
    box->first_rank = box->last_rank = rank;
}

static void rank_below_predecessors(const Level *level, Item *box)
{
    guint rank = level->head && box != level->head ? 2 : 1;

    for (guint i = 0; i < box->ins->len; i++) {
        Link *link = box->ins->pdata[i];
        if (!link->source)
            continue;
        link->upward = link->source->last_rank == 0 || box == level->head;
        if (!link->upward)
            rank = MAX(rank, link->source->last_rank + 1);
    }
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
        set_rank(box, below - 1);
}

static void give_lane(Level *level, Link *link, GHashTable *bundles)
{
    guint first = link->source ? link->source->last_rank + 1 : 0;
    guint last = link->target ? link->target->first_rank - 1 : level->n_ranks - 1;

    if (link->upward) {
        first = MIN(link->target->first_rank, link->source->last_rank);
        last = MAX(link->target->first_rank, link->source->last_rank);
    }
    if (first > last)
        return;

    gpointer bundle = link_get_bundle(link);
    Item *lane = bundle ? g_hash_table_lookup(bundles, bundle) : NULL;
    if (!lane) {
        lane = level_add_item(level, ITEM_LANE);
        lane->first_rank = first;
        lane->upward = link->upward;
        g_hash_table_insert(bundles, bundle, lane);
    }
    lane->first_rank = MIN(lane->first_rank, first);
    lane->last_rank = MAX(lane->last_rank, last);
    if (link_is_on_bus(link))
        lane->width = MAX(lane->width, link->edge->label_width);
    link->lane = lane;
}

void level_rank(Level *level)
{
    g_autoptr(GArray) order = order_boxes(level);
    g_autoptr(GHashTable) bundles = g_hash_table_new(NULL, NULL);

    level->n_ranks = 2;
    for (guint i = 1; i < order->len; i++) {
        Item *box = level->items->pdata[g_array_index(order, guint, i) - 1];
        rank_below_predecessors(level, box);
        level->n_ranks = MAX(level->n_ranks, box->last_rank + 2);
    }
    for (guint i = 0; i < level->items->len; i++) {
        Item *box = level->items->pdata[i];
        if (box != level->head && box->ins->len == 0)
            sink_orphan(box);
    }
    for (guint i = 0; i < level->links->len; i++)
        give_lane(level, level->links->pdata[i], bundles);
}
