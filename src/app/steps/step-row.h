/* One row of the step list: a pass's heading, a step, or the input. */
#pragma once

#include "app/steps/step-model.h"

G_BEGIN_DECLS

#define APP_TYPE_STEP_ROW (app_step_row_get_type())
G_DECLARE_FINAL_TYPE(AppStepRow, app_step_row, APP, STEP_ROW, GtkBox)

void app_step_row_show(AppStepRow *self, AppSession *session, AppStepModel *model,
                       const AppStepItem *item);

G_END_DECLS
