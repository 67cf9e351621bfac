#include "config.h"

#include "scene/draw.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum { ARROW_LENGTH = 9, ARROW_HALF_WIDTH = 5, OVERHANG = 16 };

static void draw_signature(const Drawing *drawing)
{
    const Scene *scene = drawing->scene;
    const Pair *pair = &scene->change->signature;
    SceneSide side = scene->viewpoint.side;
    LayoutBox box = scene->run->signature;

    if (!pair_is_on_side(pair, side)) {
        drawing->canvas->text(drawing->canvas, scene->run->bounds.width / 2, box.y + BASELINE,
                              _("The function does not exist at this step."),
                              &(Font){INK_DIM, NOTE_SIZE, ANCHOR_MIDDLE});
        return;
    }

    gboolean old = side == SCENE_SIDE_BEFORE || !pair->new_row;
    Entry entry = {old ? pair->old_row : pair->new_row, *pair, pair->mark, .n_lines = 1};
    if (pair->mark == MARK_NONE)
        box.x -= (GUTTER_WIDTH - BLOCK_PADDING) / 2.0;
    draw_row(drawing, CFG_NONE, &entry, box);
    g_clear_pointer(&entry.listing, listing_free);
}

static void draw_loops(const Drawing *drawing)
{
    const Scene *scene = drawing->scene;
    Canvas *canvas = drawing->canvas;

    for (guint group = 1; group < scene->run->layout.n_groups; group++) {
        const LayoutBox *box = &scene->run->layout.groups[group].box;
        if (!scene->loops.is_loop[group] || box->width == 0 || !boxes_meet(box, &canvas->clip))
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
        canvas->text(canvas, at.x + 6, at.y + 14, shown->label,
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
        draw_sign(canvas, shown->mark, shown->start.x - 9, shown->start.y);
}

/* An added edge is thick and a removed one dashed. The added keeps its PHI's colour. */
static void draw_edge(Canvas *canvas, const ShownEdge *shown)
{
    guint n_points = shown->route->n_points;
    g_autofree LayoutPoint *points = g_memdup2(shown->route->points, n_points * sizeof *points);
    gboolean detailed = canvas->zoom >= DRAW_ROWS_ZOOM;
    Pen pen = {.stroke = shown->ink,
               shown->mark == MARK_INSERTED ? 3 : 1.6,
               6,
               shown->mark == MARK_DELETED && detailed};

    if (shown->mark == MARK_DELETED || (shown->mark != MARK_NONE && shown->ink == INK_EDGE))
        pen.stroke = mark_get_style(shown->mark)->ink;
    pen.width = fmax(pen.width, 0.5 / canvas->zoom);
    points[0] = shown->start;
    if (!detailed) {
        canvas->path(canvas, points, n_points, &pen);
        return;
    }

    g_autofree char *names = g_strconcat("edge", shown->mark != MARK_NONE ? " " : NULL,
                                         mark_get_style(shown->mark)->name, NULL);
    points[n_points - 1].y -= ARROW_LENGTH - 1;
    canvas->begin(canvas, names, 0, 0);
    canvas->path(canvas, points, n_points, &pen);
    draw_head(canvas, shown, pen.stroke);
    if (canvas->zoom >= DRAW_TEXT_ZOOM)
        draw_label(canvas, shown, pen.stroke);
    canvas->end(canvas);
}

/* A long edge has large bounds, and misses most of what they hold. */
static gboolean may_show_edge(const SceneRun *run, const RunEdge *edge, const LayoutBox *clip)
{
    if (edge->route == CFG_NONE || !boxes_meet(&edge->bounds, clip))
        return FALSE;

    const LayoutEdge *route = &run->layout.edges[edge->route];
    for (guint i = 1; i < route->n_points; i++) {
        LayoutPoint a = route->points[i - 1];
        LayoutPoint b = route->points[i];
        if (i == 1)
            a.y = run->layout.nodes[route->from].box.y;
        LayoutBox stretch = {fmin(a.x, b.x) - OVERHANG, fmin(a.y, b.y) - OVERHANG,
                             fabs(a.x - b.x) + edge->label_width + 2 * OVERHANG,
                             fabs(a.y - b.y) + 2 * OVERHANG};
        if (boxes_meet(&stretch, clip))
            return TRUE;
    }
    return FALSE;
}

void draw_surroundings(const Drawing *drawing)
{
    const SceneRun *run = drawing->scene->run;
    ShownEdge shown;

    draw_loops(drawing);
    if (boxes_meet(&run->signature, &drawing->canvas->clip))
        draw_signature(drawing);
    for (guint i = 0; i < run->edges->len; i++) {
        if (may_show_edge(run, run_edge(run, i), &drawing->canvas->clip) &&
            scene_show_edge(drawing->scene, i, &shown))
            draw_edge(drawing->canvas, &shown);
    }
}

gboolean draw_may_show_block(const Drawing *drawing, guint index)
{
    const SceneRun *run = drawing->scene->run;
    guint node = run_block(run, index)->node;
    LayoutBox clip = drawing->canvas->clip;

    clip.width += OVERHANG;
    return node != CFG_NONE && boxes_meet(&run->layout.nodes[node].box, &clip);
}

void draw_scene(const Drawing *drawing)
{
    ShownBlock shown;

    draw_surroundings(drawing);
    for (guint i = 0; i < drawing->scene->run->blocks->len; i++) {
        if (draw_may_show_block(drawing, i) && scene_show_block(drawing->scene, i, &shown))
            draw_block(drawing, &shown);
    }
}
