#include "app/window/private.h"

#include "app/labels.h"
#include "app/notices.h"
#include "app/settings.h"
#include "app/start/recent.h"
#include "app/start/start-page.h"
#include "app/steps/transport.h"
#include "app/window/preferences.h"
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

void app_window_focus_view(AppWindow *self)
{
    if (gtk_stack_get_visible_child(self->views) == GTK_WIDGET(self->text))
        app_text_view_focus(self->text);
    else
        gtk_widget_grab_focus(GTK_WIDGET(app_graph_view_get_canvas(self->graph)));
}

static char *make_title(AppSession *session)
{
    PhistepId function = app_session_get_function(session);

    if (!app_session_get_path(session))
        return g_strdup("Phistep");
    g_autofree char *file = app_words_edited_file(session);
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
    if (app_session_is_editing(session))
        return "unread";
    return app_session_get_progress(session) ? "loading" : "start";
}

static void turn_to_page(AppWindow *self, const char *page)
{
    if (!gtk_stack_get_child_by_name(self->pages, page))
        gtk_stack_add_named(self->pages, app_start_page_new(), page);
    if (g_str_equal(page, gtk_stack_get_visible_child_name(self->pages)))
        return;
    gtk_stack_set_visible_child_name(self->pages, page);
    if (app_session_get_function(self->session) && !app_session_is_editing(self->session))
        app_window_focus_view(self);
}

static void hold_off_logout(AppWindow *self, gboolean modified)
{
    GtkApplication *application = GTK_APPLICATION(g_application_get_default());

    if (modified && !self->inhibition) {
        self->inhibition =
            gtk_application_inhibit(application, GTK_WINDOW(self), GTK_APPLICATION_INHIBIT_LOGOUT,
                                    _("There are unsaved edits"));
    } else if (!modified && self->inhibition) {
        gtk_application_uninhibit(application, self->inhibition);
        self->inhibition = 0;
    }
}

static void on_session_changed(AppWindow *self, AppChanges changes, AppSession *session)
{
    g_autofree char *text = make_title(session);
    g_autofree char *title = g_utf8_make_valid(text, -1);

    if (g_strcmp0(title, gtk_window_get_title(GTK_WINDOW(self))) != 0)
        gtk_window_set_title(GTK_WINDOW(self), title);
    gtk_widget_set_visible(self->view_switcher, app_session_get_function(session) != 0);
    app_window_update_actions(self);
    app_window_arrange(self);
    turn_to_page(self, choose_page(session));
    if (changes & APP_CHANGED_TRACE && app_session_get_trace(session))
        app_recent_add(session);
    if (self->was_modified != app_session_is_modified(session))
        hold_off_logout(self, self->was_modified = !self->was_modified);
}

/* In a narrow window, two buttons of the header show icons. */
static gboolean adapt_to_width(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    AppWindow *self = APP_WINDOW(widget);

    app_set_css_class(self, "narrow", self->narrow);
    gtk_stack_set_visible_child_name(self->lessons_face, self->narrow ? "icon" : "text");
    gtk_stack_set_visible_child_name(self->export_face, self->narrow ? "icon" : "text");
    gtk_paned_set_position(self->panes, self->narrow ? NARROW_STEP_LIST_WIDTH : STEP_LIST_WIDTH);
    app_window_arrange(self);
    return G_SOURCE_REMOVE;
}

static void fill_main_menu(GtkMenuButton *button, gpointer data)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(APP_UI("menus"));

    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(gtk_builder_get_object(builder, "main")));
}

static void restore_size(AppWindow *self)
{
    int width, height;

    g_settings_get(app_get_settings(), "window-size", "(ii)", &width, &height);
    gtk_window_set_default_size(GTK_WINDOW(self), MAX(width, 1), MAX(height, 1));
    /* A window cannot be narrower than its header, so on a small screen that starts narrow. */
    g_autoptr(GdkMonitor) monitor =
        g_list_model_get_item(gdk_display_get_monitors(gdk_display_get_default()), 0);
    GdkRectangle screen = {.width = width};
    if (monitor)
        gdk_monitor_get_geometry(monitor, &screen);
    self->narrow = MIN(width, screen.width) < NARROW_BELOW;
    if (g_settings_get_boolean(app_get_settings(), "maximized"))
        gtk_window_maximize(GTK_WINDOW(self));
}

static void store_size(AppWindow *self)
{
    int width, height;

    gtk_window_get_default_size(GTK_WINDOW(self), &width, &height);
    app_settings_store("window-size", g_variant_new("(ii)", width, height));
    app_settings_store("maximized",
                       g_variant_new_boolean(gtk_window_is_maximized(GTK_WINDOW(self))));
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
    if (app_window_ask_first(self, "close", NULL))
        return TRUE;
    store_size(self);
    if (self->editor)
        gtk_paned_set_start_child(self->editor_panes, NULL);
    self->editor = NULL;
    g_object_run_dispose(G_OBJECT(self->session));
    return FALSE;
}

static void app_window_finalize(GObject *object)
{
    app_window_forget_waiting(APP_WINDOW(object));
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
    gtk_widget_class_bind_template_child(widget_class, AppWindow, open_button);
    gtk_widget_class_bind_template_child(widget_class, AppWindow, lessons_button);
    gtk_widget_class_bind_template_child(widget_class, AppWindow, lessons_face);
    gtk_widget_class_bind_template_child(widget_class, AppWindow, export_face);
    gtk_widget_class_bind_template_child(widget_class, AppWindow, menu_button);
    gtk_widget_class_bind_template_child(widget_class, AppWindow, editor_panes);
    gtk_widget_class_bind_template_child(widget_class, AppWindow, inspector);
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
    gtk_widget_init_template(GTK_WIDGET(self));
    restore_size(self);
    app_open_button_attach(self->open_button);
    app_lessons_button_attach(self->lessons_button);
    gtk_menu_button_set_create_popup_func(self->menu_button, fill_main_menu, NULL, NULL);
}

AppWindow *app_window_new(GtkApplication *application, AppSession *session)
{
    AppWindow *self = g_object_new(APP_TYPE_WINDOW, "application", application, NULL);

    self->session = g_object_ref(session);
    app_window_init_actions(self);
    app_window_init_modes(self);
    app_window_init_opening(self);
    app_window_init_keys(self);
    app_pane_attach_all(GTK_WIDGET(self), session);
    app_window_apply_picture_options(self);
    app_preferences_follow_font(self);
    g_signal_connect_object(session, "changed", G_CALLBACK(on_session_changed), self,
                            G_CONNECT_SWAPPED);
    adapt_to_width(GTK_WIDGET(self), NULL, NULL);
    on_session_changed(self, ~(AppChanges)0, session);
    return self;
}
