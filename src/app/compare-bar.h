/* The heading of the Compare view, where the user chooses what the first panel shows.
 * Emits "chosen" when the choice changes. */
#pragma once

#include "app/pane.h"

G_BEGIN_DECLS

#define APP_TYPE_COMPARE_BAR (app_compare_bar_get_type())
G_DECLARE_FINAL_TYPE(AppCompareBar, app_compare_bar, APP, COMPARE_BAR, AppPane)

/* The earlier step, for the session's present step. Never later than that. */
guint app_compare_bar_get_from(AppCompareBar *self);

G_END_DECLS
