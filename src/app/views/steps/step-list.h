/* The left sidebar: the function's steps, grouped by pass, with a filter. */
#pragma once

#include "app/widgets/pane.h"

#define APP_TYPE_STEP_LIST (app_step_list_get_type())
G_DECLARE_FINAL_TYPE(AppStepList, app_step_list, APP, STEP_LIST, AppPane)

void app_step_list_focus_filter(AppStepList *self);

/* Its words; NULL if it is empty. */
const char *app_step_list_get_filter(AppStepList *self);

/* Goes to the next (1) or previous (-1) step that the filter lists. FALSE if it is empty. */
gboolean app_step_list_go_to_match(AppStepList *self, int direction);
