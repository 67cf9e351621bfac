#include "config.h"

#include "scene/export/typeset.h"

#include "scene/draw/drawing.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum { LEGEND_SIZE = 13, LEGEND_GAP = 20, NOTE_INDENT = 12 };

double typeset_measure(const char *text, const Font *font)
{
    static const double boldness = 1.14; /* bold letters are wider */

    if (font->monospaced)
        return text_count_columns(text, -1) * COLUMN_WIDTH * (font->size / CODE_SIZE);
    return text_estimate_width(text, font->size * (font->bold ? boldness : 1));
}

/* text/metrics.h says why this is not left to Pango. */
const char *typeset_find_break(const char *text, const Font *font, double width)
{
    enum { FINER = 100 }; /* an estimate is rounded up */
    Font large = *font;
    const char *space = NULL;
    const char *at = text;

    large.size *= FINER;
    for (double used = 0; *at; at = g_utf8_next_char(at)) {
        char letter[8] = {0};
        space = *at == ' ' ? at : space;
        used += typeset_measure(g_utf8_strncpy(letter, at, 1), &large) / FINER;
        if (used > width && at > text)
            return space > text ? space : at;
    }
    return at;
}

static void line_clear(TextLine *line)
{
    g_free(line->text);
}

static gboolean is_of_note(ParagraphKind kind)
{
    return kind == PARAGRAPH_NOTE || kind == PARAGRAPH_LISTING;
}

static Font choose_font(const Paragraph *paragraph, double size)
{
    if (paragraph->kind == PARAGRAPH_LISTING)
        return (Font){paragraph->ink, fmax(CODE_SIZE, size - 2), .monospaced = TRUE};
    if (paragraph->kind == PARAGRAPH_CODE || paragraph->kind == PARAGRAPH_SOURCE)
        return (Font){paragraph->ink,
                      paragraph->kind == PARAGRAPH_CODE ? fmax(CODE_SIZE, size - 2) : CODE_SIZE,
                      .monospaced = TRUE};
    if (paragraph->kind == PARAGRAPH_DETAIL || paragraph->kind == PARAGRAPH_KEY)
        size = fmin(size, 13.5);
    return (Font){paragraph->ink, size};
}

GArray *typeset_wrap(const Figure *figure, double width, double size)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(TextLine));

    g_array_set_clear_func(lines, (GDestroyNotify)line_clear);
    for (guint i = 0; i < figure->paragraphs->len; i++) {
        const Paragraph *paragraph = &g_array_index(figure->paragraphs, Paragraph, i);
        ParagraphKind kind = paragraph->kind;
        Font font = choose_font(paragraph, size);
        gboolean is_listed = i > 0 && paragraph[-1].kind == kind &&
                             (kind == PARAGRAPH_KEY || kind == PARAGRAPH_SOURCE ||
                              kind == PARAGRAPH_DETAIL || kind == PARAGRAPH_LISTING);
        TextLine line = {NULL, font, kind, is_listed ? 0 : 10,
                         fmax(LINE_HEIGHT, round(1.4 * font.size))};

        for (const char *text = paragraph->text, *end; *text; text = end + (*end == ' ')) {
            end = typeset_find_break(text, &font, width - is_of_note(kind) * NOTE_INDENT);
            /* A source line that is too long starts afresh, below its file's name. */
            const char *colon =
                kind == PARAGRAPH_CODE && *end && line.gap ? strstr(text, ": ") : NULL;
            end = colon && colon < end ? colon + 1 : end;
            line.text = g_strndup(text, end - text);
            g_array_append_val(lines, line);
            line.gap = 0;
        }
    }
    return lines;
}

void page_put_text(Page *page, double x, double baseline, const char *text, const Font *font)
{
    page->right = fmax(page->right, x + typeset_measure(text, font));
    if (page->canvas)
        page->canvas->text(page->canvas, x, baseline, text, font);
}

void page_put_box(Page *page, LayoutBox box, const Pen *pen)
{
    page->right = fmax(page->right, box.x + box.width);
    page->bottom = fmax(page->bottom, box.y + box.height);
    if (page->canvas)
        page->canvas->box(page->canvas, box, pen);
}

