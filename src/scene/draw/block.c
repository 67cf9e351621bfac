#include "config.h"

#include "scene/draw/drawing.h"

#include "scene/arrange/phases.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum { CORNER = 6, PILL_HEIGHT = 16, OVERHANG = 10 };

static void draw_rule(Canvas *canvas, double x, double y, double width, Ink ink, double thickness)
{
    canvas->box(canvas, (LayoutBox){x, y, width, thickness}, &(Pen){ink});
}

static void draw_note(Canvas *canvas, LayoutBox box, double baseline, const char *note, Ink ink)
{
    if (canvas->zoom >= DRAW_TEXT_ZOOM)
        canvas->text(canvas, box.x + box.width - BLOCK_PADDING, box.y + baseline, note,
                     &(Font){ink, NOTE_SIZE, ANCHOR_END});
}

static void draw_fault(Canvas *canvas, LayoutBox box)
{
    canvas->begin(canvas, mark_get_style(MARK_FAULT)->name, 0, 0);
    canvas->box(canvas, box, &(Pen){.stroke = INK_DELETED, 2.5, 3});
    draw_sign(canvas, MARK_FAULT, box.x - 4, box.y);
    canvas->end(canvas);
}

static void draw_point(Canvas *canvas, const Entry *entry, LayoutBox box)
{
    double y = box.y + LINE_HEIGHT / 2.0;
    double width = text_estimate_width(entry->note, NOTE_SIZE) + 2 * BLOCK_PADDING;
    LayoutBox pill = {box.x + box.width - 6 - width, y - PILL_HEIGHT / 2.0, width, PILL_HEIGHT};
    LayoutPoint ends[] = {{box.x, y}, {box.x + box.width, y}};

    canvas->begin(canvas, mark_get_style(MARK_POINT)->name, 0, 0);
    canvas->path(canvas, ends, 2, &(Pen){.stroke = INK_POINT, 2, .dashed = TRUE});
    draw_sign(canvas, MARK_POINT, box.x - OVERHANG / 2.0, box.y);
    canvas->box(canvas, pill, &(Pen){INK_POINT, .radius = PILL_HEIGHT / 2.0});
    if (canvas->zoom >= DRAW_TEXT_ZOOM)
        canvas->text(canvas, pill.x + width / 2, y + 4, entry->note,
                     &(Font){INK_PAGE, NOTE_SIZE, ANCHOR_MIDDLE});
    canvas->end(canvas);
}

static void strike(Canvas *canvas, LayoutBox box, Ink ink)
{
    draw_rule(canvas, box.x, box.y + 8, box.width, ink, 1);
}

/* Highlights the stretches of a line that have this flag. */
static void draw_stretches(Canvas *canvas, const Line *line, TextFlags flag, double x, double top)
{
    const Span *end = line->spans + line->n_spans;

    for (const Span *first = line->spans, *last; first < end; first = last + 1) {
        last = first;
        if (!(first->flags & flag))
            continue;
        while (last + 1 < end && (last[1].flags & flag))
            last++;

        LayoutBox box = draw_cover(first, last, x, top);
        if (flag == TEXT_STRUCK) {
            strike(canvas, box, INK_DELETED);
            continue;
        }
        canvas->box(canvas, box, &(Pen){INK_CHANGED_WORD});
        draw_rule(canvas, box.x, box.y + box.height - 1, box.width, INK_CHANGED, 1);
    }
}

/* A PHI's input takes the colour of the edge that it arrives on. */
static void colour_input(const ScenePlan *plan, guint block, Span *span)
{
    Ink ink = plan_get_edge_ink(plan, span->id, plan_block(plan, block)->id, plan->last);

    span->flags |= TEXT_BOLD;
    if (ink != INK_NONE)
        span->ink = ink;
}

/* So does the copy that takes its place at the end of the incoming block. */
static void colour_copy(const Scene *scene, guint block, const Entry *entry, const Line *line)
{
    const PhistepEdit *lowered =
        entry->mark == MARK_INSERTED ? scene_find_lowered_phi(scene) : NULL;
    PhistepId from = lowered ? plan_block(scene->plan, block)->id : 0;

    for (IrOperand input = {lowered ? lowered->old_row : NULL};
         lowered && ir_next_operand(&input);) {
        if (input.role != IR_ROLE_USE || ir_get_incoming_block(input) != from ||
            !ir_find_operand(entry->row, input.id).text || ir_defines(entry->row, input.id))
            continue;
        Ink ink = plan_get_edge_ink(scene->plan, from, lowered->from.parent->id, scene->plan->last);
        for (Span *span = line->spans; ink != INK_NONE && span < line->spans + line->n_spans;
             span++) {
            span->ink = span->id || span->flags & TEXT_BOLD ? ink : span->ink;
            span->flags |= span->id ? TEXT_BOLD : 0;
        }
    }
}

