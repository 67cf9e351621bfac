/* Paints one scene, or two under one camera, and lets the user pan and zoom. */
#pragma once

#include "app/camera.h"
#include "scene/scene.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* Emits "moved" when the scene or the camera has changed, and "fold" with the PhistepId of a
 * loop's header when the loop is double-clicked. */
#define APP_TYPE_CANVAS (app_canvas_get_type())
G_DECLARE_FINAL_TYPE(AppCanvas, app_canvas, APP, CANVAS, GtkWidget)

typedef enum {
    APP_ARRIVAL_SAME_LAYOUT,
    APP_ARRIVAL_NEW_LAYOUT, /* of the same function: blocks glide to their new places */
    APP_ARRIVAL_NEW_TRACE,  /* of the same function: the zoom stays */
    APP_ARRIVAL_NEW_FUNCTION,
} AppArrival;

/* Takes the scenes. `before` is the first panel, or NULL for one panel; both are NULL for none. */
void app_canvas_show(AppCanvas *self, Scene *scene, Scene *before, AppArrival arrival);

Scene *app_canvas_get_scene(AppCanvas *self);
AppCamera app_canvas_get_camera(AppCanvas *self);
AppStage app_canvas_get_stage(AppCanvas *self);

/* Moves as the user asks. After a zoom, the picture is no longer sized to the view. */
void app_canvas_set_camera(AppCanvas *self, AppCamera camera);
void app_canvas_zoom_by(AppCanvas *self, double factor);
void app_canvas_zoom_to_fit(AppCanvas *self);

SceneTheme app_canvas_get_theme(void);

G_END_DECLS
