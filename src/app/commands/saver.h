/* The commands that save the edited text, and the question before anything would lose it. */
#pragma once

#include "app/commands/command.h"
#include "app/views/editor/editor.h"

typedef struct AppSaver AppSaver;

/* Adds the commands. */
AppSaver *app_saver_new(const AppHost *host);
void app_saver_free(AppSaver *self);

/* Where the latest text is, once there is an editor. */
void app_saver_set_editor(AppSaver *self, AppEditor *editor);

/* With unsaved edits, returns TRUE and asks about them. Unless the user cancels, the window's
 * action is then activated again, and this time gets FALSE. */
gboolean app_saver_ask_first(AppSaver *self, const char *action, GVariant *parameter);