void page_put_line(Page *page, double x, const TextLine *line)
{
    double top = page->bottom + line->gap;

    if (is_of_note(line->kind)) {
        page_put_box(page, (LayoutBox){x, top, 3, line->height}, &(Pen){INK_ACCENT});
        x += NOTE_INDENT;
    }
    page_put_text(page, x, top + round(line->height * 0.75), line->text, &line->font);
    page->bottom = top + line->height;
}

void page_put_legend(Page *page, guint marks, double left, double right)
{
    double top = page->bottom + 14;
    double x = left;

    for (Mark mark = 0; mark < N_MARKS; mark++) {
        if (!(marks & 1U << mark))
            continue;

        const MarkStyle *style = mark_get_style(mark);
        double width = 28 + text_estimate_width(_(style->legend), LEGEND_SIZE);
        if (x > left && x + width > right) {
            x = left;
            top += LINE_HEIGHT + 6;
        }
        page_put_box(page, (LayoutBox){x, top, 22, LINE_HEIGHT},
                     &(Pen){mark == MARK_FAULT ? INK_NONE : fill_of_mark(mark), .radius = 4});
        if (page->canvas)
            draw_sign(page->canvas, mark, x + 11, top);
        page_put_text(page, x + 28, top + BASELINE, _(style->legend),
                      &(Font){INK_TEXT, LEGEND_SIZE});
        x += width + LEGEND_GAP;
    }
}

/* `starts` has the x of each column and of the end, relative to the box. */
static void put_table_row(Page *page, const Table *table, guint row, const double *starts,
                          LayoutBox box)
{
    gboolean chosen = row > 0 && row == table->chosen;

    page_put_box(page, box,
                 &(Pen){chosen     ? INK_FRAME_FILL
                        : row == 0 ? INK_TITLE_BAR
                                   : INK_BLOCK,
                        INK_RULE, 1});
    if (chosen && page->canvas)
        draw_sign(page->canvas, MARK_SUBJECT, box.x + GUTTER_WIDTH / 2.0, box.y + 2);
    for (guint column = 0; column < table->n_columns; column++)
        page_put_text(page, box.x + starts[column], box.y + BASELINE + 2,
                      table->cells->pdata[row * table->n_columns + column],
                      &(Font){row == 0 ? INK_TEXT : table->inks[column], CODE_SIZE,
                              .bold = row == 0 || chosen, .monospaced = TRUE});
}

void page_put_table(Page *page, const Table *table, double x, double top, guint max_rows)
{
    guint n_rows = table->cells->len / table->n_columns - 1;
    guint n_shown = MIN(n_rows, max_rows);
    guint n_above = MIN(MAX(table->chosen, n_shown / 2 + 1) - n_shown / 2 - 1, n_rows - n_shown);
    g_autofree double *starts = g_new0(double, table->n_columns + 1);
    g_autofree char *title =
        n_shown < n_rows ? g_strdup_printf(_("%s: %u of %u rows"), table->title, n_shown, n_rows)
                         : g_strdup(table->title);

    starts[0] = GUTTER_WIDTH;
    for (guint column = 0; column < table->n_columns; column++) {
        for (guint i = 0; i <= n_shown; i++) {
            const char *cell =
                table->cells->pdata[(i ? n_above + i : 0) * table->n_columns + column];
            starts[column + 1] =
                fmax(starts[column + 1],
                     starts[column] + (text_count_columns(cell, -1) + 2) * COLUMN_WIDTH);
        }
    }
    page_put_text(page, x, top + 23, title, &(Font){INK_TEXT, 14, .bold = TRUE});
    for (guint i = 0; i <= n_shown; i++)
        put_table_row(page, table, i ? n_above + i : 0, starts,
                      (LayoutBox){x, top + TABLE_TITLE_HEIGHT + i * TABLE_ROW_HEIGHT,
                                  starts[table->n_columns], TABLE_ROW_HEIGHT});
}

void page_put_scene(Page *page, const Figure *figure, guint panel, double x, double y)
{
    const SceneFindings *findings = figure->findings[panel];
    SceneStyle style = {.selected.value = findings ? findings->subject : 0, .findings = findings};

    if (!page->canvas)
        return;
    page->canvas->begin(page->canvas,
                        !figure->names[panel] ? "panel"
                        : panel               ? "panel after"
                                              : "panel before",
                        x, y);
    draw_scene(&(Drawing){figure->scenes[panel], page->canvas, style, !figure->is_reused});
    page->canvas->end(page->canvas);
}
