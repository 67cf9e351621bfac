#include "app/views/header/function-chooser.h"

#include "app/model/words.h"
#include "app/widgets/choices.h"

#define SHORTEST_NAME 9

struct _AppFunctionChooser {
    AppPane parent_instance;

    GtkMenuButton *button;
    GtkLabel *name;
    GtkEditable *search;
    GtkListView *list;
    GtkSingleSelection *selection;

    GArray *listed; /* the PhistepId of each row */
};

G_DEFINE_FINAL_TYPE(AppFunctionChooser, app_function_chooser, APP_TYPE_PANE)

/* Searches the name as it is shown and as it is in the IR. */
static gboolean is_match(PhistepTrace *trace, PhistepId function, const char *shown,
                         const char *query)
{
    return strcasestr(shown, query) ||
           strcasestr(phistep_trace_get_function_name(trace, function), query);
}

static void list_functions(AppFunctionChooser *self)
{
    AppCursor *cursor = APP_PANE(self)->cursor;
    PhistepTrace *trace = cursor->trace;
    g_autoptr(GArray) functions = phistep_trace_list_functions(trace);
    g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
    const char *query = gtk_editable_get_text(self->search);
    guint chosen = 0;

    gtk_single_selection_set_model(self->selection, NULL);
    g_array_set_size(self->listed, 0);
    for (guint i = 0; i < functions->len; i++) {
        PhistepId function = g_array_index(functions, PhistepId, i);
        g_autofree char *name = app_words_function(trace, function);
        if (!is_match(trace, function, name, query))
            continue;
        if (*query ? g_str_equal(name + (*name == '@' && *query != '@'), query)
                   : function == cursor->function)
            chosen = self->listed->len;
        g_array_append_val(self->listed, function);
        gtk_string_list_append(names, name);
    }
    gtk_single_selection_set_model(self->selection, G_LIST_MODEL(names));
    if (self->listed->len) {
        gtk_single_selection_set_selected(self->selection, chosen);
        gtk_widget_activate_action(GTK_WIDGET(self->list), "list.scroll-to-item", "u", chosen);
    }
}

static void on_show(AppFunctionChooser *self)
{
    gtk_editable_set_text(self->search, "");
    list_functions(self);
}

static void on_bind(AppFunctionChooser *self, GtkListItem *slot)
{
    const char *name = gtk_string_object_get_string(gtk_list_item_get_item(slot));
    PhistepId function = g_array_index(self->listed, PhistepId, gtk_list_item_get_position(slot));
    g_autofree char *count =
        app_words_rewrites(phistep_trace_count_steps(APP_PANE(self)->cursor->trace, function));

    app_choices_show(slot, name, count);
}

static void close_list(AppFunctionChooser *self)
{
    gtk_menu_button_popdown(self->button);
    gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-view", NULL);
}

static void on_activate(AppFunctionChooser *self, guint row)
{
    if (row >= self->listed->len)
        return;
    close_list(self);
    app_cursor_set_function(APP_PANE(self)->cursor, g_array_index(self->listed, PhistepId, row));
}

static void on_search_activate(AppFunctionChooser *self)
{
    on_activate(self, gtk_single_selection_get_selected(self->selection));
}

static gboolean on_search_key(AppFunctionChooser *self, guint key)
{
    return app_choices_move(self->list, key);
}

void app_function_chooser_popup(AppFunctionChooser *self)
{
    gtk_menu_button_popup(self->button);
}

static void drop_list(AppFunctionChooser *self)
{
    gtk_menu_button_popdown(self->button);
    gtk_single_selection_set_model(self->selection, NULL);
}

static void show_function(AppFunctionChooser *self)
{
    AppCursor *cursor = APP_PANE(self)->cursor;
    PhistepId function = cursor->function;

    gtk_widget_set_visible(GTK_WIDGET(self), function != 0);
    if (function) {
        g_autofree char *name = app_words_function(cursor->trace, function);
        gtk_label_set_text(self->name, name);
        gtk_label_set_width_chars(self->name, MIN(g_utf8_strlen(name, -1), SHORTEST_NAME));
    }
}

static void app_function_chooser_attach(AppPane *pane, AppWorkspace *workspace, AppCursor *cursor)
{
    app_follow(cursor, "recording", drop_list, pane);
    app_follow(cursor, "function", show_function, pane);
}

static void app_function_chooser_finalize(GObject *object)
{
    g_array_unref(APP_FUNCTION_CHOOSER(object)->listed);
    G_OBJECT_CLASS(app_function_chooser_parent_class)->finalize(object);
}

static void app_function_chooser_class_init(AppFunctionChooserClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = app_function_chooser_finalize;
    APP_PANE_CLASS(class)->attach = app_function_chooser_attach;
    gtk_widget_class_set_template_from_resource(widget_class, APP_UI("function-chooser"));
    gtk_widget_class_bind_template_child(widget_class, AppFunctionChooser, button);
    gtk_widget_class_bind_template_child(widget_class, AppFunctionChooser, name);
    gtk_widget_class_bind_template_child(widget_class, AppFunctionChooser, search);
    gtk_widget_class_bind_template_child(widget_class, AppFunctionChooser, list);
    gtk_widget_class_bind_template_child(widget_class, AppFunctionChooser, selection);
    gtk_widget_class_bind_template_callback(widget_class, list_functions);
    gtk_widget_class_bind_template_callback(widget_class, close_list);
    gtk_widget_class_bind_template_callback(widget_class, on_show);
    gtk_widget_class_bind_template_callback(widget_class, app_choices_setup);
    gtk_widget_class_bind_template_callback(widget_class, on_bind);
    gtk_widget_class_bind_template_callback(widget_class, on_activate);
    gtk_widget_class_bind_template_callback(widget_class, on_search_activate);
    gtk_widget_class_bind_template_callback(widget_class, on_search_key);
}

static void app_function_chooser_init(AppFunctionChooser *self)
{
    self->listed = g_array_new(FALSE, FALSE, sizeof(PhistepId));
    gtk_widget_init_template(GTK_WIDGET(self));
}
