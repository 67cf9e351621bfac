/* The Graph and Compare views: the canvas, with its bars and keys.
 * Properties, both writable: "presenting" and "font". */
#pragma once

#include "app/views/graph/presenter.h"
#include "app/widgets/pane.h"

#define APP_TYPE_GRAPH_VIEW (app_graph_view_get_type())
G_DECLARE_FINAL_TYPE(AppGraphView, app_graph_view, APP, GRAPH_VIEW, AppPane)

AppCanvas *app_graph_view_get_canvas(AppGraphView *self);
GtkWidget *app_graph_view_get_source_button(AppGraphView *self);
AppComparison *app_graph_view_get_comparison(AppGraphView *self);
AppPresenter *app_graph_view_get_presenter(AppGraphView *self);

/* The picture in view with its overlays, for exporting. It borrows from the view. */
ExportRequest app_graph_view_describe(AppGraphView *self);

/* Goes to the later side of a refutation, compares it with the earlier, and runs both. */
void app_graph_view_run_witness(AppGraphView *self, const PhistepJudgement *refutation);
