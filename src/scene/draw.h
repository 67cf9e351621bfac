/* What a scene looks like, for any canvas. */
#pragma once

#include "scene/canvas.h"
#include "scene/scene-private.h"

G_BEGIN_DECLS

/* Below these zooms text is drawn as bars, and then blocks as plain boxes. */
#define DRAW_TEXT_ZOOM 0.35
#define DRAW_ROWS_ZOOM 0.12

typedef struct {
    Scene *scene;
    Canvas *canvas;
    PhistepId selected;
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

G_END_DECLS
