/* An edge to or from a block that is left out is drawn as a stub, which names that block. */
#include "config.h"

#include "scene/arrange/phases.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum {
    STUB_LENGTH = 17,
    STUB_GAP = 34,     /* after a label: for the next stub's sign */
    ALWAYS_ROOM = 420, /* a narrower block is widened for its stubs */
    MOST_STUBS = 4,    /* on one side of a block; more become one */
};

char *stub_dup_label(const Viewpoint *viewpoint, gboolean leaves, const View *far_end,
                     const char *condition, guint n_edges)
{
    if (n_edges > 1)
        return g_strdup_printf(
            leaves ? g_dngettext(GETTEXT_PACKAGE, "to %u block", "to %u blocks", n_edges)
                   : g_dngettext(GETTEXT_PACKAGE, "from %u block", "from %u blocks", n_edges),
            n_edges);

    const char *text = far_end->label->text;
    g_autofree char *name = spelling_dup_name(viewpoint->spelling, text, strlen(text));
    g_autofree char *where = g_strdup_printf(leaves ? _("to %s") : _("from %s"), name);
    return leaves && condition ? g_strjoin(", ", condition, where, NULL) : g_steal_pointer(&where);
}

static void stub_clear(PlanStub *stub)
{
    g_clear_pointer(&stub->edges, g_array_unref);
}

static double measure_label(char *text)
{
    g_autofree char *owned = text;
    return text_estimate_width(owned, NOTE_SIZE) + STUB_GAP;
}

/* Appends a stub for each of the edges, or one for them all. */
static void add_stubs(ScenePlan *plan, const Viewpoint *viewpoint, PlanStub stub, GArray *edges)
{
    LayoutNode *node = &plan->layout.nodes[stub.node];
    double *room = &node->stubs[stub.leaves].width;
    guint n_earlier = plan->stubs->len;

    for (guint i = 0; i < edges->len && edges->len <= MOST_STUBS; i++) {
        const PlanEdge *edge = plan_edge(plan, g_array_index(edges, guint, i));
        g_autoptr(View) far_end =
            view_new(viewpoint, plan_block(plan, stub.leaves ? edge->to : edge->from)->id);
        if (!far_end)
            continue;
        stub.offset = *room;
        stub.edges = g_array_new(FALSE, FALSE, sizeof(guint));
        g_array_append_val(stub.edges, g_array_index(edges, guint, i));
        g_array_append_val(plan->stubs, stub);
        *room += measure_label(stub_dup_label(viewpoint, stub.leaves, far_end, NULL, 1)) +
                 (stub.leaves ? edge->label_width : 0);
    }
    if (edges->len == 1 ||
        (edges->len <= MOST_STUBS && *room <= fmax(node->box.width, ALWAYS_ROOM)))
        return;
    g_array_set_size(plan->stubs, n_earlier);
    stub.offset = 0;
    stub.edges = g_array_ref(edges);
    g_array_append_val(plan->stubs, stub);
    *room = measure_label(stub_dup_label(viewpoint, stub.leaves, NULL, NULL, edges->len));
}

void plan_make_stubs(ScenePlan *plan, const GArray *order)
{
    g_autofree GArray **sides = g_new0(GArray *, 2 * plan->layout.n_nodes + 1);
    g_autoptr(Diff) diff = plan_new_diff(plan, plan->last, plan->fault);
    Viewpoint viewpoint = plan_get_viewpoint(plan, diff, DIFF_SIDE_BOTH);

    for (guint i = 0; i < order->len; i++) {
        const PlanEdge *edge = plan_edge(plan, g_array_index(order, guint, i));
        guint from = plan_block(plan, edge->from)->node, to = plan_block(plan, edge->to)->node;
        if ((from == CFG_NONE) == (to == CFG_NONE))
            continue;
        GArray **side = &sides[to == CFG_NONE ? 2 * from + 1 : 2 * to];
        *side = *side ?: g_array_new(FALSE, FALSE, sizeof(guint));
        g_array_append_val(*side, g_array_index(order, guint, i));
    }
    g_array_set_clear_func(plan->stubs, (GDestroyNotify)stub_clear);
    for (guint i = 0; i < 2 * plan->layout.n_nodes; i++) {
        g_autoptr(GArray) edges = sides[i];
        if (edges)
            add_stubs(plan, &viewpoint, (PlanStub){i / 2, i % 2}, edges);
    }
}

void plan_place_stubs(ScenePlan *plan)
{
    for (guint i = 0; i < plan->stubs->len; i++) {
        PlanStub *stub = &g_array_index(plan->stubs, PlanStub, i);
        const LayoutNode *node = &plan->layout.nodes[stub->node];
        double x = node->box.x + node->stubs[stub->leaves].x + stub->offset;
        double y = node->box.y + (stub->leaves ? node->box.height : -STUB_LENGTH);

        stub->ends[0] = (LayoutPoint){x, y};
        stub->ends[1] = (LayoutPoint){x, y + STUB_LENGTH};
        stub->route = (LayoutEdge){.points = stub->ends, 2, stub->ends[0]};
    }
}
