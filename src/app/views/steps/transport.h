/* The bottom bar: buttons, the timeline, the position, and progress while recording. */
#pragma once

#include "app/widgets/pane.h"

#define APP_TYPE_TRANSPORT (app_transport_get_type())
G_DECLARE_FINAL_TYPE(AppTransport, app_transport, APP, TRANSPORT, AppPane)
