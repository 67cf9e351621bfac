#include "scene/draw/paint.h"

#include "scene/draw/drawing.h"

#include <math.h>

void scene_paint_background(cairo_t *cr, SceneTheme theme)
{
    Canvas *canvas = canvas_cairo_new(cr, theme);

    canvas->box(canvas, canvas->clip, &(Pen){INK_PANEL});
    canvas_cairo_free(canvas);
}

static Canvas *open_canvas(cairo_t *cr, const SceneStyle *style)
{
    Canvas *canvas = canvas_cairo_new(cr, style->theme);

    canvas->code_font = style->font;
    return canvas;
}

void scene_paint(Scene *scene, cairo_t *cr, const SceneStyle *style)
{
    Canvas *canvas = open_canvas(cr, style);
    LayoutBox caret = {style->caret.x, style->caret.y, style->caret.width, style->caret.height};

    draw_scene(&(Drawing){scene, canvas, *style});
    if (caret.width > 0)
        canvas->box(canvas, (LayoutBox){caret.x - 3, caret.y, caret.width + 6, caret.height},
                    &(Pen){.stroke = INK_TEXT, 1.5, 3, TRUE});
    canvas_cairo_free(canvas);
}

/* The block's box in the other plan; NULL unless both have one. */
static const LayoutBox *find_counterpart(const ScenePlan *plan, guint index, const ScenePlan *other)
{
    guint there = plan_find_block(other, plan_block(plan, index)->id);
    return plan_get_box(plan, index) ? plan_get_box(other, there) : NULL;
}

static void draw_block_at(const Drawing *drawing, guint index, double dx, double dy, double opacity)
{
    Canvas *canvas = drawing->canvas;
    ShownBlock shown;
    LayoutBox clip = {canvas->clip.x - dx, canvas->clip.y - dy, canvas->clip.width,
                      canvas->clip.height};

    if (!scene_show_block_in(drawing->scene, index, clip, &shown))
        return;
    canvas->opacity = opacity;
    canvas->begin(canvas, "", dx, dy);
    draw_block(drawing, &shown);
    canvas->end(canvas);
}

/* Blocks glide. Edges cannot, so the old fade out early and the new fade in late. */
void scene_paint_transition(Scene *scene, Scene *previous, double dx, double dy, double progress,
                            cairo_t *cr, const SceneStyle *style)
{
    Canvas *canvas = open_canvas(cr, style);
    Drawing coming = {scene, canvas, *style};
    Drawing going = {previous, canvas, *style};
    const ScenePlan *plan = scene->plan;
    double fade = fabs(2 * progress - 1);

    canvas->opacity = fade * fade;
    canvas->begin(canvas, "", progress < 0.5 ? dx : 0, progress < 0.5 ? dy : 0);
    draw_surroundings(progress < 0.5 ? &going : &coming);
    canvas->end(canvas);

    for (guint i = 0; i < previous->plan->blocks->len; i++) {
        if (!find_counterpart(previous->plan, i, plan))
            draw_block_at(&going, i, dx, dy, 1 - progress);
    }
    for (guint i = 0; i < plan->blocks->len; i++) {
        const LayoutBox *from = find_counterpart(plan, i, previous->plan);
        if (!from) {
            draw_block_at(&coming, i, 0, 0, progress);
            continue;
        }
        const LayoutBox *to = plan_get_box(plan, i);
        draw_block_at(&coming, i, (from->x + dx - to->x) * (1 - progress),
                      (from->y + dy - to->y) * (1 - progress), 1);
    }
    canvas_cairo_free(canvas);
}

/* The plan also has boxes for blocks that exist only at other steps; those are skipped. */
static void paint_plain_boxes(Scene *scene, Canvas *canvas)
{
    const ScenePlan *plan = scene->plan;

    phistep_state_seek(plan->state, scene->diff->to);
    for (guint i = 0; i < plan->blocks->len; i++) {
        const PlanBlock *block = plan_block(plan, i);
        if (block->node != CFG_NONE && phistep_state_lookup(plan->state, block->id))
            canvas->box(canvas, plan->layout.nodes[block->node].box, &(Pen){INK_BORDER});
    }
}

/* A coloured box is enlarged a little, or it could be too small to see. */
void scene_paint_overview(Scene *scene, cairo_t *cr, const SceneStyle *style)
{
    Drawing drawing = {scene, open_canvas(cr, style), *style};
    Canvas *canvas = drawing.canvas;
    const ScenePlan *plan = scene->plan;

    paint_plain_boxes(scene, canvas);
    for (guint i = 0; i < plan->blocks->len; i++) {
        const PlanBlock *block = plan_block(plan, i);
        if (block->node == CFG_NONE)
            continue;
        Ink ink =
            scene->touched[block->node] ? INK_ACCENT : draw_get_finding_ink(&drawing, block, FALSE);
        if (ink != INK_NONE)
            canvas->box(canvas, draw_grow(*plan_get_box(plan, i), 1.5 / canvas->zoom), &(Pen){ink});
    }
    canvas_cairo_free(canvas);
}
