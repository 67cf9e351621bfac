#include "config.h"

#include "scene/draw/drawing.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum {
    ARROW_LENGTH = 9,
    ARROW_HALF_WIDTH = 5,
    OVERHANG = 16,
    HALO_WIDTH = 9,
    PATH_WIDTH = 11,
    STRAY_MARGIN = 10,
};

static void draw_signature(const Drawing *drawing)
{
    LayoutBox box;
    Entry *entry = scene_show_signature(drawing->scene, &box);

    if (entry)
        draw_row(drawing, CFG_NONE, entry, box);
    else if (!drawing->scene->plan->excerpt)
        drawing->canvas->text(drawing->canvas, drawing->scene->plan->bounds.width / 2,
                              box.y + BASELINE, _("The function does not exist at this step."),
                              &(Font){INK_DIM, NOTE_SIZE, ANCHOR_MIDDLE});
}

/* The edge as far as its arrow's head. */
static void trace_edge(Canvas *canvas, const ShownEdge *shown, const Pen *pen)
{
    guint n_points = shown->route->n_points;
    g_autofree LayoutPoint *points = g_memdup2(shown->route->points, n_points * sizeof *points);

    points[0] = shown->start;
    points[n_points - 1].y -= pen->width < HALO_WIDTH ? ARROW_LENGTH - 1 : 0;
    canvas->path(canvas, points, n_points, pen);
}

/* Zoomed far out, a short edge is too small to see, and drawing it only costs time. */
static gboolean is_worth_drawing(const PlanEdge *edge, double zoom)
{
    static const double far = 0.04;
    static const double least_pixels = 18;

    return zoom >= far || fmax(edge->bounds.width, edge->bounds.height) * zoom >= least_pixels;
}

/* The ShownEdges that may come within the clip. */
static GArray *list_edges(const Drawing *drawing, GStringChunk *labels)
{
    const ScenePlan *plan = drawing->scene->plan;
    GArray *edges = g_array_new(FALSE, FALSE, sizeof(ShownEdge));
    LayoutBox clip = draw_grow(drawing->canvas->clip, OVERHANG);
    ShownEdge shown;

    for (guint i = 0; i < plan->edges->len; i++) {
        const PlanEdge *edge = plan_edge(plan, i);
        if (is_worth_drawing(edge, drawing->canvas->zoom) &&
            plan_edge_meets(plan, edge, &clip, edge->label_width) &&
            scene_show_edge(drawing->scene, i, &shown))
            g_array_append_val(edges, shown);
    }
    for (guint i = 0; i < plan->stubs->len; i++) {
        if (scene_show_stub(drawing->scene, i, labels, &shown))
            g_array_append_val(edges, shown);
    }
    return edges;
}

/* A loop that has no frame to itself is shaded along its blocks and edges. */
static void draw_stray_loops(const Drawing *drawing, const GArray *edges)
{
    const BlockLoops *blocks = drawing->scene->loops->blocks;
    Canvas *canvas = drawing->canvas;
    LayoutBox clip = draw_grow(canvas->clip, OVERHANG);
    ShownBlock shown;

    canvas->begin(canvas, "loop", 0, 0);
    for (guint i = 0; i < drawing->scene->plan->blocks->len; i++) {
        if (blocks[i].stray != CFG_NONE && scene_show_block_in(drawing->scene, i, clip, &shown))
            canvas->box(canvas, draw_grow(shown.box, STRAY_MARGIN + 2),
                        &(Pen){INK_STRAY_LOOP, .radius = 12});
    }
    for (guint i = 0; i < edges->len; i++) {
        const ShownEdge *edge = &g_array_index(edges, ShownEdge, i);
        guint loop = blocks[edge->edge->from].stray;
        if (!edge->is_stub && loop != CFG_NONE && loop == blocks[edge->edge->to].stray)
            trace_edge(canvas, edge, &(Pen){.stroke = INK_STRAY_LOOP, 2 * STRAY_MARGIN, 6});
    }
    canvas->end(canvas);
}

