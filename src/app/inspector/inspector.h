/* The right sidebar: everything that is known about the step. */
#pragma once

#include "app/pane.h"

G_BEGIN_DECLS

#define APP_TYPE_INSPECTOR (app_inspector_get_type())
G_DECLARE_FINAL_TYPE(AppInspector, app_inspector, APP, INSPECTOR, AppPane)

/* Leaves only the reason, for a presentation. */
void app_inspector_set_brief(AppInspector *self, gboolean brief);

G_END_DECLS
