/* SVG with real text. Styles are plain attributes, which every program that takes SVG reads. */
#include "scene/draw/canvas.h"

#include <math.h>

/* All of these advance by 0.6 em. */
#define CODE_FONTS "'DejaVu Sans Mono',Menlo,'Liberation Mono','Courier New',monospace"
#define TEXT_FONTS "'DejaVu Sans',Verdana,sans-serif"

enum { LINE_DEPTH = 1 }; /* what is nested deeper than a panel stays on one line */

/* What a recording has before its text: SvgCanvas.last at its start and its end. */
typedef struct {
    gint64 before[2];
    gint64 after[2];
} Take;

typedef struct {
    Canvas canvas;
    GString *out;
    guint depth;
    gboolean uses_offsets;
    gint64 last[2]; /* x and y, in hundredths */
    Take take;
    gsize take_start; /* in `out` */
} SvgCanvas;

/* To two decimals, in any locale. */
static void append_number(GString *out, double number)
{
    char digits[32];
    char *start = digits + sizeof digits;
    char *end = start;
    guint64 hundredths = llround(fabs(number) * 100);

    for (int place = 0; hundredths > 0 || place < 3; place++, hundredths /= 10) {
        if (place == 2)
            *--start = '.';
        *--start = (char)('0' + hundredths % 10);
    }
    while (end[-1] == '0')
        end--;
    if (number < 0)
        *--start = '-';
    g_string_append_len(out, start, end - start - (end[-1] == '.'));
}

static void append_point(GString *out, const char *command, double x, double y)
{
    append_number(g_string_append(out, command), x);
    append_number(g_string_append_c(out, ' '), y);
}

static void append_coordinate(SvgCanvas *self, char axis, double number)
{
    gint64 *last = &self->last[axis - 'x'];
    gint64 hundredths = llround(number * 100);

    if (self->uses_offsets) {
        g_string_append_c(self->out, g_ascii_toupper(axis));
        number = (double)(hundredths - *last) / 100;
        *last = hundredths;
    }
    append_number(self->out, number);
}

static void append_corner(SvgCanvas *self, const char *command, LayoutPoint corner)
{
    g_string_append(self->out, command);
    append_coordinate(self, 'x', corner.x);
    g_string_append_c(self->out, ' ');
    append_coordinate(self, 'y', corner.y);
}

static GString *open_attribute(GString *out, const char *name)
{
    return g_string_append(g_string_append(g_string_append_c(out, ' '), name), "=\"");
}

static void append_attribute(GString *out, const char *name, double number)
{
    append_number(open_attribute(out, name), number);
    g_string_append_c(out, '"');
}

static void append_position(SvgCanvas *self, const char *axis, double number)
{
    open_attribute(self->out, axis);
    append_coordinate(self, *axis, number);
    g_string_append_c(self->out, '"');
}

static void append_ink(SvgCanvas *self, const char *name, Ink ink)
{
    guint32 colour = theme_get_colour(self->canvas.theme, ink);

    g_string_append_c(open_attribute(self->out, name), '#');
    for (int shift = 20; shift >= 0; shift -= 4)
        g_string_append_c(self->out, "0123456789abcdef"[colour >> shift & 0xf]);
    g_string_append_c(self->out, '"');
}

static void append_escaped(GString *out, const char *text, gsize length)
{
    for (const char *end = text + length; text < end; text++) {
        if (*text == '<' || *text == '>' || *text == '&')
            g_string_append(out, *text == '&' ? "&amp;" : *text == '<' ? "&lt;" : "&gt;");
        else
            g_string_append_c(out, *text);
    }
}

static void end_element(SvgCanvas *self, const char *closing)
{
    g_string_append(self->out, closing);
    if (self->depth <= LINE_DEPTH || self->uses_offsets)
        g_string_append_c(self->out, '\n');
}

