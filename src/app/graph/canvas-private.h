/* Shared by canvas.c, which aims the camera, and the files that paint, take input and speak. */
#pragma once

#include "app/graph/canvas.h"

enum { TAG_HEIGHT = 26 }; /* of the title above each of two panels */

typedef struct {
    Scene *scene;
    char *title;
    const SceneFindings *findings;
    double shift;     /* to the right, so that two layouts have their entries in one place */
    Scene *leaving;   /* the scene of the last layout, while gliding from it */
    double leaving_x; /* where its origin is in `scene` */
    double leaving_y;
} Panel;

struct _AppCanvas {
    GtkWidget parent_instance;

    Panel panels[APP_N_PANELS];
    cairo_rectangle_t picture; /* that holds both */
    gboolean stacked;          /* the other panel is above the main one, not beside it */
    gboolean foreign;
    char *font;
    double scale;
    gboolean presenting;

    PhistepId selection;
    SceneLocation cursor;
    gboolean cursor_framed;
    SceneChoice hovered;
    AppPanel hovered_panel;

    AppCamera camera;
    gboolean zoomed; /* by the user */
    gboolean aimed;  /* at this function, which needs a size */
    int width;       /* when it was last aimed for a new size */
    int height;
    cairo_rectangle_t revealed; /* what stays in view in place of the change, if it has a width */
    AppCamera from;
    AppCamera to;
    AdwAnimation *glide;
    double progress;

    AppCamera gesture_start;
    double pointer_x;
    double pointer_y;
    gboolean dragged;

    GPtrArray *rows; /* a widget for each row in view, for screen readers */
    GtkWidget *cursor_row;
    guint rows_source;
};

void app_canvas_init_input(AppCanvas *self);
void app_canvas_snapshot(GtkWidget *widget, GtkSnapshot *snapshot);

void app_canvas_init_rows(AppCanvas *self);
void app_canvas_dispose_rows(AppCanvas *self);
void app_canvas_allocate_rows(AppCanvas *self);

/* Within the widget. */
graphene_rect_t app_canvas_get_panel_box(AppCanvas *self, AppPanel panel);

/* The part of the panel's scene that is in view. */
cairo_rectangle_t app_canvas_get_visible(AppCanvas *self, AppPanel panel);
