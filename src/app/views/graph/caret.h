/* The selection in the graph. The cursor has the selected value; the caret is the row or operand
 * where it was chosen, which may be its definition or a use. */
#pragma once

#include "app/views/graph/presenter.h"

#define APP_TYPE_CARET (app_caret_get_type())
G_DECLARE_FINAL_TYPE(AppCaret, app_caret, APP, CARET, GObject)

/* Takes the canvas's clicks, and adds the actions that move it and fold loops. */
AppCaret *app_caret_new(AppPresenter *presenter, AppCanvas *canvas, AppCursor *cursor,
                        GActionMap *actions);

/* Selects `value`, or for 0 what stands there, and brings it into view, out of a fold if need be.
 */
void app_caret_go_to(AppCaret *self, SceneLocation location, PhistepId value);
