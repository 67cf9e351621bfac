/* A bar with a stretch for each pass, a tick for each step and a handle to drag. */
#pragma once

#include "app/widgets/pane.h"

#define APP_TYPE_TIMELINE (app_timeline_get_type())
G_DECLARE_FINAL_TYPE(AppTimeline, app_timeline, APP, TIMELINE, AppPane)
