/* The file dialogs, all here because later GTK releases replace their classes. */
#pragma once

#include "app/window.h"

G_BEGIN_DECLS

/* For a dialog whose answer may close the window: GTK 4.8 would use the parent after its end. */
void app_dialog_leave_parent(GtkWindow *dialog);

void app_dialog_open(AppWindow *window);

typedef void (*AppSaveTo)(AppWindow *window, const char *path);

/* Calls `save` unless the user cancels. `folder` may be NULL. */
void app_dialog_save(AppWindow *window, const char *title, const char *folder, const char *name,
                     AppSaveTo save);

void app_dialog_export(AppWindow *window);

G_END_DECLS
