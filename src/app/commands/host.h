/* What a command needs of the window: a parent for its dialogs, and the workspace. */
#pragma once

#include "app/model/workspace.h"

#include <adwaita.h>

typedef struct {
    GtkWindow *window;
    AppWorkspace *workspace;
} AppHost;

/* Shows an error and returns FALSE if the file has no path. */
gboolean app_host_check_local(const AppHost *host, GFile *file);

/* Work that the user asked for, such as writing a file. Each function gets the task's data. */
typedef struct {
    gboolean (*work)(gpointer data, GError **error);  /* on another thread */
    void (*done)(const AppHost *host, gpointer data); /* if it went well and the window is open */
    GDestroyNotify free;
} AppTaskKind;

/* Takes `data`, and shows a failure as the workspace's error. The application and the window
 * object live until it is done, even if the window is closed. */
void app_host_start_task(const AppHost *host, const AppTaskKind *kind, gpointer data);
