/* Paints one scene, or two under one camera. framing.c aims that, and canvas-input.c lets the user
 * move it. */
#pragma once

#include "app/widgets/canvas/camera.h"
#include "scene/draw/paint.h"
#include "scene/navigate/location.h"

#include <adwaita.h>

/* Signals:
 *   "moved"    the camera or the picture has changed
 *   "changed"  the picture has
 *   "selected" app_canvas_select() was called */
#define APP_TYPE_CANVAS (app_canvas_get_type())
G_DECLARE_FINAL_TYPE(AppCanvas, app_canvas, APP, CANVAS, GtkWidget)

/* With two panels, the other one is on the left or above. */
typedef enum { APP_PANEL_MAIN, APP_PANEL_OTHER, APP_N_PANELS } AppPanelId;

typedef enum {
    APP_ARRIVAL_SAME_LAYOUT,
    APP_ARRIVAL_NEW_LAYOUT, /* of the same function: blocks glide to their new positions */
    APP_ARRIVAL_NEW_TRACE,  /* of the same function: the camera stays */
    APP_ARRIVAL_NEW_FUNCTION,
} AppArrival;

typedef struct {
    Scene *scenes[APP_N_PANELS];      /* the other is NULL for one panel, and both for none */
    const char *titles[APP_N_PANELS]; /* for two panels */
    gboolean foreign; /* the other is of another trace, whose ids mean nothing here */
    AppArrival arrival;
    PhistepId anchor; /* a block to hold still, where the view would follow the change; or 0 */
} AppShowing;

/* Takes the scenes. */
void app_canvas_show(AppCanvas *self, const AppShowing *showing);

/* The main panel's. */
Scene *app_canvas_get_scene(AppCanvas *self);
SceneStyle app_canvas_get_style(AppCanvas *self);

/* The canvas only borrows them. */
void app_canvas_set_findings(AppCanvas *self, const SceneFindings *const findings[APP_N_PANELS]);

/* `caret` is where `value` was chosen. It is `framed` when the keyboard put it there. */
void app_canvas_select(AppCanvas *self, PhistepId value, SceneLocation caret, gboolean framed);
PhistepId app_canvas_get_selection(AppCanvas *self);
SceneLocation app_canvas_get_caret(AppCanvas *self);

/* Tells a screen reader what is under the caret. */
void app_canvas_speak_caret(AppCanvas *self);

/* `family` may be NULL. `scale` enlarges the zoom that a picture is given at first. */
void app_canvas_set_font(AppCanvas *self, const char *family, double scale, gboolean presenting);

AppCamera app_canvas_get_camera(AppCanvas *self);
AppStage app_canvas_get_stage(AppCanvas *self);

/* Makes `cr`, which has the coordinates of the stage's picture, take those of the main scene. */
void app_canvas_translate_to_scene(AppCanvas *self, cairo_t *cr);

/* Moves as the user asks. After a zoom, the picture is no longer sized to the view. */
void app_canvas_set_camera(AppCanvas *self, AppCamera camera);
void app_canvas_zoom_by(AppCanvas *self, double factor);
void app_canvas_zoom_at(AppCanvas *self, double zoom, double x, double y);
void app_canvas_zoom_to_fit(AppCanvas *self);

/* Brings a part of the main scene into view, large enough to read. */
void app_canvas_reveal(AppCanvas *self, const cairo_rectangle_t *area);

/* What is under a point of the widget, which is all 0 on the background. */
typedef struct {
    SceneHit hit;
    Scene *scene;
    gboolean is_foreign;
} AppCanvasHit;

AppCanvasHit app_canvas_hit_test(AppCanvas *self, double x, double y);

/* Lights what is at that point. Points left of and above the widget have nothing. */
void app_canvas_hover(AppCanvas *self, double x, double y);
