/* The application: its one window, its style, and the About and shortcuts windows. */
#pragma once

#include "app/session.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define APP_TYPE_APPLICATION (app_application_get_type())
G_DECLARE_FINAL_TYPE(AppApplication, app_application, APP, APPLICATION, AdwApplication)

AppApplication *app_application_new(AppSession *session);

G_END_DECLS
