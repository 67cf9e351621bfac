#include "app/views/graph/compare-bar.h"

struct _AppCompareBar {
    AppPane parent_instance;

    GtkDropDown *baseline;
    GtkSpinButton *number;
    GtkLabel *heading;

    AppComparison *comparison;
};

G_DEFINE_FINAL_TYPE(AppCompareBar, app_compare_bar, APP_TYPE_PANE)

/* A screen reader cannot see the panels' titles, so one stands in for an empty heading. */
static void show_heading(AppCompareBar *self)
{
    const char *text = self->comparison->heading ?: "";
    const char *title = self->comparison->rival.title;

    gtk_label_set_text(self->heading, text);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->heading), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   !*text && title ? title : text, -1);
}

/* Not while recording, when the range would cut the number down. */
static void update_range(AppCompareBar *self)
{
    AppCursor *cursor = APP_PANE(self)->cursor;

    if (cursor->complete)
        gtk_spin_button_set_range(self->number, 0, cursor->n_steps);
}

static void on_baseline_chosen(AppCompareBar *self)
{
    AppCursor *cursor = APP_PANE(self)->cursor;
    gboolean by_number = gtk_drop_down_get_selected(self->baseline) == APP_BASELINE_NUMBER;

    gtk_widget_set_visible(GTK_WIDGET(self->number), by_number);
    if (by_number) {
        gtk_spin_button_set_range(self->number, 0, cursor->n_steps);
        gtk_spin_button_set_value(self->number, cursor->position);
    }
}

void app_compare_bar_choose(AppCompareBar *self, guint position)
{
    gboolean is_step_before = position + 1 == APP_PANE(self)->cursor->position;

    gtk_drop_down_set_selected(self->baseline,
                               is_step_before ? APP_BASELINE_STEP_BEFORE : APP_BASELINE_NUMBER);
    gtk_spin_button_set_value(self->number, position);
}

void app_compare_bar_set_comparison(AppCompareBar *self, AppComparison *comparison)
{
    self->comparison = comparison;
    g_object_bind_property(comparison, "active", self, "visible", 0);
    g_object_bind_property(self->baseline, "selected", comparison, "baseline", 0);
    g_object_bind_property(self->number, "value", comparison, "number", 0);
    app_follow(comparison, "heading", show_heading, self);
}

static void app_compare_bar_attach(AppPane *pane, AppWorkspace *workspace, AppCursor *cursor)
{
    app_follow(cursor, "complete", update_range, pane);
}

static void app_compare_bar_class_init(AppCompareBarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    APP_PANE_CLASS(class)->attach = app_compare_bar_attach;
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "win.focus-view", NULL);
    gtk_widget_class_set_template_from_resource(widget_class, APP_UI("compare-bar"));
    gtk_widget_class_bind_template_child(widget_class, AppCompareBar, baseline);
    gtk_widget_class_bind_template_child(widget_class, AppCompareBar, number);
    gtk_widget_class_bind_template_child(widget_class, AppCompareBar, heading);
    gtk_widget_class_bind_template_callback(widget_class, on_baseline_chosen);
}

static void app_compare_bar_init(AppCompareBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
