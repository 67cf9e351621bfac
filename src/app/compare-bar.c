#include "app/compare-bar.h"

#include <glib/gi18n.h>

/* The items of the drop-down, in order. */
typedef enum { SINCE_REWRITE, SINCE_PASS, SINCE_INPUT, SINCE_NUMBER } Since;

struct _AppCompareBar {
    AppPane parent_instance;

    GtkDropDown *since;
    GtkSpinButton *number;
    GtkLabel *after;
};

G_DEFINE_FINAL_TYPE(AppCompareBar, app_compare_bar, APP_TYPE_PANE)

guint app_compare_bar_get_from(AppCompareBar *self)
{
    AppSession *session = app_pane_get_session(self);
    guint position = app_session_get_position(session);
    Since since = gtk_drop_down_get_selected(self->since);

    if (position == 0 || since == SINCE_INPUT)
        return 0;
    if (since == SINCE_PASS)
        return app_session_get_pass(session, position)->first - 1;
    if (since == SINCE_NUMBER)
        return MIN((guint)gtk_spin_button_get_value_as_int(self->number), position);
    return position - 1;
}

static void app_compare_bar_update(AppPane *pane, AppSession *session, AppChanges changes)
{
    AppCompareBar *self = APP_COMPARE_BAR(pane);
    guint position = app_session_get_position(session);
    g_autofree char *after = g_strdup_printf(_("against rewrite %u"), position);

    gtk_label_set_text(self->after, position ? after : _("against the input"));
    /* Before cannot be later than After, and its heading must say what it shows. */
    gtk_spin_button_set_range(self->number, 0, position);
}

static void on_number_changed(AppCompareBar *self)
{
    g_signal_emit_by_name(self, "chosen");
}

static void on_since_changed(AppCompareBar *self)
{
    gboolean by_number = gtk_drop_down_get_selected(self->since) == SINCE_NUMBER;

    gtk_widget_set_visible(GTK_WIDGET(self->number), by_number);
    if (by_number)
        gtk_spin_button_set_value(self->number,
                                  app_session_get_position(app_pane_get_session(self)));
    g_signal_emit_by_name(self, "chosen");
}

static void app_compare_bar_class_init(AppCompareBarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    APP_PANE_CLASS(class)->update = app_compare_bar_update;
    g_signal_new("chosen", APP_TYPE_COMPARE_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    gtk_widget_class_set_template_from_resource(widget_class, APP_UI("compare-bar"));
    gtk_widget_class_bind_template_child(widget_class, AppCompareBar, since);
    gtk_widget_class_bind_template_child(widget_class, AppCompareBar, number);
    gtk_widget_class_bind_template_child(widget_class, AppCompareBar, after);
    gtk_widget_class_bind_template_callback(widget_class, on_number_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_since_changed);
}

static void app_compare_bar_init(AppCompareBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
