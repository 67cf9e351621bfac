/* A scene as the code that draws and exports it sees it. Views are made when first needed, so the
 * cost of a step depends on what is on screen, not on the size of the function. */
#pragma once

#include "analysis/trail.h"
#include "scene/arrange/plan-private.h"
#include "scene/scene.h"

struct Scene {
    ScenePlan *plan;
    Diff *diff;
    Viewpoint viewpoint;
    View **views;    /* by block; NULL if it is not there */
    guint8 *viewed;  /* by block: whether its view has been made */
    GBytes **drawn;  /* by block, and then by edge: as a canvas has recorded it, or NULL */
    guint8 *touched; /* by node: whether the change shows in one of its blocks */
    Loops *loops;
    Entry signature;
    Trail *trail; /* or NULL */
    Walk *walk;   /* which the trail keeps alive */
    guint moment;
};

/* A block that is drawn. A folded loop is drawn as its header. */
typedef struct {
    const PlanBlock *block;
    const View *view;
    LayoutBox box;
    gboolean is_header;
} ShownBlock;

/* An edge that is drawn. */
typedef struct {
    const PlanEdge *edge;
    const LayoutEdge *route;
    LayoutPoint start; /* replaces the route's first point, since its block may be shorter now */
    const char *label; /* or NULL */
    Mark mark;
    Ink ink;
    gboolean is_stub;
} ShownEdge;

/* FALSE if the block or edge with this index is not drawn in this scene. */
gboolean scene_show_block(Scene *scene, guint index, ShownBlock *shown);
gboolean scene_show_edge(Scene *scene, guint index, ShownEdge *shown);

/* Likewise for a PlanStub. Its label goes into `labels`. */
gboolean scene_show_stub(Scene *scene, guint index, GStringChunk *labels, ShownEdge *shown);

/* Like scene_show_block(), but FALSE too if its box lies outside `area`, which is quick to tell. */
gboolean scene_show_block_in(Scene *scene, guint index, LayoutBox area, ShownBlock *shown);

/* NULL if the function does not exist in this scene. */
Entry *scene_show_signature(Scene *scene, LayoutBox *box);

/* Whether the edge's route comes into `area`. It is taken to be `wider` on its right. */
gboolean plan_edge_meets(const ScenePlan *plan, const PlanEdge *edge, const LayoutBox *area,
                         double wider);

/* The colour of an edge that would have `plain` without its mark. An added edge into a block with
 * PHIs keeps the colour of its inputs. */
Ink shown_edge_get_ink(const ShownEdge *shown, Ink plain);

/* If the scene is of a step that lowers a PHI to copies: the edit that erases it. Else NULL. */
const PhistepEdit *scene_find_lowered_phi(const Scene *scene);

/* How often the walk has taken the edge. */
guint scene_count_taken(const Scene *scene, const ShownEdge *shown);

/* Whether the row or block is to blame for the fault. */
gboolean scene_is_at_fault(const Scene *scene, PhistepId id);

/* A bit for each Mark that the change leaves in the scene. */
guint scene_list_marks(Scene *scene);

/* NULL past the last. A folded loop has none. */
Entry *shown_block_get_entry(const ShownBlock *shown, guint index);
LayoutBox shown_block_get_entry_box(const ShownBlock *shown, const Entry *entry);

gboolean boxes_meet(const LayoutBox *a, const LayoutBox *b);
cairo_rectangle_t box_to_rectangle(LayoutBox box);
