#include "geometry.h"

static gboolean overlap(LayoutBox a, LayoutBox b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static gboolean is_within(const Layout *layout, guint inner, guint outer)
{
    while (inner > outer)
        inner = layout->groups[inner].parent;
    return inner == outer;
}

static void check_nodes(const Layout *layout)
{
    for (guint i = 0; i < layout->n_nodes; i++) {
        const LayoutNode *node = &layout->nodes[i];
        for (guint j = 0; j < i; j++)
            g_assert_false(overlap(node->box, layout->nodes[j].box));
        for (guint group = 0; group < layout->n_groups; group++)
            g_assert_cmpint(overlap(node->box, layout->groups[group].box), ==,
                            is_within(layout, node->group, group));
        if (layout->groups[0].head != CFG_NONE && i != layout->groups[0].head)
            g_assert_cmpfloat(node->box.y, >, layout->nodes[layout->groups[0].head].box.y);
    }
}

static void check_end(LayoutPoint point, LayoutBox box, double y)
{
    g_assert_cmpfloat(point.y, ==, y);
    g_assert_cmpfloat(point.x, >, box.x);
    g_assert_cmpfloat(point.x, <, box.x + box.width);
}

static void check_edge(const Layout *layout, const LayoutEdge *edge)
{
    LayoutBox source = layout->nodes[edge->from].box;
    LayoutBox target = layout->nodes[edge->to].box;

    check_end(edge->points[0], source, source.y + source.height);
    check_end(edge->points[edge->n_points - 1], target, target.y);
    for (guint i = 1; i < edge->n_points; i++) {
        LayoutPoint a = edge->points[i - 1];
        LayoutPoint b = edge->points[i];
        LayoutBox stretch = {MIN(a.x, b.x), MIN(a.y, b.y), ABS(a.x - b.x), ABS(a.y - b.y)};
        g_assert_true(a.x == b.x || a.y == b.y);
        for (guint node = 0; node < layout->n_nodes; node++)
            g_assert_false(overlap(stretch, layout->nodes[node].box));
    }
}

static LayoutBox bound_label(const LayoutEdge *edge)
{
    return (LayoutBox){edge->label.x, edge->label.y + 4, edge->label_width + 6, 12};
}

static void check_labels(const Layout *layout)
{
    for (const LayoutEdge *edge = layout->edges; edge < layout->edges + layout->n_edges; edge++) {
        for (const LayoutEdge *other = layout->edges; edge->label_width > 0 && other < edge;
             other++)
            g_assert_false(other->label_width > 0 &&
                           (other->from != edge->from || other->to != edge->to) &&
                           overlap(bound_label(edge), bound_label(other)));
    }
}

void assert_sound_layout(const Layout *layout)
{
    check_nodes(layout);
    check_labels(layout);
    for (guint i = 0; i < layout->n_edges; i++)
        check_edge(layout, &layout->edges[i]);
}