static void draw_loops(const Drawing *drawing, const GArray *edges)
{
    const Scene *scene = drawing->scene;
    Canvas *canvas = drawing->canvas;

    if (scene->loops->has_strays)
        draw_stray_loops(drawing, edges);
    for (guint group = 1; group < scene->plan->layout.n_groups; group++) {
        const LayoutBox *box = &scene->plan->layout.groups[group].box;
        if (scene->loops->of_group[group] == CFG_NONE || box->width == 0 ||
            !boxes_meet(box, &canvas->clip))
            continue;
        canvas->begin(canvas, "loop", 0, 0);
        canvas->box(canvas, *box, &(Pen){INK_LOOP, .radius = 12});
        canvas->end(canvas);
    }
}

static void draw_label(Canvas *canvas, const ShownEdge *shown, Ink ink)
{
    LayoutPoint at = shown->route->label;

    if (at.y == shown->route->points[0].y)
        at = shown->start;
    if (shown->label)
        canvas->text(canvas, at.x + (shown->is_stub ? 9 : 6), at.y + 14, shown->label,
                     &(Font){ink == INK_EDGE ? INK_DIM : ink, NOTE_SIZE});
}

static void draw_head(Canvas *canvas, const ShownEdge *shown, Ink ink)
{
    LayoutPoint tip = shown->route->points[shown->route->n_points - 1];
    LayoutPoint corners[] = {tip,
                             {tip.x - ARROW_HALF_WIDTH, tip.y - ARROW_LENGTH},
                             {tip.x + ARROW_HALF_WIDTH, tip.y - ARROW_LENGTH}};

    canvas->path(canvas, corners, G_N_ELEMENTS(corners), &(Pen){ink});
    if (shown->mark != MARK_NONE)
        draw_sign(canvas, shown->mark, shown->start.x - (shown->is_stub ? 12 : 9), shown->start.y);
}

/* A line that many edges share has no colour. Each edge shows its own from its block to a dot. */
static void draw_own_stretch(Canvas *canvas, const ShownEdge *shown)
{
    const LayoutPoint *route = shown->route->points;
    double end = fmin(route[1].y, route[0].y + LINE_HEIGHT) - 3;
    LayoutPoint stretch[] = {shown->start, {shown->start.x, end}};

    canvas->path(canvas, stretch, 2, &(Pen){.stroke = shown->ink, 3});
    canvas->box(canvas, (LayoutBox){shown->start.x - 4, end - 6, 8, 8},
                &(Pen){shown->ink, .radius = 4});
}

/* An added edge is thick and a removed one dashed. */
static void draw_edge(Canvas *canvas, const ShownEdge *shown, gboolean chosen)
{
    gboolean detailed = canvas->zoom >= DRAW_ROWS_ZOOM;
    gboolean shared = shown->route->bundled && !chosen;
    Pen pen = {.stroke = shown_edge_get_ink(shown, shared ? INK_EDGE : shown->ink),
               shown->mark == MARK_INSERTED || chosen ? 3 : 1.6,
               6,
               shown->mark == MARK_DELETED && detailed};

    pen.width = fmax(pen.width, (chosen ? 2 : 0.3) / canvas->zoom);
    if (!detailed) {
        trace_edge(canvas, shown, &pen);
        return;
    }

    g_autofree char *names =
        g_strconcat(shown->is_stub ? "edge stub" : "edge", shown->mark != MARK_NONE ? " " : NULL,
                    mark_get_style(shown->mark)->name, NULL);
    canvas->begin(canvas, names, 0, 0);
    trace_edge(canvas, shown, &pen);
    draw_head(canvas, shown, pen.stroke);
    if (shared && shown->ink != INK_EDGE)
        draw_own_stretch(canvas, shown);
    if (canvas->zoom >= DRAW_TEXT_ZOOM)
        draw_label(canvas, shown, pen.stroke);
    canvas->end(canvas);
}

static gboolean can_record(const Drawing *drawing)
{
    return drawing->canvas->replay && !drawing->style.findings && !drawing->scene->trail;
}

/* From one step to the next, most blocks and edges look the same. Where the canvas can, it repeats
 * what it has drawn in this slot of Scene.drawn. If not, draw it and call end_drawing(). */
static gboolean repeat_drawing(const Drawing *drawing, guint slot)
{
    GBytes **drawn = &drawing->scene->drawn[slot];

    if (!can_record(drawing))
        return FALSE;
    if (*drawn && drawing->canvas->replay(drawing->canvas, *drawn))
        return TRUE;
    g_clear_pointer(drawn, g_bytes_unref);
    drawing->canvas->record(drawing->canvas);
    return FALSE;
}

