/* Shared by graph-view.c, which gets the picture, and the files for what is done in it. */
#pragma once

#include "app/compare-bar.h"
#include "app/graph-view.h"
#include "app/graph/inquiries.h"
#include "app/graph/layouts.h"

struct _AppGraphView {
    AppPane parent_instance;

    AppCompareBar *compare_bar;
    AppCanvas *canvas;
    GtkWidget *minimap;
    GtkWidget *busy;
    GtkWidget *tools;
    GtkLabel *legend;
    GtkWidget *search_bar; /* a GtkSearchBar loses what is typed while it slides in */
    GtkEditable *search_entry;
    GtkLabel *match_count;

    SceneOptions options;
    GArray *folded; /* the PhistepId of each folded loop's header */
    gboolean comparing;
    AppRival rival; /* owned; without a trace if there is none */
    PangoFontDescription *font;

    AppLayouts *layouts[APP_N_PANELS];
    AppSight shown[APP_N_PANELS]; /* what the scenes on the canvas, which hold the traces, are of */
    AppArrival arrival;
    PhistepId anchor;
    char *function_name;
    gboolean fault_shown;
    guint busy_source;

    GSimpleActionGroup *actions;
    AppInquiries *inquiries[APP_N_PANELS];
    SceneOverlays overlays;
    PhistepId selection;
    gboolean seeks_cursor; /* it is to be brought into view once it is drawn */
    void (*errand)(AppGraphView *self, int direction); /* that waits for the findings */
    int errand_direction;
};

/* Shows the session's step, at once or when it is laid out. */
void app_graph_view_refresh(AppGraphView *self);

/* ---- cursor.c: the selection, and folding --------------------------------------------------- */

/* Selects what stands there and brings it into view, out of a fold if need be. */
void app_graph_view_go_to(AppGraphView *self, SceneLocation place);
void app_graph_view_seek_cursor(AppGraphView *self);
void app_graph_view_follow_selection(AppGraphView *self);
void app_graph_view_init_cursor(AppGraphView *self);

/* ---- inquiring.c: overlays, the legend and the search --------------------------------------- */

/* Has the findings brought up to date with the picture and the selection. */
void app_graph_view_inquire(AppGraphView *self);
void app_graph_view_init_inquiring(AppGraphView *self);

/* ---- keys.c --------------------------------------------------------------------------------- */

void app_graph_view_init_keys(AppGraphView *self);

/* Shows or hides the controls and sets the type, for presenting or not. */
void app_graph_view_adapt(AppGraphView *self);
