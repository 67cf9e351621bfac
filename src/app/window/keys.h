/* The window's keys. ui/shortcuts.ui and docs/window.md list them for the user. */
#pragma once

#include <gtk/gtk.h>

void app_keys_set_accelerators(GtkApplication *application);

/* A controller for a GtkApplicationWindow, with the keys that need no modifier. */
GtkEventController *app_keys_new_controller(void);
