/* The rows of the step list: the input, then each pass with its steps below it while it is open.
 * A row is made when GTK asks for it, so the model's size and cost go by passes, not by steps.
 * Bookkeeping is folded under the step before it. The selection is the cursor's step. */
#pragma once

#include "app/model/cursor.h"

#include <gtk/gtk.h>

#define APP_TYPE_STEP_ITEM (app_step_item_get_type())
G_DECLARE_FINAL_TYPE(AppStepItem, app_step_item, APP, STEP_ITEM, GObject)

struct _AppStepItem {
    GObject parent_instance;

    gboolean is_pass;
    guint index;                     /* into the cursor's passes, or the step's position */
    PhistepExplanation *explanation; /* of the step, once a row has needed it */
};

#define APP_TYPE_STEP_MODEL (app_step_model_get_type())
G_DECLARE_FINAL_TYPE(AppStepModel, app_step_model, APP, STEP_MODEL, GObject)

AppStepModel *app_step_model_new(AppCursor *cursor);

/* Lists no steps. Those that are added next are the matches of a filter, or else all the steps that
 * are not folded. */
void app_step_model_clear(AppStepModel *self, gboolean is_filtered);

/* Adds positions (guint, ascending) that were chosen among the steps up to `last`. */
void app_step_model_add(AppStepModel *self, const GArray *positions, guint last);

/* The positions that were added. */
const GArray *app_step_model_get_added(AppStepModel *self);

/* How many steps of bookkeeping go under this step, and whether those are listed. */
guint app_step_model_count_folded(AppStepModel *self, guint position);
gboolean app_step_model_is_unfolded(AppStepModel *self, guint position);
void app_step_model_toggle_fold(AppStepModel *self, guint position);

/* Whether it is one of the steps that go under another. */
gboolean app_step_model_is_under_another(AppStepModel *self, guint position);

gboolean app_step_model_is_open(AppStepModel *self, guint pass);
void app_step_model_toggle(AppStepModel *self, guint pass);

/* How many steps a pass has, or how many of them match. */
guint app_step_model_count_steps(AppStepModel *self, guint pass);

/* How many listed steps come before this position. */
guint app_step_model_count_before(AppStepModel *self, guint position);

/* The row of the cursor's step, or GTK_INVALID_LIST_POSITION if it is not listed. */
guint app_step_model_get_current_row(AppStepModel *self);
