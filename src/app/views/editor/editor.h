/* The document as text. A moment after each edit, the workspace records what it then holds. */
#pragma once

#include "app/widgets/pane.h"

#define APP_TYPE_EDITOR (app_editor_get_type())
G_DECLARE_FINAL_TYPE(AppEditor, app_editor, APP, EDITOR, AppPane)

/* Puts the caret at the error if there is one. */
void app_editor_focus(AppEditor *self);
void app_editor_find(AppEditor *self);

/* The text as its file stores it. */
GBytes *app_editor_dup_bytes(AppEditor *self, GError **error);
void app_editor_mark_saved(AppEditor *self);

/* Whether it holds the source's text. */
gboolean app_editor_has_text(AppEditor *self);
