/* What passes declined to do in the function. Choosing an entry goes to its step, its row
 * and its source line. */
#pragma once

#include "app/widgets/pane.h"

#define APP_TYPE_DECLINED_LIST (app_declined_list_get_type())
G_DECLARE_FINAL_TYPE(AppDeclinedList, app_declined_list, APP, DECLINED_LIST, AppPane)
