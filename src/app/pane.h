/* A part of the window that shows the session and follows its changes. */
#pragma once

#include "app/session.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define APP_UI(name) "/org/phistep/Phistep/" name ".ui"

#define APP_TYPE_PANE (app_pane_get_type())
G_DECLARE_DERIVABLE_TYPE(AppPane, app_pane, APP, PANE, AdwBin)

struct _AppPaneClass {
    AdwBinClass parent_class;

    void (*update)(AppPane *pane, AppSession *session, AppChanges changes);
};

/* Gives the session to every pane in or below `widget`, and updates each in full. */
void app_pane_attach_all(GtkWidget *widget, AppSession *session);

/* NULL until it is attached. */
AppSession *app_pane_get_session(gpointer pane);

G_END_DECLS
