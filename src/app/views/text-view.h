/* The Text view: the function as LLVM prints it, with the step's rows marked. */
#pragma once

#include "app/widgets/pane.h"

#define APP_TYPE_TEXT_VIEW (app_text_view_get_type())
G_DECLARE_FINAL_TYPE(AppTextView, app_text_view, APP, TEXT_VIEW, AppPane)

void app_text_view_focus(AppTextView *self);
