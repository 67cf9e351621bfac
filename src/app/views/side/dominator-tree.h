/* The dominator tree at the cursor's step, a line for each block with its dominance frontier.
 * Its selected line is the block of the cursor's selection. */
#pragma once

#include "app/widgets/pane.h"

#define APP_TYPE_DOMINATOR_TREE (app_dominator_tree_get_type())
G_DECLARE_FINAL_TYPE(AppDominatorTree, app_dominator_tree, APP, DOMINATOR_TREE, AppPane)
