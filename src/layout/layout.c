/* Cuts the graph into one level for each group, lays those out from the inside out, and puts the
 * pieces of each edge together again. */
#include "layout/level.h"

#include <math.h>

/* dot's time grows faster than the square of a level's cells: one for each rank of each item. */
enum { GRAPHVIZ_LEVEL_CELLS = 1500, GRAPHVIZ_TOTAL_CELLS = 3000 };

/* In a larger graph dot would get only the small loops, and improve nothing that shows. */
enum { GRAPHVIZ_NODES = 1000 };

typedef struct {
    Layout *layout;
    Level *levels;      /* by group */
    Item **node_items;  /* by node */
    Item **group_items; /* by group: the box that stands for it in its parent, if it is not empty */
    GArray *links;
    guint graphviz_cells;
} Work;

static void item_free(Item *item)
{
    g_clear_pointer(&item->outs, g_ptr_array_unref);
    g_clear_pointer(&item->ins, g_ptr_array_unref);
    g_free(item);
}

static guint parent_of(const Work *work, guint group)
{
    return work->layout->groups[group].parent;
}

static void add_node(Work *work, guint index)
{
    LayoutNode *node = &work->layout->nodes[index];
    Item *item = level_add_item(&work->levels[node->group], ITEM_NODE);

    item->width = node->box.width;
    item->height = node->box.height;
    item->stubs = node->stubs;
    if (work->layout->placer == LAYOUT_PLACER_EARLIER)
        item->earlier = *node->earlier;
    work->node_items[index] = item;
    for (guint group = node->group; group != 0 && !work->group_items[group];
         group = parent_of(work, group))
        work->group_items[group] =
            level_add_item(&work->levels[parent_of(work, group)], ITEM_GROUP);
}

/* The item of `group` that is or holds the node; NULL if the node is elsewhere. */
static Item *find_holder(const Work *work, guint group, guint node)
{
    Item *item = work->node_items[node];
    guint inner = work->layout->nodes[node].group;

    for (; inner > group; inner = parent_of(work, inner))
        item = work->group_items[inner];
    return inner == group ? item : NULL;
}

/* Out of the source's groups, across the group that holds both ends, and into the target's. */
static void cut_edge(Work *work, LayoutEdge *edge)
{
    Link leaving = {edge, work->layout->nodes[edge->from].group,
                    .source = work->node_items[edge->from]};
    Link entering = {edge, work->layout->nodes[edge->to].group,
                     .target = work->node_items[edge->to]};
    guint n_entering = 0;

    while (leaving.group != entering.group) {
        if (leaving.group > entering.group) {
            g_array_insert_val(work->links, work->links->len - n_entering, leaving);
            leaving.source = work->group_items[leaving.group];
            leaving.group = parent_of(work, leaving.group);
        } else {
            g_array_insert_val(work->links, work->links->len - n_entering, entering);
            n_entering++;
            entering.target = work->group_items[entering.group];
            entering.group = parent_of(work, entering.group);
        }
    }
    leaving.target = entering.target;
    g_array_insert_val(work->links, work->links->len - n_entering, leaving);
}

static void cut_edges(Work *work)
{
    for (guint i = 0; i < work->layout->n_edges; i++)
        cut_edge(work, &work->layout->edges[i]);
    for (guint i = 0; i < work->links->len; i++) {
        Link *link = &g_array_index(work->links, Link, i);
        g_ptr_array_add(work->levels[link->group].links, link);
        if (link->source)
            g_ptr_array_add(link->source->outs, link);
        if (link->target)
            g_ptr_array_add(link->target->ins, link);
    }
    for (guint i = 0; i < work->layout->n_edges; i++) {
        LayoutEdge *edge = &work->layout->edges[i];
        gboolean apart = work->layout->nodes[edge->to].tells_inputs_apart;
        edge->bundled = work->node_items[edge->to]->ins->len >
                        (apart ? LEVEL_MAX_PORTS_APART : LEVEL_MAX_PORTS);
    }
}

