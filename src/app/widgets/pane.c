#include "app/widgets/pane.h"

G_DEFINE_ABSTRACT_TYPE(AppPane, app_pane, ADW_TYPE_BIN)

void app_pane_attach_all(GtkWidget *widget, AppWorkspace *workspace)
{
    if (G_TYPE_CHECK_INSTANCE_TYPE(widget, APP_TYPE_PANE)) {
        AppPane *self = APP_PANE(widget);
        self->workspace = g_object_ref(workspace);
        self->cursor = workspace->cursor;
        g_object_notify(G_OBJECT(self), "workspace");
        APP_PANE_CLASS(G_OBJECT_GET_CLASS(self))->attach(self, workspace, self->cursor);
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        app_pane_attach_all(child, workspace);
}

static void app_pane_finalize(GObject *object)
{
    g_clear_object(&APP_PANE(object)->workspace);
    G_OBJECT_CLASS(app_pane_parent_class)->finalize(object);
}

static void app_pane_class_init(AppPaneClass *class)
{
    G_OBJECT_CLASS(class)->finalize = app_pane_finalize;
    app_install_properties(
        class,
        (AppProperty[]){{"workspace", APP_TYPE_WORKSPACE, offsetof(AppPane, workspace)}, {0}});
}

static void app_pane_init(AppPane *self)
{
}
