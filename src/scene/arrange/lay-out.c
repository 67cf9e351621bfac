/* Decides which blocks get a box, hands those to the layout, and takes in the result. */
#include "scene/arrange/phases.h"

#include <math.h>

enum {
    MAX_NEIGHBOURS = 6, /* more than this on one side of a changed block are left out */
    SIGNATURE_HEIGHT = 14,
    SPARE_TOP = 10, /* of the margin, without a signature */
    FOLDED_WIDTH = 280,
    MIN_WIDTH = 260,
    LABEL_HEIGHT = 18,
    ARROW_REACH = 6,
};

static void want_neighbours(guint8 *wanted, CfgNodes neighbours)
{
    for (guint i = 0; i < neighbours.count && neighbours.count <= MAX_NEIGHBOURS; i++)
        wanted[neighbours.nodes[i]] = TRUE;
}

/* By block: whether it is shown. */
static guint8 *choose_blocks(ScenePlan *plan)
{
    guint8 *wanted = g_new0(guint8, plan->blocks->len + 1);
    g_autoptr(Diff) diff = plan->near ? plan_new_diff(plan, plan->last, plan->fault) : NULL;

    if (!diff || diff->blocks->len == 0)
        return memset(wanted, TRUE, plan->blocks->len);

    g_autoptr(CfgGraph) graph = plan_join_blocks(plan);
    const PhistepNode *kept = phistep_state_lookup(plan->state, plan->kept);
    if (kept && kept->parent)
        wanted[plan_find_block(
            plan, (kept->row->level == PHISTEP_LEVEL_BLOCK ? kept : kept->parent)->row->id)] = TRUE;
    for (guint i = 0; i < diff->blocks->len; i++) {
        guint block = plan_find_block(plan, ((BlockDiff *)diff->blocks->pdata[i])->id);
        if (block == CFG_NONE)
            continue;
        wanted[block] = TRUE;
        want_neighbours(wanted, cfg_graph_predecessors(graph, block));
        want_neighbours(wanted, cfg_graph_successors(graph, block));
    }
    return wanted;
}

static guint header_of(const ScenePlan *plan, guint group)
{
    return g_array_index(plan->headers, guint, group);
}

/* By group: the outermost folded group that it is or is in; else 0. */
static guint *find_folds(const ScenePlan *plan, const SceneOptions *options)
{
    guint *folds = g_new0(guint, plan->layout.n_groups);

    for (guint i = 0; i < options->n_folded; i++) {
        guint block = plan_find_block(plan, options->folded[i]);
        guint group = block == CFG_NONE ? 0 : plan_block(plan, block)->group;
        folds[group] = header_of(plan, group) == block ? group : folds[group];
    }
    for (guint group = 1; group < plan->layout.n_groups; group++) {
        guint outer = folds[plan->layout.groups[group].parent];
        folds[group] = outer ? outer : folds[group];
    }
    return folds;
}

static void add_node(Layout *layout, PlanBlock *block, guint group)
{
    block->node = layout->n_nodes++;
    layout->nodes[block->node] =
        (LayoutNode){{0, 0, block->width, block->height}, group, block->has_phi};
}

static void fold_block(ScenePlan *plan, PlanBlock *block, guint fold)
{
    PlanBlock *header = plan_block(plan, header_of(plan, fold));

    if (header->n_folded++ == 0) {
        header->width = MAX(header->width, FOLDED_WIDTH);
        header->height = TITLE_HEIGHT + LINE_HEIGHT + BLOCK_FOOT;
        add_node(&plan->layout, header, plan->layout.groups[fold].parent);
    }
    block->node = header->node;
}

static void make_nodes(ScenePlan *plan, const SceneOptions *options)
{
    g_autofree guint8 *wanted = choose_blocks(plan);
    g_autofree guint *folds = find_folds(plan, options);
    Layout *layout = &plan->layout;

    layout->nodes = g_new(LayoutNode, plan->blocks->len + 1);
    for (guint i = 0; i < plan->blocks->len; i++) {
        PlanBlock *block = plan_block(plan, i);
        block->width += plan->value_width;
        plan->n_left_out += !plan_shows(plan, block->id);
        if (block->height == 0) /* that, or a branch names it but it never exists */
            continue;
        if (!wanted[i])
            plan->n_left_out++;
        else if (folds[block->group])
            fold_block(plan, block, folds[block->group]);
        else
            add_node(layout, block, block->group);
    }
    for (guint group = 0; group < layout->n_groups; group++) {
        guint header = header_of(plan, group);
        layout->groups[group].head = header == CFG_NONE ? CFG_NONE : plan_block(plan, header)->node;
    }
}

