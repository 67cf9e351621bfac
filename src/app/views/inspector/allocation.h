/* The inspector on machine IR: register pressure, live intervals, and the frame's slots. */
#pragma once

#include "app/widgets/pane.h"

#define APP_TYPE_ALLOCATION (app_allocation_get_type())
G_DECLARE_FINAL_TYPE(AppAllocation, app_allocation, APP, ALLOCATION, AppPane)
