/* The left sidebar: the function's steps, grouped by pass, with a filter. */
#pragma once

#include "app/pane.h"

G_BEGIN_DECLS

#define APP_TYPE_STEP_LIST (app_step_list_get_type())
G_DECLARE_FINAL_TYPE(AppStepList, app_step_list, APP, STEP_LIST, AppPane)

void app_step_list_focus_filter(AppStepList *self);

G_END_DECLS
