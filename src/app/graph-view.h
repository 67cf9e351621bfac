/* The Graph and Compare views: gets the step laid out on another thread, for the canvas. */
#pragma once

#include "app/graph/canvas.h"
#include "app/pane.h"
#include "scene/export/export.h"

G_BEGIN_DECLS

#define APP_TYPE_GRAPH_VIEW (app_graph_view_get_type())
G_DECLARE_FINAL_TYPE(AppGraphView, app_graph_view, APP, GRAPH_VIEW, AppPane)

void app_graph_view_set_comparing(AppGraphView *self, gboolean comparing);

typedef Rival AppRival;

/* While comparing, it takes the place of the earlier step. The view copies it. NULL for none. */
void app_graph_view_set_rival(AppGraphView *self, const AppRival *rival);

/* It has no trace unless it is in view. */
AppRival app_graph_view_get_rival(AppGraphView *self);

/* A Pango description; NULL for the default. Its size scales the zoom that a picture opens at. */
void app_graph_view_set_font(AppGraphView *self, const char *font);

/* Its `folded` belongs to the view, and changes when the user folds a loop. */
SceneOptions app_graph_view_get_options(AppGraphView *self);
void app_graph_view_set_options(AppGraphView *self, SceneOptions options);

/* The picture shows what changed between this step and the session's. */
guint app_graph_view_get_from(AppGraphView *self);

AppCanvas *app_graph_view_get_canvas(AppGraphView *self);

G_END_DECLS
