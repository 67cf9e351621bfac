#include "scene/draw/canvas.h"

#include <math.h>
#include <pango/pangocairo.h>

typedef struct {
    Canvas canvas;
    cairo_t *cr;
    PangoLayout *layout;          /* made when first needed */
    cairo_scaled_font_t *code[2]; /* regular and bold; likewise */
} CairoCanvas;

static void set_ink(CairoCanvas *self, Ink ink)
{
    guint32 colour = theme_get_colour(self->canvas.theme, ink);

    cairo_set_source_rgba(self->cr, (colour >> 16) / 255.0, (colour >> 8 & 0xff) / 255.0,
                          (colour & 0xff) / 255.0, ink_get_opacity(ink) * self->canvas.opacity);
}

static void finish_shape(CairoCanvas *self, const Pen *pen)
{
    static const double dashes[] = {CANVAS_DASH, CANVAS_DASH_GAP};

    if (pen->fill != INK_NONE) {
        set_ink(self, pen->fill);
        cairo_fill_preserve(self->cr);
    }
    if (pen->stroke != INK_NONE) {
        set_ink(self, pen->stroke);
        cairo_set_line_width(self->cr, pen->width);
        cairo_set_dash(self->cr, dashes, pen->dashed ? G_N_ELEMENTS(dashes) : 0, 0);
        cairo_stroke_preserve(self->cr);
    }
    cairo_new_path(self->cr);
}

static void draw_box(Canvas *canvas, LayoutBox box, const Pen *pen)
{
    CairoCanvas *self = (CairoCanvas *)canvas;
    double top = pen->radius;
    double foot = pen->flat_foot ? 0 : top;
    double right = box.x + box.width;
    double bottom = box.y + box.height;

    if (top * canvas->zoom < 2) {
        cairo_rectangle(self->cr, box.x, box.y, box.width, box.height);
    } else {
        cairo_arc(self->cr, right - top, box.y + top, top, -G_PI_2, 0);
        cairo_arc(self->cr, right - foot, bottom - foot, foot, 0, G_PI_2);
        cairo_arc(self->cr, box.x + foot, bottom - foot, foot, G_PI_2, G_PI);
        cairo_arc(self->cr, box.x + top, box.y + top, top, G_PI, 3 * G_PI_2);
        cairo_close_path(self->cr);
    }
    finish_shape(self, pen);
}

static void draw_path(Canvas *canvas, const LayoutPoint *points, guint n_points, const Pen *pen)
{
    CairoCanvas *self = (CairoCanvas *)canvas;

    for (guint i = 0; i < n_points; i++) {
        LayoutPoint at = points[i];
        if (i == 0 || i + 1 == n_points || pen->radius * canvas->zoom < 2) {
            cairo_line_to(self->cr, at.x, at.y);
            continue;
        }
        LayoutPoint before = canvas_cut_corner(at, points[i - 1], pen->radius);
        LayoutPoint after = canvas_cut_corner(at, points[i + 1], pen->radius);
        cairo_line_to(self->cr, before.x, before.y);
        cairo_curve_to(self->cr, (before.x + 2 * at.x) / 3, (before.y + 2 * at.y) / 3,
                       (after.x + 2 * at.x) / 3, (after.y + 2 * at.y) / 3, after.x, after.y);
    }
    finish_shape(self, pen);
}

/* It does not follow the zoom: Pango would look for its fonts again at every size. */
static PangoLayout *create_layout(void)
{
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    cairo_font_options_t *options = cairo_font_options_create();

    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);

    PangoLayout *layout = pango_layout_new(context);
    g_object_unref(context);
    pango_layout_set_auto_dir(layout, FALSE);
    return layout;
}

