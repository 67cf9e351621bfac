/* The Graph and Compare views: gets the step laid out on another thread, for the canvas. */
#pragma once

#include "app/graph/canvas.h"
#include "app/pane.h"

G_BEGIN_DECLS

#define APP_TYPE_GRAPH_VIEW (app_graph_view_get_type())
G_DECLARE_FINAL_TYPE(AppGraphView, app_graph_view, APP, GRAPH_VIEW, AppPane)

void app_graph_view_set_comparing(AppGraphView *self, gboolean comparing);

/* Its `folded` belongs to the view, and changes when the user folds a loop. */
SceneOptions app_graph_view_get_options(AppGraphView *self);
void app_graph_view_set_options(AppGraphView *self, SceneOptions options);

/* The picture shows what changed between this step and the session's. */
guint app_graph_view_get_from(AppGraphView *self);

AppCanvas *app_graph_view_get_canvas(AppGraphView *self);

G_END_DECLS
