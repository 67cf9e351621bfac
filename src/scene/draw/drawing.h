/* What a scene looks like, for any canvas. */
#pragma once

#include "scene/draw/canvas.h"
#include "scene/draw/style.h"
#include "scene/scene-private.h"

G_BEGIN_DECLS

/* Below these zooms text is drawn as bars, and then blocks as plain boxes. */
#define DRAW_TEXT_ZOOM 0.35
#define DRAW_ROWS_ZOOM 0.12

typedef struct {
    Scene *scene;
    Canvas *canvas;
    SceneStyle style;
    gboolean once; /* rows are not kept spelt out for a next time */
} Drawing;

/* Everything, in the order of the three below. */
void draw_scene(const Drawing *drawing);

/* The signature, the loops and the edges. */
void draw_surroundings(const Drawing *drawing);

/* Whether the place of the block with this index is within the clip. */
gboolean draw_may_show_block(const Drawing *drawing, guint index);

void draw_block(const Drawing *drawing, const ShownBlock *shown);

/* A row by itself, in `box`. `block` is the index of the one that holds it, or CFG_NONE. */
void draw_row(const Drawing *drawing, guint block, Entry *entry, LayoutBox box);

/* A mark's sign, centred on `x` in the line that starts at `top`. */
void draw_sign(Canvas *canvas, Mark mark, double x, double top);

/* From the start of `first` to the end of `last`, in the line at (x, top). */
LayoutBox draw_cover(const Span *first, const Span *last, double x, double top);
LayoutBox draw_grow(LayoutBox box, double margin);

/* ---- What the style picks out. The first two go under the text. ----------------------------- */

void draw_choices(const Drawing *drawing, PhistepId block, const Line *line, double x, double top);
void draw_matches(const Drawing *drawing, PhistepId row, const Listing *listing, double x,
                  double top);
void draw_use_margin(const Drawing *drawing, const PhistepRow *row, LayoutBox box);
void draw_live_range(const Drawing *drawing, const ShownBlock *shown);
gboolean draw_is_chosen_edge(const Drawing *drawing, SceneEdge edge);

/* At the right of the title, which ends at `left`. Returns the x where they begin. */
double draw_badges(const Drawing *drawing, const ShownBlock *shown, double left);

/* The colour of the block's frame, or INK_NONE. Without rows, it tells of what they would show. */
Ink draw_get_finding_ink(const Drawing *drawing, const PlanBlock *block, gboolean has_rows);

G_END_DECLS
