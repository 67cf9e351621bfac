#include "app/views/graph/compare-bar.h"

struct _AppCompareBar {
    AppPane parent_instance;

    GtkDropDown *baseline;
    GtkSpinButton *number;
    GtkDropDown *llvm;
    GtkEditable *pipeline;
    GtkButton *file;
    GtkWidget *arrows;
    GtkLabel *heading;

    AppComparison *comparison;
};

G_DEFINE_FINAL_TYPE(AppCompareBar, app_compare_bar, APP_TYPE_PANE)

/* A screen reader cannot see the panels' titles, so it gets them with the heading. */
static void show_heading(AppCompareBar *self)
{
    const char *text = self->comparison->heading ?: "";
    const Rival *rival = &self->comparison->rival;
    g_autofree char *spoken = g_strjoin(". ", text, rival->title, rival->own_title, NULL);
    const AppAlignment *alignment = self->comparison->alignment;

    gtk_label_set_text(self->heading, text);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->heading), text);
    gtk_widget_set_visible(self->arrows,
                           alignment && alignment->partings && alignment->partings->len > 0);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->heading), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   spoken, -1);
}

/* Not while recording, when the range would cut the number down. */
static void update_range(AppCompareBar *self)
{
    AppCursor *cursor = APP_PANE(self)->cursor;

    if (cursor->complete)
        gtk_spin_button_set_range(self->number, 0, cursor->n_steps);
}

/* Offers every version but the recording's. */
static void list_versions(AppCompareBar *self)
{
    g_autoptr(GArray) versions = phistep_list_llvm_versions();
    g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);

    for (guint i = 0; i < versions->len; i++) {
        guint major = g_array_index(versions, guint, i);
        if (major != APP_PANE(self)->workspace->llvm_version)
            gtk_string_list_take(names, g_strdup_printf("%u", major));
    }
    gtk_drop_down_set_model(self->llvm, G_LIST_MODEL(names));
}

static void on_llvm_chosen(AppCompareBar *self)
{
    GtkStringObject *name = gtk_drop_down_get_selected_item(self->llvm);
    guint major = name ? g_ascii_strtoull(gtk_string_object_get_string(name), NULL, 10) : 0;

    if (self->comparison && major != self->comparison->other_llvm)
        g_object_set(self->comparison, "other-llvm", major, NULL);
}

static void on_pipeline_typed(AppCompareBar *self)
{
    g_object_set(self->comparison, "other-pipeline", gtk_editable_get_text(self->pipeline), NULL);
    gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-view", NULL);
}

static void show_path(AppCompareBar *self)
{
    const char *path = self->comparison->other_path;
    g_autofree char *name = path ? g_filename_display_basename(path) : NULL;

    if (name)
        gtk_button_set_label(self->file, name);
}

static void on_baseline_chosen(AppCompareBar *self)
{
    AppCursor *cursor = APP_PANE(self)->cursor;
    AppBaseline baseline = gtk_drop_down_get_selected(self->baseline);

    gtk_widget_set_visible(GTK_WIDGET(self->number), baseline == APP_BASELINE_NUMBER);
    gtk_widget_set_visible(GTK_WIDGET(self->llvm),
                           baseline == APP_BASELINE_OTHER_LLVM && self->comparison->other_llvm);
    gtk_widget_set_visible(GTK_WIDGET(self->pipeline), baseline == APP_BASELINE_OTHER_PIPELINE);
    gtk_widget_set_visible(GTK_WIDGET(self->file), baseline == APP_BASELINE_OTHER_FILE);
    if (baseline == APP_BASELINE_NUMBER) {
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
    app_follow(comparison, "other-path", show_path, self);
    on_llvm_chosen(self);
}

static void app_compare_bar_attach(AppPane *pane, AppWorkspace *workspace, AppCursor *cursor)
{
    app_follow(cursor, "complete", update_range, pane);
    app_follow(workspace, "llvm-version", list_versions, pane);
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
    gtk_widget_class_bind_template_child(widget_class, AppCompareBar, llvm);
    gtk_widget_class_bind_template_child(widget_class, AppCompareBar, pipeline);
    gtk_widget_class_bind_template_child(widget_class, AppCompareBar, file);
    gtk_widget_class_bind_template_child(widget_class, AppCompareBar, arrows);
    gtk_widget_class_bind_template_callback(widget_class, on_llvm_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_pipeline_typed);
    gtk_widget_class_bind_template_callback(widget_class, on_baseline_chosen);
}

static void app_compare_bar_init(AppCompareBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
