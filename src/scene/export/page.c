/* Sets a figure's page. Measuring is the same walk without a canvas. What varies from step to step
 * lies below and beside the panel, so that a series holds still. */
#include "config.h"

#include "scene/draw/drawing.h"
#include "scene/export/formats.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum {
    MARGIN = 24,
    GAP = 20,
    PANELS_TOP = 74,
    PANEL_NAME_HEIGHT = 26,
    MIN_WIDTH = 520,
    MAX_PROSE_WIDTH = 1000,
    TITLE_SIZE = 18,
    PROSE_SIZE = 13,
    FIELD_HEIGHT = 24,
    N_FIELD_CELLS = 4,
};

/* Bold letters are wider. */
static const double boldness = 1.14;

typedef struct {
    const Figure *figure;
    Canvas *canvas; /* NULL while measuring */
    double right;   /* how far the page is filled */
    double bottom;
} Page;

static void put_text(Page *page, double x, double baseline, const char *text, const Font *font)
{
    double width = font->monospaced
                       ? text_count_columns(text, -1) * COLUMN_WIDTH
                       : text_estimate_width(text, font->size * (font->bold ? boldness : 1));

    page->right = fmax(page->right, x + width);
    if (page->canvas)
        page->canvas->text(page->canvas, x, baseline, text, font);
}

static void put_box(Page *page, LayoutBox box, const Pen *pen)
{
    page->right = fmax(page->right, box.x + box.width);
    page->bottom = fmax(page->bottom, box.y + box.height);
    if (page->canvas)
        page->canvas->box(page->canvas, box, pen);
}

/* Returns the x beside it. */
static double put_panel(Page *page, guint panel, double x)
{
    Scene *scene = page->figure->scenes[panel];
    const char *name = page->figure->names[panel];
    double top = name ? PANEL_NAME_HEIGHT : 4;
    cairo_rectangle_t bounds = scene_get_bounds(scene);

    if (name)
        bounds.width = fmax(bounds.width, text_estimate_width(name, 14 * boldness) + 28);
    put_box(page, (LayoutBox){x, PANELS_TOP, bounds.width, top + bounds.height},
            &(Pen){INK_PANEL, INK_RULE, 1, 10});
    if (name)
        put_text(page, x + 14, PANELS_TOP + 23, name, &(Font){INK_TEXT, 14, .bold = TRUE});
    if (page->canvas) {
        page->canvas->begin(page->canvas,
                            !name   ? "panel"
                            : panel ? "panel after"
                                    : "panel before",
                            x, PANELS_TOP + top);
        draw_scene(&(Drawing){scene, page->canvas, .once = TRUE});
        page->canvas->end(page->canvas);
    }
    return x + bounds.width + GAP;
}

/* The headings, then each field's cells. */
static GPtrArray *list_frame_cells(const Figure *figure)
{
    const char *headings[N_FIELD_CELLS] = {_("field"), _("offset"), _("type"), _("holds")};
    const Spelling *spelling = &figure->scenes[0]->plan->spelling;
    GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < N_FIELD_CELLS; i++)
        g_ptr_array_add(cells, g_strdup(headings[i]));
    for (guint i = 0; i < figure->frame->n_fields; i++) {
        const PhistepField *field = &figure->frame->fields[i];
        g_autofree char *content = spelling_dup_phrase(spelling, field->content);
        g_ptr_array_add(cells, g_strdup_printf("%u", i));
        g_ptr_array_add(cells, g_strdup_printf("%" G_GUINT64_FORMAT, field->offset));
        g_ptr_array_add(cells, spelling_dup_name(spelling, field->type, strlen(field->type)));
        g_ptr_array_add(cells, g_strdup(content ? content : ""));
    }
    return cells;
}

static void put_frame(Page *page, double x)
{
    static const Ink inks[N_FIELD_CELLS] = {INK_CONSTANT, INK_DIM, INK_DIM, INK_TEXT};
    g_autoptr(GPtrArray) cells = list_frame_cells(page->figure);
    double starts[N_FIELD_CELLS + 1] = {GUTTER_WIDTH};

    for (guint column = 0; column < N_FIELD_CELLS; column++) {
        for (guint i = column; i < cells->len; i += N_FIELD_CELLS) {
            double width = (text_count_columns(cells->pdata[i], -1) + 2) * COLUMN_WIDTH;
            starts[column + 1] = fmax(starts[column + 1], starts[column] + width);
        }
    }
    put_text(page, x, PANELS_TOP + 23, _("Coroutine frame"), &(Font){INK_TEXT, 14, .bold = TRUE});
    for (guint row = 0; row < cells->len / N_FIELD_CELLS; row++) {
        LayoutBox box = {x, PANELS_TOP + 34 + row * FIELD_HEIGHT, starts[N_FIELD_CELLS],
                         FIELD_HEIGHT};
        gboolean chosen = row > 0 && (int)row - 1 == page->figure->field;
        put_box(page, box,
                &(Pen){chosen     ? INK_FRAME_FILL
                       : row == 0 ? INK_TITLE_BAR
                                  : INK_BLOCK,
                       INK_RULE, 1});
        if (chosen && page->canvas)
            draw_sign(page->canvas, MARK_SUBJECT, x + GUTTER_WIDTH / 2.0, box.y + 2);
        for (guint column = 0; column < N_FIELD_CELLS; column++)
            put_text(page, x + starts[column], box.y + BASELINE + 2,
                     cells->pdata[row * N_FIELD_CELLS + column],
                     &(Font){row == 0 ? INK_TEXT : inks[column], CODE_SIZE,
                             .bold = row == 0 || chosen, .monospaced = TRUE});
    }
}

