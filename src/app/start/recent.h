/* The files that were opened last, each with its pipeline. The desktop's privacy setting applies.
 */
#pragma once

#include "app/window.h"

G_BEGIN_DECLS

/* The parameter of the action "win.open-uri": a URI, and a pipeline or "" for the file's own. */
#define APP_FILE_TO_OPEN "(ss)"

/* An array of those, latest first. */
GVariant *app_recent_list(void);

/* Puts the session's file first, unless it has none or is an installed lesson. */
void app_recent_add(AppSession *session);
void app_recent_clear(AppWindow *window);

/* The file's name, and its folder with ~ for the home folder. */
char *app_recent_dup_name(const char *uri);
char *app_recent_dup_folder(const char *uri);

G_END_DECLS
