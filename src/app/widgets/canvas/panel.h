/* One scene on the canvas, and how it is painted. */
#pragma once

#include "scene/draw/paint.h"

#include <gtk/gtk.h>

enum { APP_PANEL_TITLE_HEIGHT = 26 };

typedef struct {
    Scene *scene;
    char *title;
    const SceneFindings *findings;
    double shift; /* to the right and down, so that two panels line up */
    double drop;
    Scene *leaving;   /* the scene of the last layout, while gliding from it */
    double leaving_x; /* where its origin is in `scene` */
    double leaving_y;
} AppPanel;

typedef struct {
    graphene_rect_t box;       /* where the panel is in its widget, without the title */
    cairo_rectangle_t visible; /* the part of the scene that is in the box */
    double zoom;
} AppViewport;

/* `progress` is that of the glide from `leaving`. */
void app_panel_paint(const AppPanel *panel, const AppViewport *viewport, const SceneStyle *style,
                     double progress, GtkSnapshot *snapshot);

/* A band across `whole` that shows `area`, on the side of it where that lies. */
AppViewport app_viewport_make_inset(const AppViewport *whole, const cairo_rectangle_t *area);
void app_panel_paint_inset(const AppPanel *panel, const AppViewport *inset, const SceneStyle *style,
                           GtkWidget *widget, GtkSnapshot *snapshot);

/* Above the box, and with a line on its left if another panel is there. */
void app_panel_paint_title(const AppPanel *panel, graphene_rect_t box, GtkWidget *widget,
                           GtkSnapshot *snapshot);