static void put_legend(Page *page)
{
    double right = page->right;
    double top = page->bottom + 14;
    double x = MARGIN;
    guint marks = 0;

    for (guint i = 0; i < page->figure->n_scenes; i++)
        marks |= scene_list_marks(page->figure->scenes[i]);
    for (Mark mark = 0; mark < N_MARKS; mark++) {
        if (!(marks & 1U << mark))
            continue;

        const MarkStyle *style = mark_get_style(mark);
        double width = 28 + text_estimate_width(_(style->legend), PROSE_SIZE);
        if (x > MARGIN && x + width > right) {
            x = MARGIN;
            top += LINE_HEIGHT + 6;
        }
        put_box(page, (LayoutBox){x, top, 22, LINE_HEIGHT},
                &(Pen){mark == MARK_FAULT ? INK_NONE : fill_of_mark(mark), .radius = 4});
        if (page->canvas)
            draw_sign(page->canvas, mark, x + 11, top);
        put_text(page, x + 28, top + BASELINE, _(style->legend), &(Font){INK_TEXT, PROSE_SIZE});
        x += width + GAP;
    }
}

/* Where the line that starts at `text` ends: at a space if there is one, else where it is full.
 * text/metrics.h says why this is not left to Pango. */
static const char *find_break(const char *text, double width)
{
    const char *space = NULL;
    const char *at = text;

    for (double used = 0; *at; at = g_utf8_next_char(at)) {
        char letter[8] = {0};
        space = *at == ' ' ? at : space;
        used += text_estimate_width(g_utf8_strncpy(letter, at, 1), 100 * PROSE_SIZE) / 100;
        if (used > width)
            return space > text ? space : at;
    }
    return at;
}

static void put_prose(Page *page, const char *text, Ink ink)
{
    double width = fmin(page->right - MARGIN, MAX_PROSE_WIDTH);

    page->bottom += text ? 10 : 0;
    while (text && *text) {
        const char *end = find_break(text, width);
        g_autofree char *line = g_strndup(text, end - text);
        put_text(page, MARGIN, page->bottom + BASELINE, line, &(Font){ink, PROSE_SIZE});
        page->bottom += LINE_HEIGHT;
        text = end + (*end == ' ');
    }
}

static void put_page(Page *page)
{
    const Figure *figure = page->figure;
    double x = MARGIN;

    page->right = MIN_WIDTH;
    put_text(page, MARGIN, 36, figure->title, &(Font){INK_TEXT, TITLE_SIZE, .bold = TRUE});
    put_text(page, MARGIN, 58, figure->subtitle, &(Font){INK_DIM, PROSE_SIZE});
    for (guint panel = 0; panel < figure->n_scenes; panel++)
        x = put_panel(page, panel, x);
    if (figure->frame)
        put_frame(page, x);
    put_legend(page);
    for (guint panel = 0; panel < figure->n_scenes; panel++)
        put_prose(page, figure->happenings[panel], INK_TEXT);
    put_prose(page, figure->reason, INK_TEXT);
    put_prose(page, figure->fault, INK_DELETED);
}

void figure_measure(Figure *figure)
{
    Page page = {figure};

    put_page(&page);
    figure->width = ceil(page.right + MARGIN);
    figure->height = ceil(page.bottom + GAP);
}

void figure_draw(const Figure *figure, Canvas *canvas)
{
    canvas->box(canvas, (LayoutBox){0, 0, figure->width, figure->height}, &(Pen){INK_PAGE});
    put_page(&(Page){figure, canvas});
}

GString *figure_to_svg(const Figure *figure, SceneTheme theme, GError **error)
{
    Canvas *canvas = canvas_svg_new(figure->width, figure->height, figure->title, theme);

    figure_draw(figure, canvas);
    return canvas_svg_finish(canvas);
}
