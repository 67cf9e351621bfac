/* Scenes on screen. */
#include "scene/draw.h"

#include <math.h>

void scene_paint_background(cairo_t *cr, SceneTheme theme)
{
    Canvas *canvas = canvas_cairo_new(cr, theme);

    canvas->box(canvas, canvas->clip, &(Pen){INK_PANEL});
    canvas_cairo_free(canvas);
}

void scene_paint(Scene *scene, cairo_t *cr, const SceneStyle *style)
{
    Canvas *canvas = canvas_cairo_new(cr, style->theme);

    draw_scene(&(Drawing){scene, canvas, style->selected});
    canvas_cairo_free(canvas);
}

/* The place that the other run has for the block, or NULL. */
static const LayoutBox *find_counterpart(const SceneRun *run, guint index, const SceneRun *other)
{
    guint there = run_find_block(other, run_block(run, index)->id);

    if (run_block(run, index)->node == CFG_NONE || there == CFG_NONE ||
        run_block(other, there)->node == CFG_NONE)
        return NULL;
    return &other->layout.nodes[run_block(other, there)->node].box;
}

static void draw_block_at(const Drawing *drawing, guint index, double dx, double dy, double opacity)
{
    Canvas *canvas = drawing->canvas;
    ShownBlock shown;

    canvas->opacity = opacity;
    canvas->begin(canvas, "", dx, dy);
    if (draw_may_show_block(drawing, index) && scene_show_block(drawing->scene, index, &shown))
        draw_block(drawing, &shown);
    canvas->end(canvas);
}

/* Blocks glide. Edges cannot, so the old fade out early and the new fade in late. */
void scene_paint_transition(Scene *scene, Scene *previous, double dx, double dy, double progress,
                            cairo_t *cr, const SceneStyle *style)
{
    Canvas *canvas = canvas_cairo_new(cr, style->theme);
    Drawing coming = {scene, canvas, style->selected};
    Drawing going = {previous, canvas, style->selected};
    const SceneRun *run = scene->run;
    double fade = fabs(2 * progress - 1);

    canvas->opacity = fade * fade;
    canvas->begin(canvas, "", progress < 0.5 ? dx : 0, progress < 0.5 ? dy : 0);
    draw_surroundings(progress < 0.5 ? &going : &coming);
    canvas->end(canvas);

    for (guint i = 0; i < previous->run->blocks->len; i++) {
        if (!find_counterpart(previous->run, i, run))
            draw_block_at(&going, i, dx, dy, 1 - progress);
    }
    for (guint i = 0; i < run->blocks->len; i++) {
        const LayoutBox *from = find_counterpart(run, i, previous->run);
        if (!from) {
            draw_block_at(&coming, i, 0, 0, progress);
            continue;
        }
        const LayoutBox *to = &run->layout.nodes[run_block(run, i)->node].box;
        draw_block_at(&coming, i, (from->x + dx - to->x) * (1 - progress),
                      (from->y + dy - to->y) * (1 - progress), 1);
    }
    canvas_cairo_free(canvas);
}

void scene_paint_overview(Scene *scene, cairo_t *cr, SceneTheme theme)
{
    Canvas *canvas = canvas_cairo_new(cr, theme);
    const SceneRun *run = scene->run;

    phistep_state_seek(run->state, scene->change->to);
    for (guint i = 0; i < run->blocks->len; i++) {
        const RunBlock *block = run_block(run, i);
        if (block->node != CFG_NONE && phistep_state_lookup(run->state, block->id))
            canvas->box(canvas, run->layout.nodes[block->node].box, &(Pen){INK_BORDER});
    }
    for (guint node = 0; node < run->layout.n_nodes; node++) {
        if (scene->touched[node])
            canvas->box(canvas, run->layout.nodes[node].box,
                        &(Pen){INK_ACCENT, INK_ACCENT, 2 / canvas->zoom});
    }
    canvas_cairo_free(canvas);
}
