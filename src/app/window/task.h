/* Work that the user asked for, such as writing a file, done on another thread. The application
 * lives until it is done, even if its window is closed. */
#pragma once

#include "app/window.h"

G_BEGIN_DECLS

typedef struct {
    gboolean (*work)(gpointer data,
                     GError **error); /* on another thread; the window shows a failure */
    void (*done)(AppWindow *window, gpointer data); /* if it went well and the window is open */
    GDestroyNotify free;
} AppTaskKind;

/* Takes `data`. */
void app_task_start(AppWindow *window, const AppTaskKind *kind, gpointer data);

G_END_DECLS
