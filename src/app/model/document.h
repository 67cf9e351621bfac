/* The file that is open, and how its text stands to what is on disk.
 *
 * Signals: "loaded"    the text is another one, and any edits are gone
 *          "outdated"  another program wrote the file, and no edit would be lost by reading it */
#pragma once

#include "app/model/properties.h"
#include "app/model/source.h"

#define APP_TYPE_DOCUMENT (app_document_get_type())
G_DECLARE_FINAL_TYPE(AppDocument, app_document, APP, DOCUMENT, GObject)

struct _AppDocument {
    GObject parent_instance;

    /* Properties */
    AppSource *source; /* NULL until one is loaded */
    char *title;       /* the file's name, with a dot after it while modified; or NULL */
    gboolean modified; /* also notified at each further edit */
    gboolean conflict; /* the file changed on disk while there were unsaved edits */

    /* Private */
    GFileMonitor *monitor;
    guint settle_timer;
    gboolean saved_here; /* so the monitor may be reporting our own write */
};

/* Does nothing if it is the source already. */
void app_document_load(AppDocument *self, AppSource *source);

/* These take the text that the editor holds, before and after it is written to `path`. */
void app_document_take_edits(AppDocument *self, GBytes *text);
void app_document_take_saved(AppDocument *self, const char *path);

void app_document_set_modified(AppDocument *self, gboolean modified);