static void draw_line(const Drawing *drawing, guint block, const Line *line, Mark mark, double x,
                      double top)
{
    Canvas *canvas = drawing->canvas;
    if (line->n_spans == 0)
        return;

    LayoutBox whole = draw_cover(line->spans, &line->spans[line->n_spans - 1], x, top);
    draw_stretches(canvas, line, TEXT_CHANGED, x, top);
    for (Span *span = line->spans; span < line->spans + line->n_spans; span++) {
        if (span->flags & TEXT_INCOMING)
            colour_input(drawing->scene->plan, block, span);
    }
    draw_choices(drawing, block == CFG_NONE ? 0 : plan_block(drawing->scene->plan, block)->id, line,
                 x, top);
    canvas->code(canvas, x, top + BASELINE, line);
    draw_stretches(canvas, line, TEXT_STRUCK, x, top);
    if (mark == MARK_DELETED || mark == MARK_MOVED_AWAY)
        strike(canvas, whole, ink_of_mark(mark));
}

/* Text too small to read is not even spelt out. */
static void draw_bars(Canvas *canvas, const Entry *entry, LayoutBox box)
{
    double width = (double)strnlen(entry->row->text, box.width) * COLUMN_WIDTH / entry->n_lines;

    for (guint i = 0; i < entry->n_lines; i++)
        draw_rule(canvas, box.x + GUTTER_WIDTH, box.y + i * LINE_HEIGHT + 7,
                  fmin(width * 0.8, box.width - GUTTER_WIDTH - BLOCK_PADDING), INK_BORDER, 6);
}

static void draw_text(const Drawing *drawing, guint block, Entry *entry, LayoutBox box)
{
    const Listing *listing = view_get_listing(&drawing->scene->viewpoint, entry);

    draw_matches(drawing, entry->row->id, listing, box.x + GUTTER_WIDTH, box.y);
    for (guint i = 0; i < listing->n_lines; i++) {
        double top = box.y + i * LINE_HEIGHT;
        draw_taken_input(drawing, entry, &listing->lines[i], box.x + GUTTER_WIDTH, top);
        if (block != CFG_NONE)
            colour_copy(drawing->scene, block, entry, &listing->lines[i]);
        draw_line(drawing, block, &listing->lines[i], entry->mark, box.x + GUTTER_WIDTH, top);
    }
    if (drawing->once)
        g_clear_pointer(&entry->listing, listing_free);
}

void draw_row(const Drawing *drawing, guint block, Entry *entry, LayoutBox box)
{
    Canvas *canvas = drawing->canvas;
    gboolean phi = (entry->row->flags & PHISTEP_ROW_PHI) != 0;
    Mark mark = entry->mark == MARK_NONE && phi ? MARK_PHI : entry->mark;
    const MarkStyle *style = mark_get_style(mark);

    if (mark != MARK_NONE) {
        g_autofree char *names =
            g_strconcat(style->name, phi && mark != MARK_PHI ? " phi" : "", NULL);
        canvas->begin(canvas, names, 0, 0);
        canvas->box(canvas, box, &(Pen){fill_of_mark(mark)});
        draw_sign(canvas, mark, box.x + GUTTER_WIDTH / 2.0, box.y);
    }
    if (phi) /* so that a PHI stands out under any other mark too */
        canvas->box(canvas, (LayoutBox){box.x, box.y, 4, box.height}, &(Pen){INK_ACCENT});
    if (canvas->zoom >= DRAW_TEXT_ZOOM)
        draw_text(drawing, block, entry, box);
    else
        draw_bars(canvas, entry, box);
    draw_use_margin(drawing, entry->row, box);
    box.width -= drawing->scene->plan->value_width;
    if (entry->note)
        draw_note(canvas, box, BASELINE - 1, entry->note, ink_of_mark(mark));
    if (mark != MARK_NONE)
        canvas->end(canvas);
}

static void draw_remark(Canvas *canvas, LayoutBox box, const char *text)
{
    if (canvas->zoom >= DRAW_TEXT_ZOOM)
        canvas->text(canvas, box.x + GUTTER_WIDTH, box.y + BASELINE - 1, text,
                     &(Font){INK_DIM, NOTE_SIZE});
}

