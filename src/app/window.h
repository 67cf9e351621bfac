/* The main window: one session, and the panes that show it. */
#pragma once

#include "app/graph-view.h"

G_BEGIN_DECLS

#define APP_TYPE_WINDOW (app_window_get_type())
G_DECLARE_FINAL_TYPE(AppWindow, app_window, APP, WINDOW, AdwApplicationWindow)

AppWindow *app_window_new(GtkApplication *application, AppSession *session);

AppSession *app_window_get_session(AppWindow *self);
AppGraphView *app_window_get_graph(AppWindow *self);

/* Opens it with the present pipeline, unless it has its own. Asks about unsaved edits. */
void app_window_open_file(AppWindow *self, GFile *file);

/* Shows an error and returns FALSE if the file has no path. */
gboolean app_window_check_local(AppWindow *self, GFile *file);

/* Shows plain text for a moment. */
void app_window_tell(AppWindow *self, const char *text);

G_END_DECLS
