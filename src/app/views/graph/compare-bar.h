/* The heading of the Compare view, where the user chooses what the first panel shows. */
#pragma once

#include "app/model/compare/comparison.h"
#include "app/widgets/pane.h"

#define APP_TYPE_COMPARE_BAR (app_compare_bar_get_type())
G_DECLARE_FINAL_TYPE(AppCompareBar, app_compare_bar, APP, COMPARE_BAR, AppPane)

void app_compare_bar_set_comparison(AppCompareBar *self, AppComparison *comparison);

/* Compares with the state after this step. */
void app_compare_bar_choose(AppCompareBar *self, guint position);
