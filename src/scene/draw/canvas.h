/* The few things that pictures are made of. One canvas paints with cairo, the other writes SVG. */
#pragma once

#include "layout/layout.h"
#include "scene/text/listing.h"

#include <cairo.h>

typedef struct {
    Ink fill;
    Ink stroke;
    double width;  /* of the stroke */
    double radius; /* of the corners */
    gboolean dashed;
    gboolean flat_foot; /* a box's lower corners are square */
} Pen;

typedef enum { ANCHOR_START, ANCHOR_MIDDLE, ANCHOR_END } Anchor;

typedef struct {
    Ink ink;
    double size;
    Anchor anchor;
    gboolean bold;
    gboolean monospaced;
} Font;

typedef struct Canvas Canvas;
struct Canvas {
    void (*box)(Canvas *canvas, LayoutBox box, const Pen *pen);
    void (*path)(Canvas *canvas, const LayoutPoint *points, guint n_points, const Pen *pen);
    void (*text)(Canvas *canvas, double x, double baseline, const char *text, const Font *font);
    void (*code)(Canvas *canvas, double x, double baseline, const Line *line);

    /* What is drawn in between belongs together. `names` are classes, as in CSS. */
    void (*begin)(Canvas *canvas, const char *names, double dx, double dy);
    void (*begin_scaled)(Canvas *canvas, double factor);
    void (*end)(Canvas *canvas);

    SceneTheme theme;
    const char *code_font; /* a family, or NULL */
    LayoutBox clip;        /* what lies outside need not be drawn */
    double zoom;
    double opacity;

    /* These are NULL unless drawing again is dearer than keeping what was drawn. `replay` draws
     * what came between `record` and `stop`, or is FALSE if it cannot do so here. */
    void (*record)(Canvas *canvas);
    GBytes *(*stop)(Canvas *canvas);
    gboolean (*replay)(Canvas *canvas, GBytes *recorded);
};

/* Where a path with rounded corners leaves the straight line on its way from `corner` to `next`. */
LayoutPoint canvas_cut_corner(LayoutPoint corner, LayoutPoint next, double radius);

/* A mark's sign, centred on `x` in the line that starts at `top`. */
void draw_sign(Canvas *canvas, Mark mark, double x, double top);

/* From the start of `first` to the end of `last`, in the line at (x, top). */
LayoutBox draw_cover(const Span *first, const Span *last, double x, double top);
LayoutBox draw_grow(LayoutBox box, double margin);

/* Below these zooms text is drawn as bars, and then blocks as plain boxes. */
#define DRAW_TEXT_ZOOM 0.35
#define DRAW_ROWS_ZOOM 0.12

#define CANVAS_DASH 5.0
#define CANVAS_DASH_GAP 3.0

/* Takes its clip and zoom from `cr`. */
Canvas *canvas_cairo_new(cairo_t *cr, SceneTheme theme);
void canvas_cairo_free(Canvas *canvas);

/* Writes a document of `size` times `scale`, with each block and edge on a line of its own. */
Canvas *canvas_svg_new(LayoutPoint size, double scale, const char *title, SceneTheme theme);

/* From now on each element has a line, and a coordinate is X or Y and its distance from the last.
 * What has only moved then keeps its text. It is SVG again once the distances are summed. */
void canvas_svg_use_offsets(Canvas *canvas);
GString *canvas_svg_finish(Canvas *canvas);
