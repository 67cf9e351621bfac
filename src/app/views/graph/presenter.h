/* Puts the cursor's step on the canvas, beside what it is compared with, once it is laid out.
 *
 * Properties: "details", "mangled" and "near", the writable options of the picture;
 *             "busy"   the layout is taking long
 * Signals:    "shown"  the canvas has new scenes */
#pragma once

#include "app/model/walker.h"
#include "app/views/graph/layouts.h"
#include "app/widgets/canvas/canvas.h"

#define APP_TYPE_PRESENTER (app_presenter_get_type())
G_DECLARE_FINAL_TYPE(AppPresenter, app_presenter, APP, PRESENTER, GObject)

/* The options start as the settings have them. */
AppPresenter *app_presenter_new(AppCanvas *canvas, AppCursor *cursor, AppComparison *comparison,
                                AppWalker *walker);

/* What the panel's scene is of; it has no trace if there is none. */
const AppPictureSpec *app_presenter_get_shown(AppPresenter *self, AppPanelId panel);

/* The main scene; NULL if it is still that of another function or trace. */
Scene *app_presenter_get_scene(AppPresenter *self);

/* The picture of the cursor's step, for exporting. It borrows from the presenter. */
ExportRequest app_presenter_describe(AppPresenter *self);

/* A loop is named by its header. */
gboolean app_presenter_is_folded(AppPresenter *self, PhistepId loop);
void app_presenter_toggle_fold(AppPresenter *self, PhistepId loop);

/* Whether "near" is on, and has yet to spare this row. Sparing it lasts until the next step. */
gboolean app_presenter_may_hide(AppPresenter *self, PhistepId row);
void app_presenter_spare(AppPresenter *self, PhistepId row);
