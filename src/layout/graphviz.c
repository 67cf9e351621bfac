/* Has Graphviz's dot order and place a level. This is the only file that includes its headers.
 *
 * dot gets a proper layered graph of sizes alone: no labels, clusters, cycles or parallel edges,
 * which are where it loads fonts or gives up.
 */
#include "layout/level.h"

#include <gvc.h>
#include <gvplugin.h>

extern gvplugin_library_t gvplugin_dot_layout_LTX_library;

static const double points_per_inch = 72;

/* Graphviz keeps its state in globals. */
G_LOCK_DEFINE_STATIC(graphviz);

typedef struct {
    Agraph_t *graph;
    Agsym_t *width;
    Agsym_t *weight;
    GPtrArray *cells;  /* Agnode_t: one for each rank of each item */
    guint *first_cell; /* by item */
} Dot;

/* With the plugin linked in, Graphviz neither reads its configuration nor loads the others. */
static GVC_t *get_context(void)
{
    static lt_symlist_t plugins[] = {
        {"gvplugin_dot_layout_LTX_library", &gvplugin_dot_layout_LTX_library},
        {NULL, NULL},
    };
    static GVC_t *context;

    if (!context)
        context = gvContextPlugins(plugins, 0);
    return context;
}

static char *format_inches(char buffer[G_ASCII_DTOSTR_BUF_SIZE], double points)
{
    return g_ascii_formatd(buffer, G_ASCII_DTOSTR_BUF_SIZE, "%.3f", points / points_per_inch);
}

static void open_graph(Dot *dot)
{
    char inches[G_ASCII_DTOSTR_BUF_SIZE];

    dot->graph = agopen("level", Agstrictdirected, NULL);
    agattr(dot->graph, AGRAPH, "ordering", "out");
    /* One round. More save no crossings here, and give like graphs unlike orders. */
    agattr(dot->graph, AGRAPH, "mclimit", "0.001");
    agattr(dot->graph, AGRAPH, "splines", "none");
    agattr(dot->graph, AGRAPH, "nodesep", format_inches(inches, LEVEL_LANE_GAP));
    agattr(dot->graph, AGNODE, "label", "");
    agattr(dot->graph, AGNODE, "shape", "box");
    agattr(dot->graph, AGNODE, "fixedsize", "true");
    dot->width = agattr(dot->graph, AGNODE, "width", "1");
    dot->weight = agattr(dot->graph, AGEDGE, "weight", "1");
}

static Agnode_t *cell(const Dot *dot, const Item *item, guint rank)
{
    return dot->cells->pdata[dot->first_cell[item->index] + rank - item->first_rank];
}

static void join(Dot *dot, const Item *upper, const Item *lower, guint channel, char *weight)
{
    Agedge_t *edge =
        agedge(dot->graph, cell(dot, upper, channel), cell(dot, lower, channel + 1), NULL, 1);
    agxset(edge, dot->weight, weight);
}

static void add_item(Dot *dot, const Item *item)
{
    /* dot refuses to separate nodes by more than 65535 points. */
    static const double max_width = 20000;
    double padding = item->kind == ITEM_LANE ? 1 : LEVEL_BOX_GAP - LEVEL_LANE_GAP;
    char inches[G_ASCII_DTOSTR_BUF_SIZE];

    dot->first_cell[item->index] = dot->cells->len;
    for (guint rank = item->first_rank; rank <= item->last_rank; rank++) {
        Agnode_t *node = agnode(dot->graph, NULL, 1);
        agxset(node, dot->width, format_inches(inches, MIN(item->width + padding, max_width)));
        g_ptr_array_add(dot->cells, node);
        if (rank > item->first_rank)
            join(dot, item, item, rank - 1, "64");
    }
}

static void add_leaving_edges(Dot *dot, const Item *box)
{
    for (guint i = 0; i < box->outs->len; i++) {
        const Link *link = box->outs->pdata[i];
        if (!link->upward)
            join(dot, box, link->lane ? link->lane : link->target, box->last_rank,
                 link->lane ? "1" : "4");
    }
}

static void add_edges(Dot *dot, const Level *level)
{
    for (guint i = 0; i < level->order->len; i++) {
        const Item *item = level->order->pdata[i];
        if (item->kind != ITEM_LANE)
            add_leaving_edges(dot, item);
    }
    for (guint i = 0; i < level->links->len; i++) {
        const Link *link = level->links->pdata[i];
        if (link->lane && link->target && !link->upward)
            join(dot, link->lane, link->target, link->lane->last_rank, "1");
    }
}

void level_place_with_graphviz(Level *level)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    g_autofree guint *first_cell = g_new(guint, level->items->len);
    Dot dot = {.cells = cells, .first_cell = first_cell};

    G_LOCK(graphviz);
    GVC_t *context = get_context();
    open_graph(&dot);
    for (guint i = 0; i < level->items->len; i++) {
        Item *item = level->items->pdata[i];
        if (!item->upward) {
            add_item(&dot, item);
            g_ptr_array_add(level->order, item);
        }
    }
    add_edges(&dot, level);
    gvLayout(context, dot.graph, "dot");
    for (guint i = 0; i < level->order->len; i++) {
        Item *item = level->order->pdata[i];
        Agnode_t *middle = cell(&dot, item, (item->first_rank + item->last_rank) / 2);
        item->x = ND_coord(middle).x - item->width / 2;
    }
    gvFreeLayout(context, dot.graph);
    agclose(dot.graph);
    G_UNLOCK(graphviz);

    level_order_by_centres(level);
}
