/* One row of the step list: a pass's heading, a step, or the input. */
#pragma once

#include "app/model/workspace.h"
#include "app/views/steps/step-model.h"

#define APP_TYPE_STEP_ROW (app_step_row_get_type())
G_DECLARE_FINAL_TYPE(AppStepRow, app_step_row, APP, STEP_ROW, GtkBox)

void app_step_row_show(AppStepRow *self, AppWorkspace *workspace, AppStepModel *model,
                       AppStepItem *item);