static void end_shape(SvgCanvas *self, const Pen *pen)
{
    if (pen->fill == INK_NONE)
        g_string_append(self->out, " fill=\"none\"");
    else
        append_ink(self, "fill", pen->fill);
    if (ink_get_opacity(pen->fill) < 1)
        append_attribute(self->out, "fill-opacity", ink_get_opacity(pen->fill));
    if (pen->stroke != INK_NONE) {
        append_ink(self, "stroke", pen->stroke);
        append_attribute(self->out, "stroke-width", pen->width);
    }
    if (pen->dashed) {
        append_point(self->out, " stroke-dasharray=\"", CANVAS_DASH, CANVAS_DASH_GAP);
        g_string_append_c(self->out, '"');
    }
    end_element(self, "/>");
}

static void draw_path(Canvas *canvas, const LayoutPoint *points, guint n_points, const Pen *pen)
{
    SvgCanvas *self = (SvgCanvas *)canvas;

    append_corner(self, "<path d=\"M", points[0]);
    for (guint i = 1; i < n_points; i++) {
        if (i + 1 == n_points || pen->radius == 0) {
            append_corner(self, "L", points[i]);
            continue;
        }
        LayoutPoint before = canvas_cut_corner(points[i], points[i - 1], pen->radius);
        LayoutPoint after = canvas_cut_corner(points[i], points[i + 1], pen->radius);
        append_corner(self, "L", before);
        append_corner(self, "Q", points[i]);
        append_corner(self, " ", after);
    }
    g_string_append_c(self->out, '"');
    end_shape(self, pen);
}

static void draw_box(Canvas *canvas, LayoutBox box, const Pen *pen)
{
    SvgCanvas *self = (SvgCanvas *)canvas;
    double right = box.x + box.width;
    double bottom = box.y + box.height;

    if (pen->flat_foot) {
        LayoutPoint outline[] = {{box.x, bottom}, {box.x, box.y}, {right, box.y}, {right, bottom}};
        draw_path(canvas, outline, G_N_ELEMENTS(outline), pen);
        return;
    }
    g_string_append(self->out, "<rect");
    append_position(self, "x", box.x);
    append_position(self, "y", box.y);
    append_attribute(self->out, "width", box.width);
    append_attribute(self->out, "height", box.height);
    if (pen->radius > 0)
        append_attribute(self->out, "rx", pen->radius);
    end_shape(self, pen);
}

static void begin_text(SvgCanvas *self, double x, double baseline)
{
    g_string_append(self->out, "<text");
    append_position(self, "x", x);
    append_position(self, "y", baseline);
}

static void draw_text(Canvas *canvas, double x, double baseline, const char *text, const Font *font)
{
    static const char *const anchors[] = {"", " text-anchor=\"middle\"", " text-anchor=\"end\""};
    SvgCanvas *self = (SvgCanvas *)canvas;

    begin_text(self, x, baseline);
    append_ink(self, "fill", font->ink);
    if (font->size != CODE_SIZE)
        append_attribute(self->out, "font-size", font->size);
    g_string_append(self->out, font->monospaced ? "" : " font-family=\"" TEXT_FONTS "\"");
    g_string_append(self->out, font->bold ? " font-weight=\"bold\"" : "");
    g_string_append_c(g_string_append(self->out, anchors[font->anchor]), '>');
    append_escaped(self->out, text, strlen(text));
    end_element(self, "</text>");
}

/* Spaces stay within a run of text, since some viewers drop those that stand between two. */
static void draw_code(Canvas *canvas, double x, double baseline, const Line *line)
{
    SvgCanvas *self = (SvgCanvas *)canvas;
    const Span *end = line->spans + line->n_spans;

    begin_text(self, x + (line->n_spans ? line->spans->column * COLUMN_WIDTH : 0), baseline);
    g_string_append_c(self->out, '>');
    for (const Span *first = line->spans, *next; first < end; first = next) {
        guint bold = first->flags & TEXT_BOLD;
        next = first + 1;
        while (next < end && next->ink == first->ink && (next->flags & TEXT_BOLD) == bold &&
               next[-1].length == next[-1].n_columns)
            next++;

        gboolean plain = first->ink == INK_TEXT && !bold;
        gboolean adrift = first > line->spans && first[-1].length != first[-1].n_columns;
        if (!plain || adrift) {
            g_string_append(self->out, bold ? "<tspan font-weight=\"bold\"" : "<tspan");
            if (adrift) /* other scripts come from other fonts, with other widths */
                append_position(self, "x", x + first->column * COLUMN_WIDTH);
            if (first->ink != INK_TEXT)
                append_ink(self, "fill", first->ink);
            g_string_append_c(self->out, '>');
        }
        append_escaped(self->out, line->text + first->start,
                       (next < end ? next->start : strlen(line->text)) - first->start);
        g_string_append(self->out, !plain || adrift ? "</tspan>" : "");
    }
    end_element(self, "</text>");
}

