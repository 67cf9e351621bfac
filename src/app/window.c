#include "app/window-private.h"

#include "app/inspector.h"
#include "app/notices.h"
#include "app/transport.h"
#include "app/words.h"

#include <glib/gi18n.h>

#define NARROW_BELOW 1240
#define STEP_LIST_WIDTH 290
#define NARROW_STEP_LIST_WIDTH 215

G_DEFINE_FINAL_TYPE(AppWindow, app_window, ADW_TYPE_APPLICATION_WINDOW)

AppSession *app_window_get_session(AppWindow *self)
{
    return self->session;
}

AppGraphView *app_window_get_graph(AppWindow *self)
{
    return self->graph;
}

void app_window_tell(AppWindow *self, const char *text)
{
    g_autofree char *markup = g_markup_escape_text(text, -1);

    adw_toast_overlay_add_toast(self->toasts,
                                g_object_new(ADW_TYPE_TOAST, "title", markup, "timeout", 2, NULL));
}

gboolean app_window_check_local(AppWindow *self, GFile *file)
{
    if (g_file_peek_path(file))
        return TRUE;
    g_autofree char *name = g_file_get_parse_name(file);
    g_autofree char *message = g_strdup_printf(_("%s: not a local file"), name);
    app_session_set_error(self->session, message);
    return FALSE;
}

void app_window_open_file(AppWindow *self, GFile *file)
{
    const char *path = g_file_peek_path(file);

    if (!app_window_check_local(self, file))
        return;
    app_session_open(self->session, path, NULL,
                     g_str_has_suffix(path, ".phitrace") ? NULL
                                                         : app_session_get_pipeline(self->session),
                     NULL, 0);
}

void app_window_focus_view(AppWindow *self)
{
    if (gtk_stack_get_visible_child(self->views) == GTK_WIDGET(self->text))
        app_text_view_focus(self->text);
    else
        gtk_widget_grab_focus(GTK_WIDGET(app_graph_view_get_canvas(self->graph)));
}

static gboolean on_drop(AppWindow *self, const GValue *value)
{
    GSList *files = g_value_get_boxed(value);

    if (files)
        app_window_open_file(self, files->data);
    return files != NULL;
}

static char *make_title(AppSession *session)
{
    PhistepId function = app_session_get_function(session);

    if (!app_session_get_path(session))
        return g_strdup("Phistep");
    g_autofree char *file = app_words_file(session);
    if (!function)
        return g_strdup_printf("%s – Phistep", file);
    g_autofree char *name = app_words_function(app_session_get_trace(session), function);
    g_autofree char *position = app_words_position(session);
    return g_strdup_printf("%s – %.200s – %s – Phistep", file, name, position);
}

static const char *choose_page(AppSession *session)
{
    if (app_session_get_function(session))
        return "function";
    if (app_session_get_trace(session))
        return "empty";
    return app_session_get_progress(session) ? "loading" : "start";
}

static void on_session_changed(AppWindow *self, AppChanges changes, AppSession *session)
{
    g_autofree char *text = make_title(session);
    g_autofree char *title = g_utf8_make_valid(text, -1);
    const char *page = choose_page(session);
    gboolean has_function = app_session_get_function(session) != 0;
    gboolean turns_page = !g_str_equal(page, gtk_stack_get_visible_child_name(self->pages));

    if (g_strcmp0(title, gtk_window_get_title(GTK_WINDOW(self))) != 0)
        gtk_window_set_title(GTK_WINDOW(self), title);
    gtk_stack_set_visible_child_name(self->pages, page);
    gtk_widget_set_visible(self->view_switcher, has_function);
    gtk_widget_set_visible(self->transport, has_function || app_session_get_progress(session));
    app_window_update_actions(self);
    if (turns_page && has_function)
        app_window_focus_view(self);
}

static gboolean adapt_to_width(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    AppWindow *self = APP_WINDOW(widget);

    (self->narrow ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(widget, "narrow");
    gtk_paned_set_position(self->panes, self->narrow ? NARROW_STEP_LIST_WIDTH : STEP_LIST_WIDTH);
    return G_SOURCE_REMOVE;
}

static void app_window_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    AppWindow *self = APP_WINDOW(widget);

    GTK_WIDGET_CLASS(app_window_parent_class)->size_allocate(widget, width, height, baseline);
    if (self->narrow != (width < NARROW_BELOW)) {
        self->narrow = !self->narrow;
        gtk_widget_add_tick_callback(widget, adapt_to_width, NULL, NULL);
    }
}

/* A figure that is still being written keeps the object alive, but nothing else should go on. */
static gboolean on_close_request(AppWindow *self)
{
    g_object_run_dispose(G_OBJECT(self->session));
    return FALSE;
}

static void app_window_finalize(GObject *object)
{
    g_object_unref(APP_WINDOW(object)->session);
    G_OBJECT_CLASS(app_window_parent_class)->finalize(object);
}

static void app_window_class_init(AppWindowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = app_window_finalize;
    widget_class->size_allocate = app_window_size_allocate;
    g_type_ensure(APP_TYPE_FUNCTION_CHOOSER);
    g_type_ensure(APP_TYPE_GRAPH_VIEW);
    g_type_ensure(APP_TYPE_INSPECTOR);
    g_type_ensure(APP_TYPE_NOTICES);
    g_type_ensure(APP_TYPE_PIPELINE_ENTRY);
    g_type_ensure(APP_TYPE_STEP_LIST);
    g_type_ensure(APP_TYPE_TEXT_VIEW);
    g_type_ensure(APP_TYPE_TRANSPORT);
    gtk_widget_class_set_template_from_resource(widget_class, APP_UI("window"));
    gtk_widget_class_bind_template_child(widget_class, AppWindow, toasts);
    gtk_widget_class_bind_template_child(widget_class, AppWindow, header);
    gtk_widget_class_bind_template_child(widget_class, AppWindow, function_chooser);
    gtk_widget_class_bind_template_child(widget_class, AppWindow, pipeline_entry);
    gtk_widget_class_bind_template_child(widget_class, AppWindow, view_switcher);
    gtk_widget_class_bind_template_child(widget_class, AppWindow, pages);
    gtk_widget_class_bind_template_child(widget_class, AppWindow, panes);
    gtk_widget_class_bind_template_child(widget_class, AppWindow, step_list);
    gtk_widget_class_bind_template_child(widget_class, AppWindow, views);
    gtk_widget_class_bind_template_child(widget_class, AppWindow, graph);
    gtk_widget_class_bind_template_child(widget_class, AppWindow, text);
    gtk_widget_class_bind_template_child(widget_class, AppWindow, transport);
    gtk_widget_class_bind_template_callback(widget_class, on_close_request);
}

static void app_window_init(AppWindow *self)
{
    GtkDropTarget *drop = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_paned_set_position(self->panes, STEP_LIST_WIDTH);
    g_signal_connect_swapped(drop, "drop", G_CALLBACK(on_drop), self);
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(drop), GTK_PHASE_CAPTURE);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drop));
}

AppWindow *app_window_new(GtkApplication *application, AppSession *session)
{
    AppWindow *self = g_object_new(APP_TYPE_WINDOW, "application", application, NULL);

    self->session = g_object_ref(session);
    app_window_init_actions(self);
    app_window_init_keys(self);
    app_pane_attach_all(GTK_WIDGET(self), session);
    g_signal_connect_object(session, "changed", G_CALLBACK(on_session_changed), self,
                            G_CONNECT_SWAPPED);
    on_session_changed(self, ~(AppChanges)0, session);
    return self;
}
