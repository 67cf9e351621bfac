/* The inspector's section on what happened to the selected value, or else to the step's subject. */
#pragma once

#include "app/widgets/pane.h"

#define APP_TYPE_HISTORY (app_history_get_type())
G_DECLARE_FINAL_TYPE(AppHistory, app_history, APP, HISTORY, AppPane)
