/* Places boxes in layers from the top down, and joins them with right-angled edges.
 *
 * No box overlaps another and no edge crosses a box, whatever the graph. A group (a loop) is laid
 * out by itself and then placed like one box, so its frame holds nothing else and what follows it
 * lies below it. The same input gives the same result. May be called from any thread.
 */
#pragma once

#include "cfg/graph.h"

#include <gio/gio.h>

G_BEGIN_DECLS

typedef struct {
    double x;
    double y;
} LayoutPoint;

typedef struct {
    double x;
    double y;
    double width;
    double height;
} LayoutBox;

/* A stretch of a box's top or bottom side that no edge meets. */
typedef struct {
    double width;
    double x; /* out: from the box's left side */
} LayoutStubs;

typedef struct {
    LayoutBox box; /* in: the least size; out: the place, widened if its edges need room */
    guint group;
    gboolean tells_inputs_apart; /* more of its edges come in on lines of their own */
    const LayoutBox *earlier;    /* for LAYOUT_PLACER_EARLIER */
    LayoutStubs stubs[2];        /* above it and below */
} LayoutNode;

typedef struct LayoutEdge {
    guint from;
    guint to;
    double label_width;
    const struct LayoutEdge *earlier; /* for LAYOUT_PLACER_EARLIER */

    /* Out. */
    LayoutPoint *points; /* from the bottom of one box to the top of the other; use g_free() */
    guint n_points;
    LayoutPoint label; /* the label goes below and to the right of this */
    gboolean bundled;  /* it shares its last stretch with the many others that go the same way */
} LayoutEdge;

typedef struct {
    guint parent;  /* an earlier group. Group 0 is the whole picture, and has none */
    guint head;    /* the node that goes at the top, or CFG_NONE */
    LayoutBox box; /* out; of no size if the group is empty */
} LayoutGroup;

typedef enum {
    LAYOUT_PLACER_AUTO,    /* Graphviz, except where it would keep the user waiting */
    LAYOUT_PLACER_LINEAR,  /* never Graphviz */
    LAYOUT_PLACER_EARLIER, /* from the places of another layout, which has every node and edge */
} LayoutPlacer;

/* A node's edges are given in branch order, which is kept from left to right where possible. */
typedef struct {
    LayoutNode *nodes;
    LayoutEdge *edges;
    LayoutGroup *groups;
    guint n_nodes;
    guint n_edges;
    guint n_groups;
    LayoutPlacer placer;
    gboolean is_tight;      /* no room is spent on straighter or longer edges */
    gboolean is_one_column; /* no box stands beside another */
} Layout;

/* Fills in the results. FALSE if cancelled. */
gboolean layout_compute(Layout *layout, GCancellable *cancellable);

/* Grows `box` to hold `other`. A box of no width holds nothing. */
void layout_box_extend(LayoutBox *box, LayoutBox other);

/* Frees the three arrays and the edges' points. */
void layout_clear(Layout *layout);

G_END_DECLS
