/* A part of the window that shows the workspace. Its "workspace" property is there for bindings in
 * .ui files. */
#pragma once

#include "app/model/workspace.h"

#include <adwaita.h>

#define APP_UI(name) "/org/phistep/Phistep/" name ".ui"

#define APP_TYPE_PANE (app_pane_get_type())
#define APP_PANE(object) G_TYPE_CHECK_INSTANCE_CAST(object, APP_TYPE_PANE, AppPane)
#define APP_PANE_CLASS(class) G_TYPE_CHECK_CLASS_CAST(class, APP_TYPE_PANE, AppPaneClass)

typedef struct {
    AdwBin parent_instance;

    AppWorkspace *workspace; /* NULL until it is attached */
    AppCursor *cursor;
} AppPane;

typedef struct {
    AdwBinClass parent_class;

    /* Called once, to app_follow() what the pane shows. */
    void (*attach)(AppPane *pane, AppWorkspace *workspace, AppCursor *cursor);
} AppPaneClass;

GType app_pane_get_type(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AppPane, g_object_unref)

/* Gives the workspace to every pane in or below `widget`, parents first. */
void app_pane_attach_all(GtkWidget *widget, AppWorkspace *workspace);