static guint get_seat(const ScenePlan *plan, const PlanEdge *edge)
{
    return plan_get_edge_seat(plan, plan_block(plan, edge->from)->id,
                              plan_block(plan, edge->to)->id);
}

static int compare_edges(gconstpointer first, gconstpointer second, gpointer plan)
{
    const PlanEdge *a = plan_edge(plan, *(const guint *)first);
    const PlanEdge *b = plan_edge(plan, *(const guint *)second);

    return a->from != b->from ? (int)a->from - (int)b->from
                              : (int)get_seat(plan, a) - (int)get_seat(plan, b);
}

/* The indices of the edges, each block's from left to right. */
static GArray *order_edges(ScenePlan *plan)
{
    GArray *order = g_array_sized_new(FALSE, FALSE, sizeof(guint), plan->edges->len);

    for (guint i = 0; i < plan->edges->len; i++)
        g_array_append_val(order, i);
    g_array_sort_with_data(order, compare_edges, plan);
    return order;
}

static void make_routes(ScenePlan *plan)
{
    g_autofree guint64 *keys = g_new(guint64, plan->edges->len + 1);
    g_autoptr(GHashTable) routes = g_hash_table_new(g_int64_hash, g_int64_equal);
    Layout *layout = &plan->layout;

    layout->edges = g_new(LayoutEdge, plan->edges->len + 1);
    g_autoptr(GArray) order = order_edges(plan);
    for (guint n = 0; n < order->len; n++) {
        guint i = g_array_index(order, guint, n);
        PlanEdge *edge = plan_edge(plan, i);
        const PlanBlock *from = plan_block(plan, edge->from);
        const PlanBlock *to = plan_block(plan, edge->to);

        edge->ink = plan_get_edge_ink(plan, from->id, to->id, plan->last);
        if (from->node == CFG_NONE || to->node == CFG_NONE ||
            (from->node == to->node && (from != to || from->n_folded > 0)) ||
            (from == to && layout->nodes[from->node].group != from->group))
            continue;

        /* The edges out of a folded loop to one block share a route. */
        keys[i] = (guint64)from->node * layout->n_nodes + to->node;
        edge->route = GPOINTER_TO_UINT(g_hash_table_lookup(routes, &keys[i])) - 1;
        if (edge->route != CFG_NONE)
            continue;
        edge->route = layout->n_edges++;
        layout->edges[edge->route] = (LayoutEdge){from->node, to->node, edge->label_width};
        g_hash_table_insert(routes, &keys[i], GUINT_TO_POINTER(layout->n_edges));
    }
    if (plan->n_left_out > 0)
        plan_make_stubs(plan, order);
}

/* Ties each box and route to the master plan's. FALSE if one has none there. */
static gboolean follow_master(ScenePlan *plan)
{
    const ScenePlan *master = plan->master;
    Layout *layout = &plan->layout;

    for (guint i = 0; i < plan->blocks->len; i++) {
        const PlanBlock *block = plan_block(plan, i);
        const LayoutBox *box = plan_get_box(master, plan_find_block(master, block->id));
        if (block->node != CFG_NONE && !(layout->nodes[block->node].earlier = box))
            return FALSE;
    }
    for (guint i = 0; i < plan->edges->len; i++) {
        const PlanEdge *edge = plan_edge(plan, i);
        guint same =
            plan_find_edge(master, plan_find_block(master, plan_block(plan, edge->from)->id),
                           plan_find_block(master, plan_block(plan, edge->to)->id));
        if (edge->route == CFG_NONE)
            continue;
        if (same == CFG_NONE || plan_edge(master, same)->route == CFG_NONE)
            return FALSE;
        layout->edges[edge->route].earlier = &master->layout.edges[plan_edge(master, same)->route];
    }
    return TRUE;
}

/* A loop that would only frame another gets no frame. */
static gboolean compute_excerpt(Layout *layout, GCancellable *cancellable)
{
    g_autofree LayoutGroup *groups = g_memdup2(layout->groups, layout->n_groups * sizeof *groups);
    g_autofree guint *sizes = g_new0(guint, layout->n_groups);

    for (guint i = 0; i < layout->n_nodes; i++)
        sizes[layout->nodes[i].group]++;
    for (guint i = layout->n_groups; i-- > 1;)
        sizes[groups[i].parent] += sizes[i];
    for (guint i = 1; i < layout->n_groups; i++) {
        guint parent = groups[i].parent;
        if (parent != 0 && sizes[parent] == sizes[i])
            layout->groups[i].parent = layout->groups[parent].parent;
    }

    gboolean done = layout_compute(layout, cancellable);
    for (guint i = 1; i < layout->n_groups; i++)
        layout->groups[i].parent = groups[i].parent;
    return done;
}

