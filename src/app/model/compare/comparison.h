/* What the cursor's step is compared with: an earlier or a later step, or a second Recording.
 * Emits "changed" when that is something else although the cursor has not moved. */
#pragma once

#include "app/model/compare/alignment.h"
#include "scene/export/export.h"

#define APP_TYPE_COMPARISON (app_comparison_get_type())
G_DECLARE_FINAL_TYPE(AppComparison, app_comparison, APP, COMPARISON, GObject)

/* In the order of the drop-down in ui/compare-bar.ui. */
typedef enum {
    APP_BASELINE_STEP_BEFORE,
    APP_BASELINE_PASS_BEFORE,
    APP_BASELINE_INPUT,
    APP_BASELINE_NUMBER,
    APP_BASELINE_OTHER_SIDE_OF_FIX, /* from here on, another run */
    APP_BASELINE_OTHER_LLVM,
    APP_BASELINE_OTHER_PIPELINE,
    APP_BASELINE_OTHER_FILE,
    APP_BASELINE_BEFORE_EDIT,
} AppBaseline;

struct _AppComparison {
    GObject parent_instance;

    /* Properties, of which all but the last are writable */
    gboolean active;
    AppBaseline baseline;
    guint number;
    guint other_llvm; /* a major version; 0 if there is no other */
    char *other_pipeline;
    char *other_path;
    char *heading;

    Rival rival; /* stands beside the step in place of its earlier side, if it has a trace */

    /* Private */
    AppCursor *cursor;
    AppAlignment *alignment; /* with the other run; NULL until that is asked for */
    AppRecording *latest;    /* the cursor's */
    AppRecording *unedited;  /* of the text before the user's edits; or NULL */
    int difference;          /* the parting that was last gone to, or -1 */
    gboolean is_at_difference;
    int wanted_direction; /* in which to go once the partings are known; or 0 */
};

/* It is up to date for handlers that are connected to the cursor later. */
AppComparison *app_comparison_new(AppCursor *cursor);

/* What changed between this position and the cursor's is marked. */
guint app_comparison_get_from(AppComparison *self);

/* Takes the cursor to the next (1) or previous (-1) place where the two runs part for good. */
void app_comparison_go_to_difference(AppComparison *self, int direction);
