/* The right sidebar: everything that is known about the step. While its "brief" property is
 * set, only the reason. */
#pragma once

#include "app/widgets/pane.h"

#define APP_TYPE_INSPECTOR (app_inspector_get_type())
G_DECLARE_FINAL_TYPE(AppInspector, app_inspector, APP, INSPECTOR, AppPane)