static void end_drawing(const Drawing *drawing, guint slot)
{
    if (can_record(drawing))
        drawing->scene->drawn[slot] = drawing->canvas->stop(drawing->canvas);
}

static SceneEdge name_edge(const Drawing *drawing, const ShownEdge *shown)
{
    const ScenePlan *plan = drawing->scene->plan;
    return (SceneEdge){plan_block(plan, shown->edge->from)->id,
                       plan_block(plan, shown->edge->to)->id};
}

static void draw_edges(const Drawing *drawing, const GArray *edges, gboolean chosen)
{
    Canvas *canvas = drawing->canvas;

    for (guint i = 0; i < edges->len; i++) {
        const ShownEdge *shown = &g_array_index(edges, ShownEdge, i);
        guint slot =
            drawing->scene->plan->blocks->len + (shown->edge - plan_edge(drawing->scene->plan, 0));
        if (draw_is_chosen_edge(drawing, name_edge(drawing, shown)) != chosen ||
            repeat_drawing(drawing, slot))
            continue;
        if (chosen)
            trace_edge(canvas, shown,
                       &(Pen){.stroke = INK_HALO, HALO_WIDTH / fmin(canvas->zoom, 1), 6});
        draw_edge(canvas, shown, chosen);
        end_drawing(drawing, slot);
    }
}

/* A band along each edge that the walk took, and beside its head how often, if more than once. */
static void draw_path(const Drawing *drawing, const GArray *edges)
{
    const Trail *trail = drawing->scene->trail;
    Canvas *canvas = drawing->canvas;

    for (guint i = 0; trail && i < edges->len; i++) {
        const ShownEdge *shown = &g_array_index(edges, ShownEdge, i);
        SceneEdge edge = name_edge(drawing, shown);
        guint count = scene_count_taken(drawing->scene, shown);
        if (count == 0)
            continue;

        LayoutPoint tip = shown->route->points[shown->route->n_points - 1];
        Ink ink = trail_is_on_edge(trail, edge.from, edge.to) ? INK_PATH : INK_PATH_FILL;
        g_autofree char *times = g_strdup_printf("×%u", count);
        canvas->begin(canvas, mark_get_style(MARK_PATH)->name, 0, 0);
        trace_edge(canvas, shown, &(Pen){.stroke = ink, fmax(PATH_WIDTH, 4 / canvas->zoom), 6});
        if (count > 1 && canvas->zoom >= DRAW_TEXT_ZOOM)
            canvas->text(canvas, tip.x - ARROW_LENGTH, tip.y - ARROW_LENGTH, times,
                         &(Font){INK_TEXT, NOTE_SIZE, ANCHOR_END, TRUE});
        canvas->end(canvas);
    }
}

void draw_surroundings(const Drawing *drawing)
{
    g_autoptr(GStringChunk) labels = g_string_chunk_new(0);
    g_autoptr(GArray) edges = list_edges(drawing, labels);

    draw_loops(drawing, edges);
    draw_path(drawing, edges);
    if (boxes_meet(&drawing->scene->plan->signature, &drawing->canvas->clip))
        draw_signature(drawing);
    for (guint i = 0; drawing->style.findings && i < edges->len; i++) {
        const ShownEdge *shown = &g_array_index(edges, ShownEdge, i);
        gboolean chosen = draw_is_chosen_edge(drawing, name_edge(drawing, shown));
        if (shown->mark != MARK_DELETED &&
            scene_findings_is_live_on(drawing->style.findings, name_edge(drawing, shown)))
            trace_edge(drawing->canvas, shown,
                       &(Pen){.stroke = INK_LIVE_HALO, HALO_WIDTH + 6 * chosen, 6});
    }
    draw_edges(drawing, edges, FALSE);
    draw_edges(drawing, edges, TRUE);
}

void draw_scene(const Drawing *drawing)
{
    LayoutBox clip = draw_grow(drawing->canvas->clip, OVERHANG);
    ShownBlock shown;

    draw_surroundings(drawing);
    for (guint i = 0; i < drawing->scene->plan->blocks->len; i++) {
        if (!scene_show_block_in(drawing->scene, i, clip, &shown) || repeat_drawing(drawing, i))
            continue;
        draw_block(drawing, &shown);
        end_drawing(drawing, i);
    }
}
