#include "app/views/graph/walk-bar.h"

#include "app/model/properties.h"
#include "app/widgets/pane.h"

#include <glib/gi18n.h>

struct _AppWalkBar {
    AdwBin parent_instance;

    GtkEditable *entry;
    GtkAdjustment *moments;
    GtkLabel *position;
    GtkLabel *caption;

    AppWalker *walker;
};

G_DEFINE_FINAL_TYPE(AppWalkBar, app_walk_bar, ADW_TYPE_BIN)

static void leave_entry(AppWalkBar *self)
{
    gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-view", NULL);
}

static void on_entered(AppWalkBar *self)
{
    g_object_set(self->walker, "arguments", gtk_editable_get_text(self->entry), NULL);
    leave_entry(self);
}

static void on_dragged(AppWalkBar *self)
{
    app_walker_seek(self->walker, (guint)gtk_adjustment_get_value(self->moments));
}

static void show_moment(AppWalkBar *self)
{
    const AppWalker *walker = self->walker;
    g_autofree char *text =
        g_strdup_printf(_("%d of %u"), (int)walker->moment, walker->last_moment);

    g_signal_handlers_block_by_func(self->moments, on_dragged, self);
    gtk_adjustment_configure(self->moments, walker->moment, 0, walker->last_moment, 1, 10, 0);
    g_signal_handlers_unblock_by_func(self->moments, on_dragged, self);
    gtk_label_set_text(self->position, walker->last_moment ? text : "");
    gtk_label_set_text(self->caption, walker->caption);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->caption), walker->caption);
}

static void on_run(GSimpleAction *action, GVariant *parameter, gpointer bar)
{
    AppWalkBar *self = bar;

    if (!self->walker->active)
        g_object_set(self->walker, "active", TRUE, NULL);
    gtk_widget_grab_focus(GTK_WIDGET(self->entry));
}

static void on_stop(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    leave_entry(self);
    g_object_set(APP_WALK_BAR(self)->walker, "active", FALSE, NULL);
}

/* A new walk stands at its end, so the next moment from there is the entry. */
static void on_move(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    AppWalker *walker = APP_WALK_BAR(self)->walker;
    const char *name = g_action_get_name(G_ACTION(action));

    if (g_str_has_prefix(name, "next"))
        app_walker_seek(walker, (walker->moment + 1) % (walker->last_moment + 1));
    else if (g_str_has_prefix(name, "previous"))
        app_walker_seek(walker, MAX(walker->moment, 1) - 1);
    else
        app_walker_seek(walker, g_str_has_prefix(name, "last") ? WALK_LAST_MOMENT : 0);
}

void app_walk_bar_set_walker(AppWalkBar *self, AppWalker *walker, GActionMap *actions)
{
    static const GActionEntry entries[] = {
        {"run", on_run},           {"stop-running", on_stop},
        {"next-moment", on_move},  {"previous-moment", on_move},
        {"first-moment", on_move}, {"last-moment", on_move},
    };

    self->walker = walker;
    g_action_map_add_action_entries(actions, entries, G_N_ELEMENTS(entries), self);
    g_object_bind_property(walker, "active", self, "visible", G_BINDING_SYNC_CREATE);
    g_object_bind_property(walker, "arguments", self->entry, "text", G_BINDING_SYNC_CREATE);
    g_signal_connect_object(walker, "changed", G_CALLBACK(show_moment), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(walker, "moved", G_CALLBACK(show_moment), self, G_CONNECT_SWAPPED);
    app_follow(walker, "caption", show_moment, self);
}

static void app_walk_bar_class_init(AppWalkBarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "win.focus-view", NULL);
    gtk_widget_class_set_template_from_resource(widget_class, APP_UI("walk-bar"));
    gtk_widget_class_bind_template_child(widget_class, AppWalkBar, entry);
    gtk_widget_class_bind_template_child(widget_class, AppWalkBar, moments);
    gtk_widget_class_bind_template_child(widget_class, AppWalkBar, position);
    gtk_widget_class_bind_template_child(widget_class, AppWalkBar, caption);
    gtk_widget_class_bind_template_callback(widget_class, on_entered);
    gtk_widget_class_bind_template_callback(widget_class, on_dragged);
}

static void app_walk_bar_init(AppWalkBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
