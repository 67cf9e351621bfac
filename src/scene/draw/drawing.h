/* Draws a scene on any canvas. graph.c calls block.c, and both call overlays.c and walk.c. */
#pragma once

#include "scene/draw/canvas.h"
#include "scene/draw/style.h"
#include "scene/scene-private.h"

typedef struct {
    Scene *scene;
    Canvas *canvas;
    SceneStyle style;
    gboolean once; /* free each row's listing once it is drawn */
} Drawing;

/* ---- graph.c --------------------------------------------------------------------------------- */

/* The surroundings, then the blocks. */
void draw_scene(const Drawing *drawing);

/* The signature, the loops and the edges. */
void draw_surroundings(const Drawing *drawing);

/* ---- block.c --------------------------------------------------------------------------------- */

void draw_block(const Drawing *drawing, const ShownBlock *shown);

/* A row by itself, in `box`. `block` is the index of the one that holds it, or CFG_NONE. */
void draw_row(const Drawing *drawing, guint block, Entry *entry, LayoutBox box);

/* ---- overlays.c ------------------------------------------------------------------------------ */

/* These two go under the text. */
void draw_choices(const Drawing *drawing, PhistepId block, const Line *line, double x, double top);
void draw_matches(const Drawing *drawing, PhistepId row, const Listing *listing, double x,
                  double top);
void draw_use_margin(const Drawing *drawing, const PhistepRow *row, LayoutBox box);
void draw_live_range(const Drawing *drawing, const ShownBlock *shown);
gboolean draw_is_chosen_edge(const Drawing *drawing, SceneEdge edge);

/* At the right of the title, which ends at `left`. Returns the x where they begin. */
double draw_badges(const Drawing *drawing, const ShownBlock *shown, double left);

/* The colour that an overlay gives the block's frame, or INK_NONE. Where rows are not drawn, the
 * frame also shows that the block has uses or matches, or that the value is live in it. */
Ink draw_get_finding_ink(const Drawing *drawing, const PlanBlock *block, gboolean has_rows);

/* ---- walk.c ---------------------------------------------------------------------------------- */

/* The glow round a block on the path. It goes under the block. */
void draw_visit(const Drawing *drawing, const ShownBlock *shown);

/* Lights the input that a PHI took, under the text. */
void draw_taken_input(const Drawing *drawing, const Entry *entry, const Line *line, double x,
                      double top);

/* The column of values, over the rows' backgrounds. */
void draw_values(const Drawing *drawing, const ShownBlock *shown);
