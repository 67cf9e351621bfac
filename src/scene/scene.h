/* What a step looks like. A Scene is one step drawn on a floor plan. It is cheap to make and to
 * paint.
 *
 * A plan and its scenes belong to one thread at a time. Coordinates are pixels at zoom 1, from the
 * plan's top left corner. Steps are numbered within the function, and 0 is the input.
 */
#pragma once

#include "analysis/diff.h"
#include "analysis/walk.h"
#include "scene/arrange/arrange.h"
#include "scene/theme.h"

#include <cairo.h>

typedef struct Scene Scene;

/* `plan` must cover `step`. The scene keeps the plan alive, and marks the trace's fault if that is
 * known by now. */
Scene *scene_new(ScenePlan *plan, guint step, DiffSide side);
void scene_free(Scene *scene);

/* Reuses the views of the blocks that neither scene's diff involves, if the two scenes are a step
 * apart. `previous` stays usable. */
void scene_inherit(Scene *scene, Scene *previous);

/* Shows a walk through the scene's side of the step, as it is at `moment`. `walk` may be NULL. */
void scene_set_walk(Scene *scene, Walk *walk, guint moment);

/* What SceneOptions.value_columns should be for the walk. Longer values are shortened. */
guint scene_count_value_columns(const Walk *walk);

/* The row's value in the walk, or NULL. */
const char *scene_get_value(const Scene *scene, PhistepId row);

/* The whole picture, margins included; the same for every scene of a plan. x and y are 0. */
cairo_rectangle_t scene_get_bounds(const Scene *scene);

/* The middle of the entry block. */
double scene_get_entry_x(const Scene *scene);

gboolean scene_is_of_plan(const Scene *scene, const ScenePlan *plan);

/* The rows that the step changes or is about. Where they are spread over many blocks, `all` may be
 * larger than a screen, and `main` holds those in the block in focus. FALSE if there are none. */
gboolean scene_get_change_bounds(Scene *scene, cairo_rectangle_t *all, cairo_rectangle_t *main);

/* The rows that the walk has just executed. FALSE if there are none. */
gboolean scene_get_walk_bounds(Scene *scene, cairo_rectangle_t *bounds);

/* An end of a move, or a deleted block, that lies outside `visible`. FALSE if there is none. */
gboolean scene_find_far_change(Scene *scene, const cairo_rectangle_t *visible,
                               cairo_rectangle_t *area);

/* The sides of the step that would be mostly blank on this plan, because they lack most of the
 * other's blocks, or blocks that are higher than `max_gap` in all. */
SceneSides scene_plan_find_blank_sides(ScenePlan *plan, guint step, double max_gap);

/* The block that the step is mainly about, else the entry; 0 in an empty picture. */
PhistepId scene_get_focus_block(const Scene *scene);

typedef struct {
    PhistepId from;
    PhistepId to;
} SceneEdge;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)