static void draw_title(const Drawing *drawing, const ShownBlock *shown)
{
    Canvas *canvas = drawing->canvas;
    Mark mark = shown->view->mark;
    LayoutBox bar = {shown->box.x, shown->box.y, shown->box.width, TITLE_HEIGHT - 2};
    gboolean selected = shown->block->id == drawing->style.selected.value;
    Ink fill = mark != MARK_NONE ? fill_of_mark(mark) : INK_TITLE_BAR;

    canvas->box(canvas, bar,
                &(Pen){selected ? INK_ACCENT_FILL : fill, .radius = CORNER, .flat_foot = TRUE});
    if (canvas->zoom < DRAW_TEXT_ZOOM)
        return;

    g_autofree char *title = view_dup_title(&drawing->scene->viewpoint, shown->view);
    Span span = {
        0,        strlen(title),           0, text_count_columns(title, -1), shown->block->id,
        INK_TEXT, TEXT_BOLD | TEXT_DEFINED};
    Line line = {title, &span, 1};
    double left = bar.x + (mark != MARK_NONE ? GUTTER_WIDTH : BLOCK_PADDING);
    if (mark != MARK_NONE)
        draw_sign(canvas, mark, bar.x + GUTTER_WIDTH / 2.0, bar.y + 2);
    draw_matches(drawing, shown->block->id, &(Listing){&line, 1}, left, bar.y + 2);
    draw_line(drawing, CFG_NONE, &line, mark, left, bar.y + 2);

    left += span.n_columns * COLUMN_WIDTH;
    bar.width = draw_badges(drawing, shown, left) - bar.x;
    if (shown->is_header &&
        left + text_estimate_width(_("loop header"), NOTE_SIZE) + BLOCK_PADDING < bar.x + bar.width)
        draw_note(canvas, bar, BASELINE + 1, _("loop header"), INK_DIM);
}

static void draw_folded(Canvas *canvas, const ShownBlock *shown)
{
    guint n_blocks = shown->block->n_folded;
    g_autofree char *text = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "… a loop of %u block", "… a loop of %u blocks", n_blocks),
        n_blocks);

    draw_remark(canvas, shown_block_get_entry_box(shown, &(Entry){0}), text);
}

/* Insertion points and faults reach over the block's border, so they are drawn after it. */
static void draw_entries(const Drawing *drawing, const ShownBlock *shown, gboolean overlays)
{
    Canvas *canvas = drawing->canvas;
    guint block = shown->block - plan_block(drawing->scene->plan, 0);

    for (guint i = 0; i < shown->view->entries->len; i++) {
        Entry *entry = &g_array_index(shown->view->entries, Entry, i);
        LayoutBox box = shown_block_get_entry_box(shown, entry);

        if (box.y > canvas->clip.y + canvas->clip.height || box.y + box.height < canvas->clip.y)
            continue;
        if (overlays && entry->mark == MARK_POINT)
            draw_point(canvas, entry, box);
        else if (overlays && entry->row && scene_is_at_fault(drawing->scene, entry->row->id))
            draw_fault(canvas, box);
        else if (!overlays && entry->row)
            draw_row(drawing, block, entry, box);
        else if (!overlays && entry->mark == MARK_NONE)
            draw_remark(canvas, box, entry->note);
    }
}

static Pen choose_border(const Drawing *drawing, const ShownBlock *shown)
{
    Mark mark = shown->view->mark;
    Pen pen = {.stroke = INK_BORDER, 1, CORNER, mark == MARK_DELETED};
    gboolean has_rows = drawing->canvas->zoom >= DRAW_TEXT_ZOOM && !shown->block->n_folded;
    Ink found = draw_get_finding_ink(drawing, shown->block, has_rows);

    if (found != INK_NONE)
        pen.stroke = found;
    else if (mark == MARK_INSERTED || mark == MARK_DELETED)
        pen.stroke = ink_of_mark(mark);
    else if (drawing->scene->touched[shown->block->node] &&
             (drawing->scene->diff->step || shown->block->n_folded))
        pen.stroke = INK_ACCENT;
    if (pen.stroke != INK_BORDER)
        pen.width = 2;
    pen.width = fmax(pen.width, pen.width * 0.6 / drawing->canvas->zoom);
    return pen;
}

void draw_block(const Drawing *drawing, const ShownBlock *shown)
{
    Canvas *canvas = drawing->canvas;
    Pen border = choose_border(drawing, shown);

    draw_visit(drawing, shown);
    if (canvas->zoom < DRAW_ROWS_ZOOM) {
        double margin = border.stroke == INK_BORDER ? 0 : 2 / canvas->zoom; /* or it is a speck */
        canvas->box(canvas, draw_grow(shown->box, margin), &(Pen){border.stroke});
        return;
    }

    Mark mark = shown->view->mark;
    g_autofree char *names =
        g_strconcat("block", mark != MARK_NONE ? " " : NULL, mark_get_style(mark)->name, NULL);
    canvas->begin(canvas, names, 0, 0);
    canvas->box(canvas, shown->box, &(Pen){INK_BLOCK, .radius = CORNER});
    draw_title(drawing, shown);
    if (shown->block->n_folded)
        draw_folded(canvas, shown);
    else
        draw_entries(drawing, shown, FALSE);
    draw_values(drawing, shown);
    canvas->box(canvas, shown->box, &border);
    draw_live_range(drawing, shown);
    if (!shown->block->n_folded)
        draw_entries(drawing, shown, TRUE);
    if (scene_is_at_fault(drawing->scene, shown->block->id))
        draw_fault(canvas, shown->box);
    canvas->end(canvas);
}
