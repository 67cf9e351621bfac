/* A button that names the function and opens a searchable list of all of them. */
#pragma once

#include "app/widgets/pane.h"

#define APP_TYPE_FUNCTION_CHOOSER (app_function_chooser_get_type())
G_DECLARE_FINAL_TYPE(AppFunctionChooser, app_function_chooser, APP, FUNCTION_CHOOSER, AppPane)

void app_function_chooser_popup(AppFunctionChooser *self);