static PangoLayout *lay_out_text(CairoCanvas *self, const char *text, int length, const Font *font)
{
    PangoFontDescription *description = pango_font_description_new();
    const char *code_font =
        self->canvas.code_font ? self->canvas.code_font : "DejaVu Sans Mono,monospace";

    if (!self->layout)
        self->layout = create_layout();
    pango_font_description_set_family_static(
        description, font->monospaced ? code_font : "DejaVu Sans,sans-serif");
    pango_font_description_set_weight(description,
                                      font->bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_absolute_size(description, font->size * PANGO_SCALE);
    pango_layout_set_font_description(self->layout, description);
    pango_layout_set_text(self->layout, text, length);
    pango_font_description_free(description);
    return self->layout;
}

static void show_text(CairoCanvas *self, double x, double baseline, const char *text, int length,
                      const Font *font)
{
    PangoLayoutLine *line =
        pango_layout_get_line_readonly(lay_out_text(self, text, length, font), 0);
    PangoRectangle extents;

    pango_layout_line_get_extents(line, NULL, &extents);
    set_ink(self, font->ink);
    cairo_move_to(self->cr, x - pango_units_to_double(extents.width) * font->anchor / 2, baseline);
    pango_cairo_show_layout_line(self->cr, line);
    cairo_new_path(self->cr);
}

static void draw_text(Canvas *canvas, double x, double baseline, const char *text, const Font *font)
{
    show_text((CairoCanvas *)canvas, x, baseline, text, -1, font);
}

static cairo_scaled_font_t *get_code_font(CairoCanvas *self, gboolean bold)
{
    if (!self->code[bold]) {
        Font font = {.size = CODE_SIZE, .bold = bold, .monospaced = TRUE};
        PangoLayout *layout = lay_out_text(self, "", 0, &font);
        g_autoptr(PangoFont) loaded = pango_context_load_font(
            pango_layout_get_context(layout), pango_layout_get_font_description(layout));
        self->code[bold] =
            cairo_scaled_font_reference(pango_cairo_font_get_scaled_font(PANGO_CAIRO_FONT(loaded)));
    }
    return self->code[bold];
}

/* ASCII needs no shaping: its glyphs go straight onto the grid. */
static void show_ascii(CairoCanvas *self, double x, double baseline, const char *text, int length,
                       const Font *font)
{
    cairo_scaled_font_t *scaled = get_code_font(self, font->bold);
    cairo_glyph_t *glyphs = NULL;
    int n_glyphs = 0;

    cairo_scaled_font_text_to_glyphs(scaled, x, baseline, text, length, &glyphs, &n_glyphs, NULL,
                                     NULL, NULL);
    for (int i = 0; i < n_glyphs; i++)
        glyphs[i].x = x + i * COLUMN_WIDTH;
    set_ink(self, font->ink);
    cairo_set_scaled_font(self->cr, scaled);
    cairo_show_glyphs(self->cr, glyphs, n_glyphs);
    cairo_glyph_free(glyphs);
}

static gboolean is_ascii(const Span *span)
{
    return span->length == span->n_columns;
}

static gboolean is_bold(const Span *span)
{
    return (span->flags & TEXT_BOLD) != 0;
}

static void draw_code(Canvas *canvas, double x, double baseline, const Line *line)
{
    const Span *end = line->spans + line->n_spans;

    for (const Span *first = line->spans, *last; first < end; first = last + 1) {
        for (last = first; last + 1 < end && is_ascii(first) && is_ascii(last + 1); last++) {
            if (last[1].ink != first->ink || is_bold(last + 1) != is_bold(first))
                break;
        }
        Font font = {first->ink, CODE_SIZE, .bold = is_bold(first), .monospaced = TRUE};
        (is_ascii(first) ? show_ascii : show_text)(
            (CairoCanvas *)canvas, x + first->column * COLUMN_WIDTH, baseline,
            line->text + first->start, (int)(last->start + last->length - first->start), &font);
    }
}

static void read_clip(CairoCanvas *self)
{
    LayoutBox *clip = &self->canvas.clip;

    cairo_clip_extents(self->cr, &clip->x, &clip->y, &clip->width, &clip->height);
    clip->width -= clip->x;
    clip->height -= clip->y;
}

static void begin_group(Canvas *canvas, const char *names, double dx, double dy)
{
    CairoCanvas *self = (CairoCanvas *)canvas;

    cairo_save(self->cr);
    cairo_translate(self->cr, dx, dy);
    read_clip(self);
}

static void begin_scaled(Canvas *canvas, double factor)
{
    CairoCanvas *self = (CairoCanvas *)canvas;

    cairo_save(self->cr);
    cairo_scale(self->cr, factor, factor);
    read_clip(self);
}

static void end_group(Canvas *canvas)
{
    cairo_restore(((CairoCanvas *)canvas)->cr);
    read_clip((CairoCanvas *)canvas);
}

Canvas *canvas_cairo_new(cairo_t *cr, SceneTheme theme)
{
    CairoCanvas *self = g_new0(CairoCanvas, 1);
    double dx = 1;
    double dy = 0;

    cairo_user_to_device_distance(cr, &dx, &dy);
    self->canvas = (Canvas){draw_box,    draw_path,   draw_text,
                            draw_code,   begin_group, begin_scaled,
                            end_group,   theme,       .zoom = hypot(dx, dy),
                            .opacity = 1};
    self->cr = cr;
    cairo_save(cr);
    cairo_new_path(cr);
    read_clip(self);
    return &self->canvas;
}

void canvas_cairo_free(Canvas *canvas)
{
    CairoCanvas *self = (CairoCanvas *)canvas;

    cairo_restore(self->cr);
    cairo_scaled_font_destroy(self->code[0]);
    cairo_scaled_font_destroy(self->code[1]);
    g_clear_object(&self->layout);
    g_free(self);
}
