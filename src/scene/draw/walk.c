/* What a walk adds to a block: a glow, the inputs that its PHIs took, and a column of values. */
#include "scene/draw/drawing.h"

#include <math.h>

enum { GLOW = 5 };

/* A picture of both sides also has the rows that the step took away, which do not run. */
static TrailRow find_walked(const Scene *scene, const Entry *entry)
{
    gboolean is_gone = scene->viewpoint.side == DIFF_SIDE_BOTH &&
                       !row_diff_is_on_side(&entry->pair, DIFF_SIDE_AFTER);

    return entry->row && !is_gone ? trail_get_row(scene->trail, entry->row->id) : (TrailRow){0};
}

void draw_visit(const Drawing *drawing, const ShownBlock *shown)
{
    Canvas *canvas = drawing->canvas;

    if (!trail_has_block(drawing->scene->trail, shown->block->id))
        return;
    canvas->begin(canvas, mark_get_style(MARK_PATH)->name, 0, 0);
    canvas->box(canvas, draw_grow(shown->box, fmax(GLOW, 2 / canvas->zoom)),
                &(Pen){INK_PATH_FILL, .radius = 10});
    canvas->end(canvas);
}

void draw_taken_input(const Drawing *drawing, const Entry *entry, const Line *line, double x,
                      double top)
{
    TrailRow walked = find_walked(drawing->scene, entry);
    const Span *first = NULL, *last = NULL;

    for (const Span *span = line->spans; walked.from && span < line->spans + line->n_spans;
         span++) {
        if (span->input == walked.from) {
            first = first ?: span;
            last = span;
        }
    }
    if (first)
        drawing->canvas->box(
            drawing->canvas, draw_cover(first, last, x, top),
            &(Pen){INK_PATH_FILL, walked.is_current ? INK_PATH : INK_NONE, 1.5, 4});
}

static char *shorten(const char *value, guint n_columns)
{
    g_autofree char *printable = text_dup_printable(value);

    if (g_utf8_strlen(printable, -1) <= n_columns)
        return g_steal_pointer(&printable);
    *g_utf8_offset_to_pointer(printable, n_columns - 1) = '\0';
    return g_strconcat(printable, "…", NULL);
}

static void draw_value(const Drawing *drawing, const Entry *entry, TrailRow walked, LayoutBox cell)
{
    Canvas *canvas = drawing->canvas;
    const char *value = scene_get_value(drawing->scene, entry->row->id);
    Mark mark = walked.mark ?: walked.is_current ? MARK_PATH : MARK_NONE;
    Ink ink = walked.is_poison ? INK_FRAME : walked.is_old ? INK_BORDER : INK_TEXT;
    g_autofree char *names =
        g_strconcat("value", walked.is_current ? " current" : "", walked.mark ? " " : NULL,
                    mark_get_style(mark)->name, NULL);

    canvas->begin(canvas, names, 0, 0);
    if (mark != MARK_NONE) {
        canvas->box(canvas, (LayoutBox){cell.x + 3, cell.y + 1, cell.width - 6, LINE_HEIGHT - 2},
                    &(Pen){fill_of_mark(mark), walked.is_current ? INK_PATH : INK_NONE, 1.5, 4});
        draw_sign(canvas, mark, cell.x + GUTTER_WIDTH / 2.0 + 1, cell.y);
    }
    if (value && canvas->zoom >= DRAW_TEXT_ZOOM) {
        g_autofree char *text = shorten(value, drawing->scene->plan->value_columns);
        canvas->text(canvas, cell.x + cell.width - BLOCK_PADDING, cell.y + BASELINE, text,
                     &(Font){walked.mark ? ink_of_mark(mark) : ink, CODE_SIZE, ANCHOR_END,
                             !walked.is_old, TRUE});
    }
    canvas->end(canvas);
}

void draw_values(const Drawing *drawing, const ShownBlock *shown)
{
    Canvas *canvas = drawing->canvas;
    double width = drawing->scene->plan->value_width;
    double x = shown->box.x + shown->box.width - width;
    const Entry *entry;

    if (width == 0 || shown->block->n_folded)
        return;
    canvas->box(
        canvas,
        (LayoutBox){x, shown->box.y + TITLE_HEIGHT - 2, 1, shown->box.height - TITLE_HEIGHT + 2},
        &(Pen){INK_RULE});
    for (guint i = 0; (entry = shown_block_get_entry(shown, i)); i++) {
        LayoutBox cell = {x, shown_block_get_entry_box(shown, entry).y, width, LINE_HEIGHT};
        TrailRow walked =
            boxes_meet(&cell, &canvas->clip) ? find_walked(drawing->scene, entry) : (TrailRow){0};
        if (walked.value || walked.is_current)
            draw_value(drawing, entry, walked, cell);
    }
}
