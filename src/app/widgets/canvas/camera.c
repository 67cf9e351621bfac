#include "app/widgets/canvas/camera.h"

#include <math.h>

#define LARGEST_ZOOM 4.0
#define LARGEST_FIT 1.6
#define SMALLEST_READABLE 0.66
#define SMALLEST_WHOLE 0.6
#define SMALLEST_PRESENTED 1.0
#define PRESENTING_SCALE 1.4
#define COMFORTABLE 0.9
#define MARGIN 12.0
#define MOST_UNUSED_ZOOM 1.25
#define MOST_DRIFT 0.2 /* of the view */

cairo_rectangle_t app_camera_get_visible(AppCamera camera, const AppStage *stage)
{
    double width = stage->width / camera.zoom, height = stage->height / camera.zoom;

    return (cairo_rectangle_t){camera.x - width / 2, camera.y - height / 2, width, height};
}

static double get_scale(const AppStage *stage)
{
    return fmax(stage->scale > 0 ? stage->scale : 1, stage->presenting ? PRESENTING_SCALE : 0);
}

AppCamera app_camera_fit(const AppStage *stage)
{
    double zoom = fmin(fmax(stage->width, 1) / fmax(stage->picture.width, 1),
                       fmax(stage->height, 1) / fmax(stage->picture.height, 1));

    return (AppCamera){stage->picture.width / 2, stage->picture.height / 2,
                       fmin(zoom, LARGEST_FIT * get_scale(stage))};
}

AppCamera app_camera_fit_readably(AppCamera camera, const AppStage *stage)
{
    AppCamera whole = app_camera_fit(stage);
    double across = stage->width / fmax(stage->picture.width, 1);
    double scale = get_scale(stage);

    if (whole.zoom >= (stage->presenting ? SMALLEST_PRESENTED : SMALLEST_WHOLE * scale))
        return whole;
    if (across >= SMALLEST_READABLE * scale)
        camera.zoom = fmin(across, scale);
    else /* one block at least should fit */
        camera.zoom = CLAMP(stage->width / APP_CAMERA_WIDE_BLOCK, SMALLEST_READABLE * scale,
                            COMFORTABLE * scale);
    return camera;
}

AppCamera app_camera_fit_width(AppCamera camera, const AppStage *stage, double width)
{
    if (width * camera.zoom > stage->width)
        camera.zoom = fmin(camera.zoom, fmax(stage->width / (width + MARGIN),
                                             SMALLEST_READABLE * get_scale(stage)));
    return camera;
}

static double confine(double centre, double visible, double size)
{
    return size <= visible ? size / 2 : CLAMP(centre, visible / 2, size - visible / 2);
}

AppCamera app_camera_confine(AppCamera camera, const AppStage *stage)
{
    camera.x = confine(camera.x, stage->width / camera.zoom, stage->picture.width);
    camera.y = confine(camera.y, stage->height / camera.zoom, stage->picture.height);
    return camera;
}

static gboolean is_placed_well(double centre, double visible, double size)
{
    double drift = fabs(centre - confine(centre, visible, size));

    return drift <= fmin(MOST_DRIFT * visible,
                         size <= visible + 1 ? fabs(visible - size) / 2 + MARGIN : size);
}

gboolean app_camera_will_do(AppCamera camera, AppCamera best, const AppStage *stage)
{
    gboolean shows_whole = app_camera_can_hold(best, stage, &stage->picture);

    return camera.zoom * MOST_UNUSED_ZOOM >= best.zoom &&
           camera.zoom <= best.zoom * (shows_whole ? 1 : sqrt(MOST_UNUSED_ZOOM)) &&
           is_placed_well(camera.x, stage->width / camera.zoom, stage->picture.width) &&
           is_placed_well(camera.y, stage->height / camera.zoom, stage->picture.height);
}

AppCamera app_camera_confine_since(AppCamera camera, AppCamera earlier, const AppStage *stage)
{
    AppCamera strict = app_camera_confine(camera, stage);

    if (camera.zoom != earlier.zoom)
        return strict;
    camera.x = CLAMP(camera.x, fmin(strict.x, earlier.x), fmax(strict.x, earlier.x));
    camera.y = CLAMP(camera.y, fmin(strict.y, earlier.y), fmax(strict.y, earlier.y));
    return camera;
}

AppCamera app_camera_zoom(AppCamera camera, const AppStage *stage, double zoom, double x, double y)
{
    zoom = CLAMP(zoom, fmin(app_camera_fit(stage).zoom, 0.5), LARGEST_ZOOM);
    double shift = 1 / camera.zoom - 1 / zoom;

    return (AppCamera){camera.x + (x - stage->width / 2) * shift,
                       camera.y + (y - stage->height / 2) * shift, zoom};
}

/* What is too long for the view shows its start, where a row has its name. */
static double reveal(double centre, double visible, double start, double length)
{
    double shown_from = centre - visible / 2;

    if (length > visible)
        return start >= shown_from && start < shown_from + visible / 4
                   ? centre
                   : start - MARGIN + visible / 2;
    return start >= shown_from && start + length <= shown_from + visible ? centre
                                                                         : start + length / 2;
}

AppCamera app_camera_reveal(AppCamera camera, const AppStage *stage, const cairo_rectangle_t *area)
{
    camera.x = reveal(camera.x, stage->width / camera.zoom, area->x, area->width);
    camera.y = reveal(camera.y, stage->height / camera.zoom, area->y, area->height);
    return camera;
}

gboolean app_camera_can_hold(AppCamera camera, const AppStage *stage, const cairo_rectangle_t *area)
{
    return area->width * camera.zoom <= stage->width + 1 &&
           area->height * camera.zoom <= stage->height + 1;
}
