/* Which part of a picture a view shows. Plain geometry. */
#pragma once

#include <cairo.h>
#include <glib.h>

/* Below this zoom, text can hardly be read. */
#define APP_CAMERA_LEGIBLE 0.5

/* The width of a block with rows of full length. */
#define APP_CAMERA_WIDE_BLOCK 780.0

typedef struct {
    double x; /* the point of the picture that is in the middle of the view */
    double y;
    double zoom;
} AppCamera;

typedef struct {
    double width; /* of the view, in pixels */
    double height;
    cairo_rectangle_t picture;
    double scale;        /* how much larger than usual the user wants text; 0 is taken for 1 */
    gboolean presenting; /* large text counts for more than the whole picture */
} AppStage;

/* The part of the picture's plane that is in view. */
cairo_rectangle_t app_camera_get_visible(AppCamera camera, const AppStage *stage);

/* The whole picture, however small that makes it. */
AppCamera app_camera_fit(const AppStage *stage);

/* The whole picture if its text can then be read; otherwise `camera` at a size that can. */
AppCamera app_camera_fit_readably(AppCamera camera, const AppStage *stage);

/* Zooms out until the view is this wide, as far as text stays readable. */
AppCamera app_camera_fit_width(AppCamera camera, const AppStage *stage, double width);

/* Centres the picture in a direction in which it fits, and else keeps the view within it. */
AppCamera app_camera_confine(AppCamera camera, const AppStage *stage);

/* Whether `camera` can stay as it is after a step, although `best` would show a little more. */
gboolean app_camera_will_do(AppCamera camera, AppCamera best, const AppStage *stage);

/* As app_camera_confine(), but it lets the view stay as far off as `earlier` was. */
AppCamera app_camera_confine_since(AppCamera camera, AppCamera earlier, const AppStage *stage);

/* Zooms about a point of the view. */
AppCamera app_camera_zoom(AppCamera camera, const AppStage *stage, double zoom, double x, double y);

/* Brings `area` into view, and moves only in a direction in which it is out of view. */
AppCamera app_camera_reveal(AppCamera camera, const AppStage *stage, const cairo_rectangle_t *area);

/* Whether `area` is small enough to be in view whole. */
gboolean app_camera_can_hold(AppCamera camera, const AppStage *stage,
                             const cairo_rectangle_t *area);