static void widen_for_ports(Item *node)
{
    /* A bus starts in the middle, and the stubs must end before it. */
    double outs = node->stubs[1].width * (node->outs->len > LEVEL_MAX_PORTS ? 2 : 1);
    double ins =
        node->ins->len > 0 && ((Link *)node->ins->pdata[0])->edge->bundled ? 2 : node->ins->len;

    for (guint i = 0; i < node->outs->len && node->outs->len <= LEVEL_MAX_PORTS; i++)
        outs += LEVEL_PORT_GAP + ((Link *)node->outs->pdata[i])->edge->label_width;
    node->width = fmax(node->width, fmax(outs, ins * LEVEL_PORT_GAP + node->stubs[0].width) +
                                        2 * LEVEL_PORT_INSET);
    node->width = 2 * ceil(node->width / 2); /* so that its middle is on a whole pixel */
}

static int compare_exits(gconstpointer first, gconstpointer second)
{
    double difference = link_source_reach(*(Link *const *)first).low -
                        link_source_reach(*(Link *const *)second).low;
    return (difference > 0) - (difference < 0);
}

/* Unlike their places, which level_narrow() may change, this does not depend on sizes. */
static int compare_turns(gconstpointer first, gconstpointer second)
{
    return (int)(*(Link *const *)first)[-1].lane->turn -
           (int)(*(Link *const *)second)[-1].lane->turn;
}

static gboolean claim_graphviz(Work *work, const Level *level)
{
    guint cells = 0;

    for (guint i = 0; i < level->items->len; i++) {
        const Item *item = level->items->pdata[i];
        cells += item->upward ? 0 : item->last_rank - item->first_rank + 1;
    }
    if (work->layout->placer != LAYOUT_PLACER_AUTO || work->layout->n_nodes > GRAPHVIZ_NODES ||
        cells == 0 || cells > GRAPHVIZ_LEVEL_CELLS ||
        work->graphviz_cells + cells > GRAPHVIZ_TOTAL_CELLS)
        return FALSE;
    work->graphviz_cells += cells;
    return TRUE;
}

static void lay_out_group(Work *work, guint group)
{
    Level *level = &work->levels[group];
    guint head = work->layout->groups[group].head;
    gboolean as_earlier = work->layout->placer == LAYOUT_PLACER_EARLIER;
    LayoutBox frame = {0};

    for (guint i = 0; as_earlier && i < level->items->len; i++)
        layout_box_extend(&frame, ((Item *)level->items->pdata[i])->earlier);
    level->head = head == CFG_NONE ? NULL : find_holder(work, group, head);
    level_rank(level);

    gboolean with_graphviz = claim_graphviz(work, level);
    if (with_graphviz)
        level_place_with_graphviz(level);
    else if (as_earlier)
        level_place_as_earlier(level, &frame);
    else
        level_place_linearly(level);
    level_narrow(level);
    level_settle(level, !with_graphviz && !as_earlier);
    level_route(level);

    Item *box = work->group_items[group];
    if (box) {
        box->width = level->width;
        box->height = level->height;
        box->earlier = frame;
        g_ptr_array_sort(box->outs,
                         as_earlier && !work->layout->is_tight ? compare_turns : compare_exits);
    }
}

static LayoutBox locate(const Work *work, guint group, const Item *item)
{
    const LayoutBox *origin = &work->layout->groups[group].box;

    return (LayoutBox){origin->x + item->x,
                       origin->y + work->levels[group].rank_y[item->first_rank], item->width,
                       item->height};
}

static void locate_boxes(const Work *work)
{
    Layout *layout = work->layout;

    layout->groups[0].box = (LayoutBox){0, 0, work->levels[0].width, work->levels[0].height};
    for (guint i = 1; i < layout->n_groups; i++) {
        const Item *item = work->group_items[i];
        layout->groups[i].box = item ? locate(work, parent_of(work, i), item) : (LayoutBox){0};
    }
    for (guint i = 0; i < layout->n_nodes; i++)
        layout->nodes[i].box = locate(work, layout->nodes[i].group, work->node_items[i]);
}

