/* The rows of the step list: the input, then each pass with its steps below it while it is open.
 * A row is made when GTK asks for it, so the model's size and cost go by passes, not by steps.
 * Its selection is the cursor's step. */
#pragma once

#include "app/model/cursor.h"

#include <gtk/gtk.h>

#define APP_TYPE_STEP_ITEM (app_step_item_get_type())
G_DECLARE_FINAL_TYPE(AppStepItem, app_step_item, APP, STEP_ITEM, GObject)

struct _AppStepItem {
    GObject parent_instance;

    gboolean is_pass;
    guint index; /* into the cursor's passes, or the step's position */
};

#define APP_TYPE_STEP_MODEL (app_step_model_get_type())
G_DECLARE_FINAL_TYPE(AppStepModel, app_step_model, APP, STEP_MODEL, GObject)

AppStepModel *app_step_model_new(AppCursor *cursor);

/* Lists only these positions (guint, ascending), or all for NULL. With `extends`, the previous
 * matches are the start of these. */
void app_step_model_set_matches(AppStepModel *self, GArray *matches, gboolean extends);

gboolean app_step_model_is_open(AppStepModel *self, guint pass);
void app_step_model_toggle(AppStepModel *self, guint pass);

/* How many of a pass's steps are listed when it is open. */
guint app_step_model_count_listed(AppStepModel *self, guint pass);

/* How many listed steps come before this position. */
guint app_step_model_count_before(AppStepModel *self, guint position);

/* The row of the cursor's step, or GTK_INVALID_LIST_POSITION if it is not listed. */
guint app_step_model_get_current_row(AppStepModel *self);
