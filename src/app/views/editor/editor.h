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

/* Begins to read the source's text even while out of sight. */
void app_editor_load(AppEditor *self);

/* NULL unless it holds the source's text, with no edit still to be recorded. */
char *app_editor_dup_recorded_text(AppEditor *self);

/* Makes this lesson the text, as one edit that can be undone. It differs only in comments, so it is
 * recorded again only if it `moves_code` to other lines. */
gboolean app_editor_change_comments(AppEditor *self, const char *text, gboolean moves_code,
                                    GError **error);

/* Whether it holds the source's text. */
gboolean app_editor_has_text(AppEditor *self);
