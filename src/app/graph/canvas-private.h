/* Shared by canvas.c, which paints and aims the camera, and canvas-input.c. */
#pragma once

#include "app/graph/canvas.h"

struct _AppCanvas {
    GtkWidget parent_instance;

    Scene *scene;
    Scene *before;
    gboolean stacked; /* `before` is above the scene, not beside it */
    PhistepId selection;

    AppCamera camera;
    gboolean zoomed; /* by the user */
    gboolean aimed;  /* at this function, which needs a size */
    int width;       /* when it was last aimed for a new size */
    int height;
    AppCamera from;
    AppCamera to;
    AdwAnimation *glide;
    double progress;
    Scene *leaving; /* the scene of the last layout, while gliding from it */
    double leaving_x;
    double leaving_y;

    AppCamera gesture_start;
    double pointer_x;
    double pointer_y;
    gboolean dragged;
};

void app_canvas_init_input(AppCanvas *self);

/* Makes a point of the widget relative to its panel, and returns that panel's scene. */
Scene *app_canvas_enter_panel(AppCanvas *self, double *x, double *y);

/* What is under a point of the widget. */
gboolean app_canvas_hit_test(AppCanvas *self, double x, double y, SceneHit *hit);
