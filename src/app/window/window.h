/* The main window: one workspace, the panes that show it, and its commands. */
#pragma once

#include "app/model/workspace.h"

#include <adwaita.h>

#define APP_TYPE_WINDOW (app_window_get_type())
G_DECLARE_FINAL_TYPE(AppWindow, app_window, APP, WINDOW, AdwApplicationWindow)

AppWindow *app_window_new(GtkApplication *application, AppWorkspace *workspace);
