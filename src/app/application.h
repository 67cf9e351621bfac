/* The application: its one window, its style, and the About and shortcuts windows. */
#pragma once

#include "app/model/workspace.h"

#include <adwaita.h>

#define APP_TYPE_APPLICATION (app_application_get_type())
G_DECLARE_FINAL_TYPE(AppApplication, app_application, APP, APPLICATION, AdwApplication)

AppApplication *app_application_new(AppWorkspace *workspace);
