/* The file dialogs, all here because later GTK releases replace their classes. */
#pragma once

#include "app/window.h"

G_BEGIN_DECLS

void app_dialog_open(AppWindow *window);
void app_dialog_export(AppWindow *window);

G_END_DECLS
