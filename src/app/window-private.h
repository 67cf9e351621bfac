/* Shared by window.c, window-actions.c and window-keys.c. */
#pragma once

#include "app/function-chooser.h"
#include "app/pipeline-entry.h"
#include "app/step-list.h"
#include "app/text-view.h"
#include "app/window.h"

struct _AppWindow {
    AdwApplicationWindow parent_instance;

    AdwToastOverlay *toasts;
    GtkWidget *header;
    AppFunctionChooser *function_chooser;
    AppPipelineEntry *pipeline_entry;
    GtkWidget *view_switcher;
    GtkStack *pages;
    GtkPaned *panes;
    AppStepList *step_list;
    GtkStack *views;
    AppGraphView *graph;
    AppTextView *text;
    GtkWidget *transport;

    AppSession *session;
    gboolean narrow;
};

void app_window_init_actions(AppWindow *self);
void app_window_update_actions(AppWindow *self);
void app_window_init_keys(AppWindow *self);
void app_window_focus_view(AppWindow *self);
