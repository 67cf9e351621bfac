/* The bars above the picture: an error, a conflict, a pass's fault, and the recording's caveats.
 * While its "editing" property is set, it leaves errors in the text to the editor. */
#pragma once

#include "app/widgets/pane.h"

#define APP_TYPE_NOTICES (app_notices_get_type())
G_DECLARE_FINAL_TYPE(AppNotices, app_notices, APP, NOTICES, AppPane)
