/* Figures of what the window shows, drawn on another thread for a file or the clipboard. */
#pragma once

#include "app/window.h"
#include "scene/export/export.h"

G_BEGIN_DECLS

/* `steps` is "shown", "pass", "all", or else the present state alone. */
ExportRequest app_figure_describe(AppWindow *window, const char *steps);

/* "countdown-12.svg". */
char *app_figure_suggest_name(AppSession *session, const char *extension);

/* These tell the user in the window how it went. */
void app_figure_save(AppWindow *window, const ExportRequest *request, GFile *file);
void app_figure_copy(AppWindow *window, const ExportRequest *request);

G_END_DECLS
