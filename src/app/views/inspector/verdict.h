/* The inspector's section on whether the step keeps the function's meaning. */
#pragma once

#include "app/widgets/pane.h"

#define APP_TYPE_VERDICT_PANE (app_verdict_pane_get_type())
G_DECLARE_FINAL_TYPE(AppVerdictPane, app_verdict_pane, APP, VERDICT_PANE, AppPane)