static gboolean compute(ScenePlan *plan, GCancellable *cancellable)
{
    if (!plan->master || plan->has_own_order || !follow_master(plan))
        return layout_compute(&plan->layout, cancellable);
    plan->layout.placer = LAYOUT_PLACER_EARLIER;
    return (plan->excerpt ? compute_excerpt : layout_compute)(&plan->layout, cancellable);
}

static void shift_layout(Layout *layout, double dx, double dy)
{
    for (guint i = 0; i < layout->n_nodes + layout->n_groups; i++) {
        LayoutBox *box =
            i < layout->n_nodes ? &layout->nodes[i].box : &layout->groups[i - layout->n_nodes].box;
        box->x += dx;
        box->y += dy;
    }
    for (LayoutEdge *edge = layout->edges; edge < layout->edges + layout->n_edges; edge++) {
        for (guint i = 0; i <= edge->n_points; i++) {
            LayoutPoint *point = i < edge->n_points ? &edge->points[i] : &edge->label;
            point->x += dx;
            point->y += dy;
        }
    }
}

/* The function's signature goes above its entry. */
static void lay_out_signature(ScenePlan *plan)
{
    Layout *layout = &plan->layout;
    const LayoutBox *graph = &layout->groups[0].box;
    guint entry = layout->groups[0].head;
    double width = fmax(graph->width, fmax(plan->signature_width, MIN_WIDTH) + 2 * BLOCK_PADDING);
    double height = plan->signature_lines * LINE_HEIGHT;

    shift_layout(layout, round((width - graph->width) / 2),
                 plan_shows(plan, plan->function) ? SIGNATURE_HEIGHT + height - LINE_HEIGHT
                                                  : -SPARE_TOP);
    plan->bounds = (cairo_rectangle_t){0, 0, width, graph->y + graph->height};

    const LayoutBox *below = entry == CFG_NONE ? graph : &layout->nodes[entry].box;
    double x = round(below->x + (below->width - plan->signature_width) / 2);
    plan->signature =
        (LayoutBox){CLAMP(x, BLOCK_PADDING, width - BLOCK_PADDING - plan->signature_width), 6,
                    plan->signature_width, height};
}

static void bound_edge(const ScenePlan *plan, PlanEdge *edge)
{
    const LayoutEdge *route = &plan->layout.edges[edge->route];
    LayoutPoint low = {route->label.x, plan->layout.nodes[route->from].box.y};
    LayoutPoint high = {route->label.x + edge->label_width, route->label.y + LABEL_HEIGHT};

    for (guint i = 0; i < route->n_points; i++) {
        low = (LayoutPoint){fmin(low.x, route->points[i].x), fmin(low.y, route->points[i].y)};
        high = (LayoutPoint){fmax(high.x, route->points[i].x), fmax(high.y, route->points[i].y)};
    }
    edge->bounds = (LayoutBox){low.x - ARROW_REACH, low.y - ARROW_REACH,
                               high.x - low.x + 2 * ARROW_REACH, high.y - low.y + 2 * ARROW_REACH};
}

static int compare_boxes(gconstpointer first, gconstpointer second, gpointer plan)
{
    const LayoutBox *a = plan_get_box(plan, *(const guint *)first);
    const LayoutBox *b = plan_get_box(plan, *(const guint *)second);
    double difference = a->y != b->y ? a->y - b->y : a->x - b->x;

    return (difference > 0) - (difference < 0);
}

static void order_for_reading(ScenePlan *plan)
{
    for (guint i = 0; i < plan->blocks->len; i++) {
        if (plan_block(plan, i)->node != CFG_NONE)
            g_array_append_val(plan->reading_order, i);
    }
    g_array_sort_with_data(plan->reading_order, compare_boxes, plan);
}

gboolean plan_lay_out(ScenePlan *plan, const SceneOptions *options, GCancellable *cancellable)
{
    make_nodes(plan, options);
    make_routes(plan);

    if (!compute(plan, cancellable))
        return FALSE;
    lay_out_signature(plan);
    plan_place_stubs(plan);
    order_for_reading(plan);
    for (guint i = 0; i < plan->edges->len; i++) {
        if (plan_edge(plan, i)->route != CFG_NONE)
            bound_edge(plan, plan_edge(plan, i));
    }
    return TRUE;
}
