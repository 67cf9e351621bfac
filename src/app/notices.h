/* The bars above the picture: an error, a pass's fault, and the trace's notes. */
#pragma once

#include "app/pane.h"

G_BEGIN_DECLS

#define APP_TYPE_NOTICES (app_notices_get_type())
G_DECLARE_FINAL_TYPE(AppNotices, app_notices, APP, NOTICES, AppPane)

G_END_DECLS
