/* The files that were opened last, each with its pipeline. The desktop's privacy setting applies.
 */
#pragma once

#include "app/model/recording.h"

/* The parameter of the action "win.open-uri": a URI, and a pipeline or "" for the file's own. */
#define APP_FILE_TO_OPEN "(ss)"

/* An array of those, latest first. */
GVariant *app_recent_list(void);

/* Puts the recording's file first, unless it has none or is an installed lesson. */
void app_recent_add(AppRecording *recording);
void app_recent_clear(void);

/* The file's name, and its folder with ~ for the home folder. */
char *app_recent_dup_name(const char *uri);
char *app_recent_dup_folder(const char *uri);
