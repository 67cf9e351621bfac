/* What the window lays over a picture: the selection, matches, dominance and liveness. Each has a
 * shape or a sign of its own. */
#include "config.h"

#include "scene/draw/drawing.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum { BADGE_HEIGHT = 16, BADGE_GAP = 4, LIVE_OFFSET = 9, LIVE_WIDTH = 5, MARGIN_WIDTH = 4 };

typedef struct {
    const char *sign;
    const char *word;
    SceneBlockFlags flag;
    Ink ink;
} Badge;

/* The first that applies also colours the block. */
static const Badge badges[] = {
    {SCENE_SIGN_FRONTIER, N_("frontier"), SCENE_BLOCK_FRONTIER, INK_POINT},
    {SCENE_SIGN_ITSELF, NULL, SCENE_BLOCK_ITSELF, INK_ACCENT},
    {SCENE_SIGN_IMMEDIATE, N_("immediate dominator"), SCENE_BLOCK_IMMEDIATE, INK_FRAME},
    {SCENE_SIGN_DOMINATES, N_("dominator"), SCENE_BLOCK_DOMINATES, INK_FRAME},
    {SCENE_SIGN_DOMINATED, N_("dominated"), SCENE_BLOCK_DOMINATED, INK_MOVED},
    {SCENE_SIGN_ITERATED, N_("iterated frontier"), SCENE_BLOCK_ITERATED, INK_POINT},
    {SCENE_SIGN_DEFINES, N_("defines"), SCENE_BLOCK_DEFINES, INK_FRAME},
};

static gboolean is_chosen(const Drawing *drawing, PhistepId id)
{
    return id && (id == drawing->style.selected.value || id == drawing->style.hovered.value);
}

static gboolean is_same_edge(SceneEdge a, SceneEdge b)
{
    return a.from && a.from == b.from && a.to == b.to;
}

gboolean draw_is_chosen_edge(const Drawing *drawing, SceneEdge edge)
{
    return is_same_edge(edge, drawing->style.selected.edge) ||
           is_same_edge(edge, drawing->style.hovered.edge);
}

/* A definition has a thick frame and a use a thin one. What is only pointed at has no fill. */
void draw_choices(const Drawing *drawing, PhistepId block, const Line *line, double x, double top)
{
    Canvas *canvas = drawing->canvas;
    const Span *end = line->spans + line->n_spans;

    for (const Span *first = line->spans, *last; first < end; first = last + 1) {
        for (last = first; last + 1 < end && last[1].input == first->input;)
            last++;
        if (draw_is_chosen_edge(drawing, (SceneEdge){first->input, block}))
            canvas->box(canvas, draw_grow(draw_cover(first, last, x, top), 1),
                        &(Pen){INK_HALO, .radius = 4});
    }
    for (const Span *span = line->spans; span < end; span++) {
        Ink fill = span->id == drawing->style.selected.value ? INK_ACCENT_FILL : INK_NONE;
        if (is_chosen(drawing, span->id))
            canvas->box(canvas, draw_cover(span, span, x, top),
                        &(Pen){fill, INK_ACCENT, span->flags & TEXT_DEFINED ? 2.5 : 1, 3});
    }
}

static gboolean draw_matches_in_line(Canvas *canvas, const char *text, const char *sought, double x,
                                     double top)
{
    gboolean any = FALSE;

    for (const char *at = text; (at = scene_find_text(at, sought)); at += strlen(sought)) {
        Span span = {.column = text_count_columns(text, at - text),
                     .n_columns = text_count_columns(sought, -1)};
        canvas->box(canvas, draw_cover(&span, &span, x, top), &(Pen){INK_FOUND, INK_TEXT, 1});
        any = TRUE;
    }
    return any;
}

/* A row that is lit has a frame. A match in a part that is not shown marks the whole line. */
void draw_matches(const Drawing *drawing, PhistepId row, const Listing *listing, double x,
                  double top)
{
    const SceneFindings *findings = drawing->style.findings;
    Ink ink =
        findings ? GPOINTER_TO_UINT(g_hash_table_lookup(findings->lit, GUINT_TO_POINTER(row))) : 0;
    gboolean any = FALSE;

    if (ink) {
        LayoutBox box = {x - 2, top + 1, listing->n_columns * COLUMN_WIDTH + 4,
                         listing->n_lines * LINE_HEIGHT - 2};
        drawing->canvas->box(
            drawing->canvas, box,
            &(Pen){ink == INK_FRAME ? INK_FRAME_FILL : INK_ACCENT_FILL, ink, 1, 3});
    }
    if (!findings || !g_hash_table_contains(findings->matched, GUINT_TO_POINTER(row)))
        return;
    for (guint i = 0; i < listing->n_lines; i++)
        any |= draw_matches_in_line(drawing->canvas, listing->lines[i].text, findings->sought, x,
                                    top + i * LINE_HEIGHT);
    if (!any)
        draw_matches_in_line(drawing->canvas, listing->lines->text, listing->lines->text, x, top);
}

/* A bar in the right margin, which shows a use even where its name is cut off or too small to read.
 */
