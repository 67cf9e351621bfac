/* The layouts of one function that were used last. What is missing is made on another thread, and
 * after it those for the steps on either side, so that stepping does not wait. */
#pragma once

#include "scene/scene.h"

/* A step to be shown, with everything since `from` as its change. */
typedef struct {
    PhistepTrace *trace;
    PhistepId function;
    guint from;
    guint step;
    SceneOptions options;
    SceneSides only; /* for a layout of one side of the change; else 0 */
} AppPictureSpec;

typedef struct AppLayouts AppLayouts;

/* Calls `ready` when the layout that was asked for has been made. */
AppLayouts *app_layouts_new(void (*ready)(gpointer owner), gpointer owner);
void app_layouts_free(AppLayouts *self);

/* NULL if it is yet to be made. Layouts of another trace, function or options are dropped. */
ScenePlan *app_layouts_get(AppLayouts *self, const AppPictureSpec *spec);

/* Drops those that were made before the trace had all its steps; TRUE if there were any. */
gboolean app_layouts_drop_outgrown(AppLayouts *self);
void app_layouts_clear(AppLayouts *self);
