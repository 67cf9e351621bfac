/* What the cursor's step is compared with: an earlier or a later step, or a second Recording.
 * Emits "changed" when that is something else although the cursor has not moved. */
#pragma once

#include "app/model/cursor.h"
#include "scene/export/export.h"

#define APP_TYPE_COMPARISON (app_comparison_get_type())
G_DECLARE_FINAL_TYPE(AppComparison, app_comparison, APP, COMPARISON, GObject)

/* In the order of the drop-down in ui/compare-bar.ui. */
typedef enum {
    APP_BASELINE_STEP_BEFORE,
    APP_BASELINE_PASS_BEFORE,
    APP_BASELINE_INPUT,
    APP_BASELINE_NUMBER,
    APP_BASELINE_OTHER_SIDE_OF_FIX,
} AppBaseline;

struct _AppComparison {
    GObject parent_instance;

    /* Properties, of which the first three are writable */
    gboolean active;
    AppBaseline baseline;
    guint number;
    char *heading;

    Rival rival; /* stands beside the step in place of its earlier side, if it has a trace */

    /* Private */
    AppCursor *cursor;
    AppRecording *other; /* with the fix switched; NULL until that is asked for */
};

/* It is up to date for handlers that are connected to the cursor later. */
AppComparison *app_comparison_new(AppCursor *cursor);

/* What changed between this position and the cursor's is marked. */
guint app_comparison_get_from(AppComparison *self);
