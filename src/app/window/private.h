/* Shared by the parts of the window. */
#pragma once

#include "app/editor/editor.h"
#include "app/function-chooser.h"
#include "app/inspector/inspector.h"
#include "app/pipeline-entry.h"
#include "app/steps/step-list.h"
#include "app/text-view.h"
#include "app/window.h"

struct _AppWindow {
    AdwApplicationWindow parent_instance;

    AdwToastOverlay *toasts;
    GtkWidget *header;
    GtkMenuButton *open_button;
    GtkMenuButton *lessons_button;
    GtkStack *lessons_face;
    GtkStack *export_face;
    GtkMenuButton *menu_button;
    GtkPaned *editor_panes;
    AppEditor *editor; /* NULL until it is first shown */
    AppInspector *inspector;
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
    gboolean was_modified;
    guint inhibition; /* of logging out, while there are unsaved edits */

    const char *waiting_action; /* for the answer about unsaved edits */
    GVariant *waiting_parameter;
    gboolean may_discard;
    gboolean is_saving;
};

void app_window_init_actions(AppWindow *self);
void app_window_update_actions(AppWindow *self);
void app_window_init_keys(AppWindow *self);
void app_window_focus_view(AppWindow *self);

/* modes.c */
void app_window_init_modes(AppWindow *self);
void app_window_apply_picture_options(AppWindow *self);
void app_window_arrange(AppWindow *self);
gboolean app_window_is_on(AppWindow *self, const char *mode);
void app_window_switch(AppWindow *self, const char *mode, gboolean on);

/* opening.c */
void app_window_init_opening(AppWindow *self);
void app_window_open_example(AppWindow *self);
void app_window_paste(AppWindow *self);
void app_window_reload(AppWindow *self);
void app_window_edit_copy(AppWindow *self);

/* saving.c */
void app_window_save(AppWindow *self);
void app_window_save_as(AppWindow *self);
void app_window_forget_waiting(AppWindow *self);

/* With unsaved edits, returns TRUE and asks about them. Unless the user cancels, the window's
 * action is then activated again, and this time gets FALSE. */
gboolean app_window_ask_first(AppWindow *self, const char *action, GVariant *parameter);

/* trace-files.c */
void app_window_save_trace(AppWindow *self);
void app_window_save_reproducer(AppWindow *self);
