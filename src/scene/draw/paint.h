/* Scenes on screen. */
#pragma once

#include "scene/draw/style.h"

/* Fills the clip with the theme's background. */
void scene_paint_background(cairo_t *cr, SceneTheme theme);

/* Paints what lies within the clip of `cr`. Pan and zoom by transforming `cr`; the smaller the
 * scale, the less detail is drawn. */
void scene_paint(Scene *scene, cairo_t *cr, const SceneStyle *style);

/* One frame of the move from another plan's scene. `cr` is set up for `scene`, in whose coordinates
 * the origin of `previous` is at (dx, dy). `progress` goes from 0 to 1. */
void scene_paint_transition(Scene *scene, Scene *previous, double dx, double dy, double progress,
                            cairo_t *cr, const SceneStyle *style);

/* Paints only boxes, with those changed or found in colour, for a minimap. Scale `cr` to fit. */
void scene_paint_overview(Scene *scene, cairo_t *cr, const SceneStyle *style);
