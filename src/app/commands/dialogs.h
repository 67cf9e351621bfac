/* The file dialogs, all here because later GTK releases replace their classes. */
#pragma once

#include "app/commands/host.h"
#include "scene/theme.h"

/* For a dialog whose answer may close the window: GTK 4.8 would use the parent after its end. */
void app_dialog_leave_parent(GtkWindow *dialog);

/* Each dialog calls this unless the user cancels. */
typedef void (*AppFileChosen)(gpointer data, const char *path);

void app_dialog_open(const AppHost *host, AppFileChosen chosen, gpointer data);

/* `folder` may be NULL. */
void app_dialog_save(const AppHost *host, const char *title, const char *folder, const char *name,
                     AppFileChosen chosen, gpointer data);

typedef enum {
    APP_EXPORT_CHANGE,
    APP_EXPORT_ALL,
    APP_EXPORT_PASS,
    APP_EXPORT_STATE,
    APP_EXPORT_NOTED,
    APP_EXPORT_FILTERED,
} AppExportRange;

typedef struct {
    guint format;
    SceneTheme theme;
    gboolean near;
    AppExportRange range;
    gboolean series;
    gboolean slides;
    gboolean has_notes;
    gboolean has_filter;
    gboolean has_walk; /* so even a function without steps makes a series */
} AppExportChoices;

/* Starts from the format, theme, `near` and `slides` of `choices`, and fills them all in before it
 * calls. */
void app_dialog_export(const AppHost *host, const char *stem, AppExportChoices *choices,
                       AppFileChosen chosen, gpointer data);
