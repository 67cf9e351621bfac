/* The inspector's last section: whether the function is in SSA form after the step. */
#pragma once

#include "app/widgets/pane.h"

#define APP_TYPE_CHECKS (app_checks_get_type())
G_DECLARE_FINAL_TYPE(AppChecks, app_checks, APP, CHECKS, AppPane)
