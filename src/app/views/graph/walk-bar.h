/* The bar under the graph where the user types arguments, and moves through the walk. */
#pragma once

#include "app/model/walker.h"

#include <adwaita.h>

#define APP_TYPE_WALK_BAR (app_walk_bar_get_type())
G_DECLARE_FINAL_TYPE(AppWalkBar, app_walk_bar, APP, WALK_BAR, AdwBin)

/* Adds the actions that start, stop and move the walk. */
void app_walk_bar_set_walker(AppWalkBar *self, AppWalker *walker, GActionMap *actions);
