/* Where the canvas has its panels, and where its camera goes. Only canvas.c includes this. */
#pragma once

#include "app/widgets/canvas/canvas.h"
#include "app/widgets/canvas/spoken-rows.h"

struct _AppCanvas {
    GtkWidget parent_instance;

    AppPanel panels[APP_N_PANELS];
    cairo_rectangle_t picture; /* that holds both */
    gboolean stacked;          /* the other panel is above the main one, not beside it */
    gboolean foreign;
    char *font;
    double scale;
    gboolean presenting;

    PhistepId selection;
    SceneLocation caret;
    gboolean caret_framed;
    SceneChoice hovered;
    AppPanelId hovered_panel;

    AppCamera camera;
    gboolean zoomed; /* by the user */
    gboolean aimed;  /* at this function; that waits until the widget has a size */
    int width;       /* at the last allocation */
    int height;
    cairo_rectangle_t revealed;   /* stays in view instead of the change, if it has a width */
    cairo_rectangle_t far_change; /* is shown in an inset, if it has a width */
    AppCamera from;
    AppCamera to;
    AdwAnimation *glide;
    double progress;

    AppSpokenRows spoken;
    guint rest_timer;
};

void framing_init(AppCanvas *self);
void framing_clear(AppCanvas *self);

void framing_resize(AppCanvas *self, int width, int height);
void framing_set_scale(AppCanvas *self, double scale, gboolean presenting);

/* They emit "moved"; the second also "changed". */
void framing_redraw(AppCanvas *self);
void framing_repaint(AppCanvas *self);

gboolean framing_has_two_panels(AppCanvas *self);
AppViewport framing_get_viewport(AppCanvas *self, AppPanelId panel);

/* Makes a point of the widget relative to its panel. */
AppPanelId framing_enter_panel(AppCanvas *self, double *x, double *y);