void draw_use_margin(const Drawing *drawing, const PhistepRow *row, LayoutBox box)
{
    gboolean chosen = is_chosen(drawing, row->id);
    double width = fmax(MARGIN_WIDTH, MARGIN_WIDTH / drawing->canvas->zoom);

    for (guint i = 0; i < row->n_refs && !chosen; i++)
        chosen = is_chosen(drawing, row->refs[i].id);
    if (chosen && row->level == PHISTEP_LEVEL_INSTRUCTION)
        drawing->canvas->box(drawing->canvas,
                             (LayoutBox){box.x + box.width - width, box.y, width, box.height},
                             &(Pen){INK_ACCENT});
}

static SceneBlockFlags get_flags(const Drawing *drawing, const PlanBlock *block)
{
    const ScenePlan *plan = drawing->scene->plan;
    SceneBlockFlags flags = scene_findings_get_block(drawing->style.findings, block->id).flags;

    /* A folded loop answers for the blocks in it. */
    for (guint i = 0; block->n_folded && drawing->style.findings && i < plan->blocks->len; i++) {
        if (plan_block(plan, i)->node == block->node)
            flags |=
                scene_findings_get_block(drawing->style.findings, plan_block(plan, i)->id).flags &
                (SCENE_BLOCK_USES | SCENE_BLOCK_MATCHES | SCENE_BLOCK_FRONTIER |
                 SCENE_BLOCK_ITSELF | SCENE_BLOCK_DEFINES | SCENE_BLOCK_ITERATED);
    }
    return flags;
}

Ink draw_get_finding_ink(const Drawing *drawing, const PlanBlock *block, gboolean has_rows)
{
    SceneBlockFlags flags = get_flags(drawing, block);

    if (!has_rows && (flags & (SCENE_BLOCK_MATCHES | SCENE_BLOCK_USES)))
        return flags & SCENE_BLOCK_MATCHES ? INK_CHANGED : INK_ACCENT;
    for (guint i = 0; i < G_N_ELEMENTS(badges); i++) {
        if (flags & badges[i].flag)
            return badges[i].ink;
    }
    return !has_rows && (flags & SCENE_BLOCK_LIVE) ? INK_LIVE : INK_NONE;
}

double draw_badges(const Drawing *drawing, const ShownBlock *shown, double left)
{
    Canvas *canvas = drawing->canvas;
    SceneBlockFlags flags = get_flags(drawing, shown->block);
    double right = shown->box.x + shown->box.width - BADGE_GAP;

    if (flags & SCENE_BLOCK_IMMEDIATE)
        flags &= ~SCENE_BLOCK_DOMINATES;
    for (const Badge *badge = badges; badge < badges + G_N_ELEMENTS(badges); badge++) {
        if (!(flags & badge->flag))
            continue;
        g_autofree char *both =
            g_strjoin(" ", badge->sign, badge->word ? _(badge->word) : NULL, NULL);
        gboolean fits = left + text_estimate_width(both, NOTE_SIZE) + 3 * BLOCK_PADDING < right;
        const char *text = fits ? both : badge->sign;
        double width = text_estimate_width(text, NOTE_SIZE) + BLOCK_PADDING + 2;
        LayoutBox pill = {right - width, shown->box.y + BADGE_GAP, width, BADGE_HEIGHT};
        canvas->box(canvas, pill, &(Pen){badge->ink, .radius = BADGE_HEIGHT / 2.0});
        canvas->text(canvas, pill.x + width / 2, pill.y + 12, text,
                     &(Font){INK_PAGE, NOTE_SIZE, ANCHOR_MIDDLE});
        right -= width + BADGE_GAP;
    }
    return right + BADGE_GAP;
}

/* The middle of the row's last line, or `otherwise` if the block does not show it. */
static double find_row(const ShownBlock *shown, PhistepId id, double otherwise)
{
    const Entry *entry;

    for (guint i = 0; (entry = shown_block_get_entry(shown, i)); i++) {
        LayoutBox box = shown_block_get_entry_box(shown, entry);
        if (entry->row && entry->row->id == id && entry->mark != MARK_MOVED_AWAY)
            return box.y + box.height - LINE_HEIGHT / 2.0;
    }
    return otherwise;
}

/* A bar beside the block, from a dot at the definition to a foot at the last use. */
void draw_live_range(const Drawing *drawing, const ShownBlock *shown)
{
    SceneBlockFinding finding = scene_findings_get_block(drawing->style.findings, shown->block->id);
    Canvas *canvas = drawing->canvas;
    double x = shown->box.x - LIVE_OFFSET;

    for (guint i = 0; i < finding.n_ranges; i++) {
        const IrLiveRange *range = &finding.ranges[i];
        double top = find_row(shown, range->from, shown->box.y);
        double bottom =
            range->from && range->to == range->from
                ? top
                : fmax(top, find_row(shown, range->to, shown->box.y + shown->box.height));
        if (range->from)
            canvas->box(canvas, (LayoutBox){x - 3, top - 5.5, 11, 11},
                        &(Pen){INK_LIVE, .radius = 5.5});
        if (range->to)
            canvas->box(canvas, (LayoutBox){x - 4, bottom - 1, 13, 3}, &(Pen){INK_LIVE});
        canvas->box(canvas, (LayoutBox){x, top, LIVE_WIDTH, bottom - top}, &(Pen){INK_LIVE});
    }
}