static void begin_group(Canvas *canvas, const char *names, double dx, double dy)
{
    SvgCanvas *self = (SvgCanvas *)canvas;

    g_string_append(g_string_append(g_string_append(self->out, "<g class=\""), names), "\"");
    if (dx != 0 || dy != 0) {
        append_point(self->out, " transform=\"translate(", dx, dy);
        g_string_append(self->out, ")\"");
    }
    self->depth++;
    end_element(self, ">");
}

static void begin_scaled(Canvas *canvas, double factor)
{
    SvgCanvas *self = (SvgCanvas *)canvas;

    append_number(g_string_append(self->out, "<g class=\"zoom\" transform=\"scale("), factor);
    self->depth++;
    end_element(self, ")\">");
}

static void end_group(Canvas *canvas)
{
    ((SvgCanvas *)canvas)->depth--;
    end_element((SvgCanvas *)canvas, "</g>");
}

Canvas *canvas_svg_new(LayoutPoint size, double scale, const char *title, SceneTheme theme)
{
    static const double far = 1e12;
    SvgCanvas *self = g_new0(SvgCanvas, 1);
    GString *out = g_string_new("<svg xmlns=\"http://www.w3.org/2000/svg\"");

    self->canvas = (Canvas){draw_box,    draw_path,
                            draw_text,   draw_code,
                            begin_group, begin_scaled,
                            end_group,   theme,
                            NULL,        {-far, -far, 2 * far, 2 * far},
                            1,           1};
    self->out = out;
    append_attribute(out, "width", size.x * scale);
    append_attribute(out, "height", size.y * scale);
    append_point(out, " viewBox=\"0 0 ", size.x, size.y);
    g_string_append(out, "\" font-family=\"" CODE_FONTS "\" text-rendering=\"geometricPrecision\"");
    append_attribute(out, "font-size", CODE_SIZE);
    append_ink(self, "fill", INK_TEXT);
    append_escaped(g_string_append(out, " xml:space=\"preserve\">\n<title>"), title, strlen(title));
    g_string_append(out, "</title>\n");
    return &self->canvas;
}

static void record(Canvas *canvas)
{
    SvgCanvas *self = (SvgCanvas *)canvas;

    memcpy(self->take.before, self->last, sizeof self->last);
    self->take_start = self->out->len;
}

static GBytes *stop(Canvas *canvas)
{
    SvgCanvas *self = (SvgCanvas *)canvas;
    gsize length = self->out->len - self->take_start;
    Take *take = g_malloc(sizeof(Take) + length);

    memcpy(self->take.after, self->last, sizeof self->last);
    *take = self->take;
    memcpy(take + 1, self->out->str + self->take_start, length);
    return g_bytes_new_take(take, sizeof(Take) + length);
}

static gboolean replay(Canvas *canvas, GBytes *recorded)
{
    SvgCanvas *self = (SvgCanvas *)canvas;
    gsize size = 0;
    const Take *take = g_bytes_get_data(recorded, &size);

    if (memcmp(take->before, self->last, sizeof self->last) != 0)
        return FALSE;
    g_string_append_len(self->out, (const char *)(take + 1), (gssize)(size - sizeof(Take)));
    memcpy(self->last, take->after, sizeof self->last);
    return TRUE;
}

void canvas_svg_use_offsets(Canvas *canvas)
{
    canvas->record = record;
    canvas->stop = stop;
    canvas->replay = replay;
    ((SvgCanvas *)canvas)->uses_offsets = TRUE;
}

GString *canvas_svg_finish(Canvas *canvas)
{
    GString *out = ((SvgCanvas *)canvas)->out;

    g_free(canvas);
    return g_string_append(out, "</svg>\n");
}