static void add_hop(GArray *points, const LayoutBox *origin, const Hop *hop)
{
    LayoutPoint corners[] = {{origin->x + hop->from_x, origin->y + hop->y},
                             {origin->x + hop->to_x, origin->y + hop->y}};

    if (hop->from_x != hop->to_x)
        g_array_append_vals(points, corners, 2);
}

/* Joins the links of one edge, from `link` on. Returns the first link of the next. */
static const Link *join_links(const Layout *layout, const Link *link)
{
    LayoutEdge *edge = link->edge;
    GArray *points = g_array_new(FALSE, FALSE, sizeof(LayoutPoint));
    const LayoutBox *source = &layout->nodes[edge->from].box;
    const LayoutBox *origin = &layout->groups[link->group].box;

    edge->label = (LayoutPoint){origin->x + link->out_x, source->y + source->height};
    g_array_append_val(points, edge->label);
    if (link_is_on_bus(link))
        edge->label = (LayoutPoint){origin->x + link->leaving.to_x, origin->y + link->leaving.y};
    for (;; link++) {
        origin = &layout->groups[link->group].box;
        add_hop(points, origin, &link->leaving);
        add_hop(points, origin, &link->arriving);
        if (link->target && link->target->kind == ITEM_NODE)
            break;
    }
    g_array_append_val(points,
                       ((LayoutPoint){origin->x + link->in_x, layout->nodes[edge->to].box.y}));
    edge->n_points = points->len;
    edge->points = (LayoutPoint *)g_array_free(points, FALSE);
    return link + 1;
}

static gboolean run(Work *work, GCancellable *cancellable)
{
    Layout *layout = work->layout;

    for (guint i = 0; i < layout->n_nodes; i++)
        add_node(work, i);
    cut_edges(work);
    for (guint i = 0; i < layout->n_nodes; i++)
        widen_for_ports(work->node_items[i]);
    for (guint group = layout->n_groups; group-- > 0;) {
        if (g_cancellable_is_cancelled(cancellable))
            return FALSE;
        lay_out_group(work, group);
    }
    locate_boxes(work);

    const Link *link = (Link *)work->links->data;
    for (guint i = 0; i < layout->n_edges; i++)
        link = join_links(layout, link);
    return TRUE;
}

gboolean layout_compute(Layout *layout, GCancellable *cancellable)
{
    g_autofree Level *levels = g_new0(Level, layout->n_groups);
    g_autofree Item **node_items = g_new0(Item *, layout->n_nodes);
    g_autofree Item **group_items = g_new0(Item *, layout->n_groups);
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(Link));

    for (guint i = 0; i < layout->n_groups; i++) {
        levels[i].items = g_ptr_array_new_with_free_func((GDestroyNotify)item_free);
        levels[i].layout = layout;
        levels[i].links = g_ptr_array_new();
        levels[i].order = g_ptr_array_new();
    }

    gboolean done = run(&(Work){layout, levels, node_items, group_items, links}, cancellable);

    for (guint i = 0; i < layout->n_groups; i++) {
        g_ptr_array_unref(levels[i].items);
        g_ptr_array_unref(levels[i].links);
        g_ptr_array_unref(levels[i].order);
        g_free(levels[i].rank_y);
    }
    return done;
}

void layout_box_extend(LayoutBox *box, LayoutBox other)
{
    if (box->width == 0)
        *box = other;

    double right = fmax(box->x + box->width, other.x + other.width);
    double bottom = fmax(box->y + box->height, other.y + other.height);
    box->x = fmin(box->x, other.x);
    box->y = fmin(box->y, other.y);
    box->width = right - box->x;
    box->height = bottom - box->y;
}

void layout_clear(Layout *layout)
{
    for (guint i = 0; i < layout->n_edges; i++)
        g_free(layout->edges[i].points);
    g_free(layout->nodes);
    g_free(layout->edges);
    g_free(layout->groups);
    *layout = (Layout){0};
}
