#include "app/pane.h"

typedef struct {
    AppSession *session;
} AppPanePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(AppPane, app_pane, ADW_TYPE_BIN)

AppSession *app_pane_get_session(gpointer pane)
{
    AppPanePrivate *priv = app_pane_get_instance_private(APP_PANE(pane));

    return priv->session;
}

static void on_session_changed(AppPane *self, AppChanges changes, AppSession *session)
{
    APP_PANE_GET_CLASS(self)->update(self, session, changes);
}

void app_pane_attach_all(GtkWidget *widget, AppSession *session)
{
    if (APP_IS_PANE(widget)) {
        AppPanePrivate *priv = app_pane_get_instance_private(APP_PANE(widget));
        priv->session = g_object_ref(session);
        g_signal_connect_object(session, "changed", G_CALLBACK(on_session_changed), widget,
                                G_CONNECT_SWAPPED);
        on_session_changed(APP_PANE(widget), ~(AppChanges)0, session);
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        app_pane_attach_all(child, session);
}

static void app_pane_finalize(GObject *object)
{
    AppPanePrivate *priv = app_pane_get_instance_private(APP_PANE(object));

    g_clear_object(&priv->session);
    G_OBJECT_CLASS(app_pane_parent_class)->finalize(object);
}

static void app_pane_class_init(AppPaneClass *class)
{
    G_OBJECT_CLASS(class)->finalize = app_pane_finalize;
}

static void app_pane_init(AppPane *self)
{
}
