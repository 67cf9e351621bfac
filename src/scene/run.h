/* The inside of a SceneRun. It is built in phases: extent, survey, nesting, arrangement. */
#pragma once

#include "layout/layout.h"
#include "scene/view.h"

G_BEGIN_DECLS

/* A block that lives at some step of the run. */
typedef struct {
    PhistepId id;
    double width; /* the most that it needs */
    double height;
    guint group;    /* its innermost loop, as a group of the layout */
    guint node;     /* of the layout; shared within a folded loop; CFG_NONE if it is left out */
    guint n_folded; /* on the header of a folded loop: how many blocks it stands for */
} RunBlock;

/* An edge that exists at some step of the run. */
typedef struct {
    guint from; /* blocks, by index */
    guint to;
    double label_width;
    guint route;      /* the edge of the layout, or CFG_NONE */
    Ink ink;          /* while its target has PHIs */
    LayoutBox bounds; /* of its route and label */
} RunEdge;

/* The loops of one CFG. The groups are those of the whole run, and need not agree with them. */
typedef struct {
    guint epoch;
    guint8 *is_header; /* by block */
    guint8 *is_loop;   /* by group: whether its blocks are just those of a loop */
} Loops;

struct SceneRun {
    Spelling spelling;
    PhistepId function;
    guint first; /* the steps that it covers */
    guint last;
    guint since; /* what the first is compared with */
    gboolean near;
    gboolean apart;            /* it has no room for SCENE_SIDE_BOTH */
    const PhistepFault *fault; /* as known when it was made */
    GArray *cfg_steps;         /* those after `since` that change the CFG */

    PhistepState *state;
    GHashTable *line_counts;
    GHashTable *large; /* only during the survey: the lines that each large block has, by id */

    GArray *blocks;
    GArray *edges;
    GHashTable *block_indices;
    GHashTable *edge_indices;
    guint n_left_out;
    double signature_width;

    GArray *headers; /* by group: the block that heads it */
    Loops loops;     /* the latest that were asked for */

    Layout layout;
    LayoutBox signature;
    cairo_rectangle_t bounds;
};

/* As scene_run_new_range(), but with room only for the two sides apart. */
SceneRun *run_new_comparison(PhistepTrace *trace, PhistepId function, guint from, guint to,
                             const SceneOptions *options, GCancellable *cancellable,
                             GError **error);

/* How much a step changes the CFG; 0 if it does not. */
guint step_weigh(const PhistepStep *step, PhistepId function);

/* Sets `first` and `last` to the run that holds `step`. */
void run_find_extent(SceneRun *run, guint step);

/* Finds the blocks and edges, and how large they get. FALSE if cancelled. */
gboolean run_survey(SceneRun *run, GCancellable *cancellable);

/* Groups the blocks by loop. */
void run_nest(SceneRun *run);

/* Folds, and lays out. FALSE if cancelled. */
gboolean run_arrange(SceneRun *run, const SceneOptions *options, GCancellable *cancellable);

/* Valid until the next call. */
const Loops *run_get_loops(SceneRun *run, guint step);

Change *run_new_change(SceneRun *run, guint step, const PhistepFault *fault);
Viewpoint run_get_viewpoint(SceneRun *run, const Change *change, SceneSide side);

/* The function's first block after `step`, or NULL. */
const PhistepNode *run_seek(SceneRun *run, guint step);

RunBlock *run_block(const SceneRun *run, guint index);
RunEdge *run_edge(const SceneRun *run, guint index);

/* Indices, or CFG_NONE. */
guint run_find_block(const SceneRun *run, PhistepId id);
guint run_find_edge(const SceneRun *run, guint from, guint to);

/* As run_find_block() and run_find_edge(), but they add what is missing. */
guint run_add_block(SceneRun *run, PhistepId id);
guint run_add_edge(SceneRun *run, guint from, guint to);

G_END_DECLS
