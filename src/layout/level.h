/* One group while it is laid out. The phases, in order: rank, place, narrow, settle, route.
 *
 * Ranks are rows. The first and the last are the group's top and bottom border, and have no height.
 * Channel c is the space between ranks c and c + 1, and is the only place where edges run sideways.
 * A tall box takes several ranks, so that the rows beside it need not wait for its end.
 * An edge that passes a rank runs straight down a lane, which is placed like a thin, tall box.
 */
#pragma once

#include "layout/layout.h"

G_BEGIN_DECLS

enum {
    LEVEL_MAX_PORTS = 8, /* more edges than this at one side of a box share one line */
    LEVEL_MAX_PORTS_APART = 24,
    LEVEL_PORT_GAP = 18,
    LEVEL_PORT_INSET = 22,
    LEVEL_BOX_GAP = 28,
    LEVEL_LANE_GAP = 16,
};

typedef enum { ITEM_NODE, ITEM_GROUP, ITEM_LANE } ItemKind;

typedef struct {
    ItemKind kind;
    guint index;  /* within the level */
    double x;     /* the left side; for a lane, its line */
    double width; /* for a lane, the room that a label needs */
    double height;
    LayoutBox earlier; /* where an earlier layout had it */
    guint turn;        /* when the search of linear.c met it */
    guint first_rank;
    guint last_rank;
    guint territory; /* a box: the case of a big switch that it belongs to, or 0 */
    gboolean upward; /* a lane that leads back */
    GPtrArray *outs; /* Link, in branch order; NULL for a lane */
    GPtrArray *ins;
    LayoutStubs *stubs; /* a node's two; else NULL */
} Item;

/* Where a link crosses a channel sideways. */
typedef struct {
    double from_x;
    double to_x;
    double y;
} Hop;

/* The part of an edge that lies in one level. An edge's links are adjacent in memory, so that the
 * part within a source group is at link - 1, and the part within a target group at link + 1. */
typedef struct {
    LayoutEdge *edge;
    guint group;
    Item *source; /* NULL if it comes in over the top border */
    Item *target; /* NULL if it leaves over the bottom border */
    Item *lane;   /* NULL between adjacent ranks */
    gboolean upward;
    double out_x;
    double in_x;
    Hop leaving;  /* below the source */
    Hop arriving; /* from the lane to the target */
} Link;

typedef struct {
    GPtrArray *items; /* boxes, then lanes */
    GPtrArray *links;
    GPtrArray *order; /* the items from left to right, once placed */
    Item *head;
    const Layout *layout;
    guint n_ranks;
    double *rank_y;
    double width;
    double height;
} Level;

/* The x at which a link may meet an item. */
typedef struct {
    double low;
    double high;
} Reach;

Item *level_add_item(Level *level, ItemKind kind);
Reach link_source_reach(const Link *link);
Reach link_target_reach(const Link *link);

/* Whether the link leaves its source along with many others, on one line. */
gboolean link_is_on_bus(const Link *link);

/* Equal for bundled links that run together. */
gpointer link_get_bundle(const Link *link);

void level_order_by_centres(Level *level);

/* Owns its keys, which are two numbers in a guint64. */
GHashTable *level_new_pair_table(void);

/* Gives ranks to the boxes, and lanes to the links that need them. */
void level_rank(Level *level);

/* Each gives a first x to every item but the upward lanes, and lists those items in `order`. */
void level_place_with_graphviz(Level *level);
void level_place_linearly(Level *level);
void level_place_as_earlier(Level *level, const LayoutBox *frame);

/* Moves lanes in `order` that make the level much wider than it need be. */
void level_narrow(Level *level);

/* Keeps the order, removes overlaps and straightens edges. Sets the width. With `spread`, the first
 * places are only a rough guess. */
void level_settle(Level *level, gboolean spread);

/* Chooses ports and hops, and with them the height of everything. */
void level_route(Level *level);

G_END_DECLS
