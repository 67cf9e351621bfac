#include "app/window/window.h"

#include "app/commands/comparer.h"
#include "app/commands/exporter.h"
#include "app/commands/note-dialog.h"
#include "app/commands/opener.h"
#include "app/commands/reproducer.h"
#include "app/commands/stepping.h"
#include "app/model/words.h"
#include "app/settings.h"
#include "app/views/graph/graph-view.h"
#include "app/views/header/function-chooser.h"
#include "app/views/header/pipeline-entry.h"
#include "app/views/inspector/inspector.h"
#include "app/views/side/sidebar.h"
#include "app/views/start/recent.h"
#include "app/views/start/start-page.h"
#include "app/views/steps/transport.h"
#include "app/views/text-view.h"
#include "app/widgets/labels.h"
#include "app/window/clang-flags.h"
#include "app/window/keys.h"
#include "app/window/notices.h"
#include "app/window/preferences.h"

#include <glib/gi18n.h>

#define NARROW_BELOW 1240
#define NARROW_FOR_TWO_BELOW 1800
#define EDITOR_SHARE 0.38
#define ZOOM_STEP 1.25

struct _AppWindow {
    AdwApplicationWindow parent_instance;

    AdwToastOverlay *toasts;
    AdwToast *toast; /* in view; or NULL */
    GtkMenuButton *open_button;
    GtkMenuButton *lessons_button;
    GtkStack *lessons_face;
    GtkStack *export_face;
    GtkMenuButton *menu_button;
    GtkPaned *editor_panes;
    AppEditor *editor; /* NULL until it is first shown */
    AppInspector *inspector;
    AppFunctionChooser *function_chooser;
    AppPipelineEntry *pipeline_entry;
    GtkWidget *view_switcher;
    GtkStack *pages;
    GtkPaned *panes;
    AppSidebar *sidebar;
    GtkStack *views;
    AppGraphView *graph;
    AppTextView *text;
    GtkWidget *transport;

    AppHost host;
    AppCursor *cursor;
    AppSaver *saver;
    AppOpener *opener;
    AppExporter *exporter;
    AppComparer *comparer;
    AppReproducer *reproducer;

    char *view; /* "graph", "compare" or "text" */
    gboolean presenting;
    gboolean wants_editor;
    gboolean editing; /* the editor is in sight */
    gboolean narrow;
    gboolean cramped; /* narrow for what it shows */
};

G_DEFINE_FINAL_TYPE(AppWindow, app_window, ADW_TYPE_APPLICATION_WINDOW)

static void focus_view(AppWindow *self)
{
    if (gtk_stack_get_visible_child(self->views) == GTK_WIDGET(self->text))
        app_text_view_focus(self->text);
    else
        gtk_widget_grab_focus(GTK_WIDGET(app_graph_view_get_canvas(self->graph)));
}

/* ---- Following the workspace ---------------------------------------------------------------- */

static char *make_title(AppWindow *self)
{
    const char *file = self->host.workspace->document->title;
    PhistepId function = self->cursor->function;

    if (!function)
        return file ? g_strdup_printf("%s – Phistep", file) : g_strdup("Phistep");
    g_autofree char *name = app_words_function(self->cursor->trace, function);
    g_autofree char *position = app_words_position(self->cursor);
    return g_strdup_printf("%s – %.200s – %s – Phistep", file, name, position);
}

static const char *choose_page(AppWindow *self)
{
    if (self->cursor->function)
        return "function";
    if (self->cursor->trace)
        return "empty";
    if (self->editing)
        return "unread";
    return self->host.workspace->pending ? "loading" : "start";
}

static void turn_to_page(AppWindow *self, const char *page)
{
    if (!gtk_stack_get_child_by_name(self->pages, page))
        gtk_stack_add_named(self->pages, app_start_page_new(), page);
    if (g_str_equal(page, gtk_stack_get_visible_child_name(self->pages)))
        return;
    gtk_stack_set_visible_child_name(self->pages, page);
    if (self->cursor->function && !self->editing)
        focus_view(self);
}

/* The editor takes the room of the sidebar, and in a narrow window that of the inspector too. */
static void arrange(AppWindow *self)
{
    gboolean has_function = self->cursor->function != 0;
    gboolean has_steps = has_function || self->host.workspace->pending;

    if (self->editing != (self->wants_editor && !self->presenting)) {
        self->editing = !self->editing;
        gtk_widget_set_visible(GTK_WIDGET(self->editor), self->editing);
        g_object_notify(G_OBJECT(self), "editing");
    }
    gtk_widget_set_visible(self->view_switcher, has_function);
    gtk_widget_set_visible(self->transport, !self->presenting && has_steps);
    app_sidebar_allow(self->sidebar, !self->presenting && !self->editing, !self->editing);
    gtk_widget_set_visible(GTK_WIDGET(self->inspector), !(self->editing && self->narrow));
    turn_to_page(self, choose_page(self));
}

static void update(AppWindow *self)
{
    g_autofree char *text = make_title(self);
    g_autofree char *title = g_utf8_make_valid(text, -1);

    if (g_strcmp0(title, gtk_window_get_title(GTK_WINDOW(self))) != 0)
        gtk_window_set_title(GTK_WINDOW(self), title);
    app_commands_update(&self->host);
    arrange(self);
}

static void remember_file(AppWindow *self)
{
    if (self->cursor->recording)
        app_recent_add(self->cursor->recording);
}

static void forget_toast(AppWindow *self)
{
    self->toast = NULL;
}

/* A message takes the last one's toast: libadwaita 1.2 crashes if that is dismissed as it appears.
 */
static void show_message(AppWindow *self)
{
    if (!self->host.workspace->message)
        return;
    g_autofree char *markup = g_markup_escape_text(self->host.workspace->message, -1);
    if (self->toast) {
        adw_toast_set_title(g_object_ref(self->toast), markup);
    } else {
        self->toast = adw_toast_new(markup);
        g_signal_connect_object(self->toast, "dismissed", G_CALLBACK(forget_toast), self,
                                G_CONNECT_SWAPPED);
    }
    adw_toast_overlay_add_toast(self->toasts, self->toast);
}

static void tell_of_skipping(AppWindow *self)
{
    app_workspace_tell(self->host.workspace, "%s",
                       self->cursor->skips_bookkeeping ? _("Stepping skips bookkeeping")
                                                       : _("Stepping stops at every rewrite"));
}

/* ---- Modes ---------------------------------------------------------------------------------- */

static void on_view_set(AppWindow *self)
{
    gtk_stack_set_visible_child_name(self->views,
                                     g_str_equal(self->view, "text") ? "text" : "graph");
    g_object_set(app_graph_view_get_comparison(self->graph), "active",
                 g_str_equal(self->view, "compare"), NULL);
    gtk_widget_queue_allocate(GTK_WIDGET(self));
    focus_view(self);
}

static void on_presenting_set(AppWindow *self)
{
    g_object_set(self, "fullscreened", self->presenting, NULL);
    app_set_css_class(self, "presenting", self->presenting);
    arrange(self);
    focus_view(self);
}

static void leave_presentation(AppWindow *self)
{
    if (self->presenting)
        g_object_set(self, "present", FALSE, NULL);
}

static void create_editor(AppWindow *self)
{
    self->editor = g_object_new(APP_TYPE_EDITOR, "visible", FALSE, NULL);
    app_pane_attach_all(GTK_WIDGET(self->editor), self->host.workspace);
    app_saver_set_editor(self->saver, self->editor);
    gtk_paned_set_start_child(self->editor_panes, GTK_WIDGET(self->editor));
    gtk_paned_set_position(self->editor_panes,
                           gtk_widget_get_width(GTK_WIDGET(self)) * EDITOR_SHARE);
}

/* "edit" is no property action, since those cannot be disabled. */
static void set_edit(AppWindow *self, gboolean edit)
{
    g_simple_action_set_state(
        G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), "edit")),
        g_variant_new_boolean(edit));
    self->wants_editor = edit;
    if (self->wants_editor && !self->editor)
        create_editor(self);
    leave_presentation(self);
    arrange(self);
    if (self->editing)
        app_editor_focus(self->editor);
    else
        focus_view(self);
}

/* ---- Commands ------------------------------------------------------------------------------- */

static void toggle_editor(AppWindow *self)
{
    set_edit(self, !self->wants_editor);
}

static void write_note(AppWindow *self)
{
    if (!self->editor)
        create_editor(self);
    app_note_dialog_show(&self->host, self->editor);
}

/* In (1), out (-1) or to fit (0). */
static void zoom(AppWindow *self, int direction)
{
    if (direction)
        app_canvas_zoom_by(app_graph_view_get_canvas(self->graph),
                           direction > 0 ? ZOOM_STEP : 1 / ZOOM_STEP);
    else
        app_canvas_zoom_to_fit(app_graph_view_get_canvas(self->graph));
}

static void choose_lesson(AppWindow *self)
{
    leave_presentation(self);
    gtk_menu_button_popup(self->lessons_button);
}

static void choose_function(AppWindow *self)
{
    leave_presentation(self);
    app_function_chooser_popup(self->function_chooser);
}

static void focus_pipeline(AppWindow *self)
{
    leave_presentation(self);
    app_pipeline_entry_focus(self->pipeline_entry);
}

static void focus_filter(AppWindow *self)
{
    set_edit(self, FALSE);
    g_object_set(self->sidebar, "list", "steps", "step-list", TRUE, NULL);
    app_step_list_focus_filter(app_sidebar_get_step_list(self->sidebar));
}

static void focus_list(AppWindow *self, GVariant *list)
{
    set_edit(self, FALSE);
    app_sidebar_focus_list(self->sidebar, g_variant_get_string(list, NULL));
}

static void focus_source(AppWindow *self)
{
    set_edit(self, FALSE);
    if (!app_sidebar_focus_source(self->sidebar))
        app_workspace_tell(self->host.workspace, "%s", _("This function’s source is not at hand"));
}

static void find(AppWindow *self)
{
    if (self->editing)
        app_editor_find(self->editor);
    else if (self->cursor->function)
        focus_filter(self);
}

static void go_to_match(AppWindow *self, int direction)
{
    if (!app_step_list_go_to_match(app_sidebar_get_step_list(self->sidebar), direction))
        focus_filter(self);
}

static void run_witness(AppWindow *self)
{
    AppVerdicts *verdicts = self->host.workspace->verdicts;
    const PhistepJudgement *own =
        app_verdicts_get(verdicts, app_cursor_get_current_step(self->cursor));

    g_object_set(self, "view", "compare", NULL);
    app_graph_view_run_witness(self->graph, own && own->witness ? own : verdicts->refutation);
}

static void show_preferences(AppWindow *self)
{
    app_preferences_show(&self->host);
}

static void ask_for_clang_flags(AppWindow *self)
{
    app_clang_flags_ask(&self->host);
}

static void cancel(AppWindow *self)
{
    app_workspace_cancel(self->host.workspace);
}

static void escape(AppWindow *self)
{
    if (self->host.workspace->error)
        app_workspace_set_error(self->host.workspace, NULL);
    else if (self->host.workspace->pending)
        cancel(self);
    else if (self->cursor->selection)
        app_cursor_set_selection(self->cursor, 0);
    else if (self->cursor->line)
        app_cursor_pick_line(self->cursor, NULL, 0);
    else
        leave_presentation(self);
}

static const AppCommand commands[] = {
    {"edit", APP_NEEDS_SOURCE, G_CALLBACK(toggle_editor), .is_switch = TRUE},
    {"show-error", APP_NEEDS_SOURCE, G_CALLBACK(set_edit), TRUE},
    {"write-note", APP_NEEDS_FUNCTION, G_CALLBACK(write_note)},
    {"zoom-in", APP_NEEDS_FUNCTION, G_CALLBACK(zoom), 1},
    {"zoom-out", APP_NEEDS_FUNCTION, G_CALLBACK(zoom), -1},
    {"zoom-fit", APP_NEEDS_FUNCTION, G_CALLBACK(zoom), 0},
    {"choose-lesson", APP_NEEDS_NOTHING, G_CALLBACK(choose_lesson)},
    {"choose-function", APP_NEEDS_FUNCTION, G_CALLBACK(choose_function)},
    {"focus-pipeline", APP_NEEDS_NOTHING, G_CALLBACK(focus_pipeline)},
    {"focus-filter", APP_NEEDS_FUNCTION, G_CALLBACK(focus_filter)},
    {"focus-list", APP_NEEDS_FUNCTION, G_CALLBACK(focus_list), .parameter_type = "s"},
    {"focus-source", APP_NEEDS_FUNCTION, G_CALLBACK(focus_source)},
    {"clang-flags", APP_NEEDS_NOTHING, G_CALLBACK(ask_for_clang_flags)},
    {"focus-view", APP_NEEDS_FUNCTION, G_CALLBACK(focus_view)},
    {"find", APP_NEEDS_NOTHING, G_CALLBACK(find)},
    {"next-match", APP_NEEDS_FUNCTION, G_CALLBACK(go_to_match), 1},
    {"previous-match", APP_NEEDS_FUNCTION, G_CALLBACK(go_to_match), -1},
    {"run-witness", APP_NEEDS_REFUTATION, G_CALLBACK(run_witness)},
    {"preferences", APP_NEEDS_NOTHING, G_CALLBACK(show_preferences)},
    {"cancel", APP_NEEDS_PENDING, G_CALLBACK(cancel)},
    {"escape", APP_NEEDS_NOTHING, G_CALLBACK(escape)},
    {"close", APP_NEEDS_NOTHING, G_CALLBACK(gtk_window_close)},
    {0},
};

/* ---- The widget ----------------------------------------------------------------------------- */

static void size_sidebar(AppWindow *self)
{
    gtk_paned_set_position(self->panes, app_sidebar_get_width(self->sidebar));
}

/* The focus must not stay in a part that is hidden. */
static void on_sidebar_switched(AppWindow *self)
{
    if (!self->editing)
        focus_view(self);
}

/* In a narrow window, two buttons of the header show icons. */
static gboolean adapt_to_width(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    AppWindow *self = APP_WINDOW(widget);

    app_set_css_class(self, "narrow", self->narrow);
    gtk_stack_set_visible_child_name(self->lessons_face, self->narrow ? "icon" : "text");
    gtk_stack_set_visible_child_name(self->export_face, self->narrow ? "icon" : "text");
    app_sidebar_set_narrow(self->sidebar, self->cramped);
    size_sidebar(self);
    arrange(self);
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
    self->narrow = self->cramped = MIN(width, screen.width) < NARROW_BELOW;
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

    gboolean narrow = width < NARROW_BELOW;
    gboolean cramped =
        narrow || (width < NARROW_FOR_TWO_BELOW && g_str_equal(self->view, "compare"));
    if (self->narrow != narrow || self->cramped != cramped) {
        self->narrow = narrow;
        self->cramped = cramped;
        gtk_widget_add_tick_callback(widget, adapt_to_width, NULL, NULL);
    }
}

/* A file that is still being written keeps the object alive, but nothing else should go on. */
static gboolean on_close_request(AppWindow *self)
{
    if (app_saver_ask_first(self->saver, "close", NULL))
        return TRUE;
    store_size(self);
    gtk_paned_set_start_child(self->editor_panes, NULL);
    g_object_run_dispose(G_OBJECT(self->host.workspace));
    /* These hold the window or its sidebar. */
    g_action_map_remove_action(G_ACTION_MAP(self), "view");
    g_action_map_remove_action(G_ACTION_MAP(self), "present");
    g_action_map_remove_action(G_ACTION_MAP(self), "step-list");
    g_action_map_remove_action(G_ACTION_MAP(self), "source");
    g_action_map_remove_action(G_ACTION_MAP(self), "list");
    return FALSE;
}

static void app_window_finalize(GObject *object)
{
    AppWindow *self = APP_WINDOW(object);

    app_saver_free(self->saver);
    g_free(self->opener);
    g_free(self->exporter);
    g_free(self->comparer);
    g_free(self->reproducer);
    g_free(self->view);
    g_object_unref(self->host.workspace);
    G_OBJECT_CLASS(app_window_parent_class)->finalize(object);
}

static void app_window_class_init(AppWindowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    const AppProperty properties[] = {
        {"view", G_TYPE_STRING, offsetof(AppWindow, view), APP_WRITABLE(on_view_set)},
        {"present", G_TYPE_BOOLEAN, offsetof(AppWindow, presenting),
         APP_WRITABLE(on_presenting_set)},
        {"editing", G_TYPE_BOOLEAN, offsetof(AppWindow, editing)},
        {0},
    };

    app_install_properties(class, properties);
    G_OBJECT_CLASS(class)->finalize = app_window_finalize;
    widget_class->size_allocate = app_window_size_allocate;
    g_type_ensure(APP_TYPE_FUNCTION_CHOOSER);
    g_type_ensure(APP_TYPE_GRAPH_VIEW);
    g_type_ensure(APP_TYPE_INSPECTOR);
    g_type_ensure(APP_TYPE_NOTICES);
    g_type_ensure(APP_TYPE_PIPELINE_ENTRY);
    g_type_ensure(APP_TYPE_SIDEBAR);
    g_type_ensure(APP_TYPE_TEXT_VIEW);
    g_type_ensure(APP_TYPE_TRANSPORT);
    gtk_widget_class_set_template_from_resource(widget_class, APP_UI("window"));
    gtk_widget_class_bind_template_child(widget_class, AppWindow, toasts);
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
    gtk_widget_class_bind_template_child(widget_class, AppWindow, sidebar);
    gtk_widget_class_bind_template_child(widget_class, AppWindow, views);
    gtk_widget_class_bind_template_child(widget_class, AppWindow, graph);
    gtk_widget_class_bind_template_child(widget_class, AppWindow, text);
    gtk_widget_class_bind_template_child(widget_class, AppWindow, transport);
    gtk_widget_class_bind_template_callback(widget_class, on_close_request);
}

static void app_window_init(AppWindow *self)
{
    self->view = g_strdup("graph");
    gtk_widget_init_template(GTK_WIDGET(self));
    restore_size(self);
    app_open_button_attach(self->open_button);
    app_lessons_button_attach(self->lessons_button);
    gtk_menu_button_set_create_popup_func(self->menu_button, fill_main_menu, NULL, NULL);
}

static void add_commands(AppWindow *self)
{
    AppPresenter *presenter = app_graph_view_get_presenter(self->graph);

    self->saver = app_saver_new(&self->host);
    self->opener = app_opener_new(&self->host, self->saver);
    self->exporter =
        app_exporter_new(&self->host, self->graph, app_sidebar_get_step_list(self->sidebar));
    self->comparer = app_comparer_new(&self->host, app_graph_view_get_comparison(self->graph));
    self->reproducer = app_reproducer_new(&self->host);
    app_stepping_add_commands(&self->host);
    app_commands_add(&self->host, commands, self);
    app_add_property_actions(self, self, "view present");
    app_add_property_actions(self, self->sidebar, "step-list source list");
    app_add_property_actions(self, self->cursor, "skip-bookkeeping");
    app_add_property_actions(self, presenter, "details mangled near");
    app_add_property_actions(self, self->host.workspace, "run-line llvm-version ignore-optnone");
    g_signal_connect_swapped(g_action_map_lookup_action(G_ACTION_MAP(self), "open-uri"), "activate",
                             G_CALLBACK(gtk_menu_button_popdown), self->lessons_button);
    gtk_widget_add_controller(GTK_WIDGET(self), app_keys_new_controller());
}

AppWindow *app_window_new(GtkApplication *application, AppWorkspace *workspace)
{
    AppWindow *self = g_object_new(APP_TYPE_WINDOW, "application", application, NULL);

    self->host = (AppHost){GTK_WINDOW(self), g_object_ref(workspace)};
    self->cursor = workspace->cursor;
    app_pane_attach_all(GTK_WIDGET(self), workspace);
    add_commands(self);
    app_settings_keep("skip-bookkeeping", self->cursor, "skip-bookkeeping");
    g_signal_connect_object(self->cursor, "notify::skip-bookkeeping", G_CALLBACK(tell_of_skipping),
                            self, G_CONNECT_SWAPPED);
    g_object_bind_property(self->sidebar, "has-source",
                           app_graph_view_get_source_button(self->graph), "visible",
                           G_BINDING_SYNC_CREATE);
    app_follow(self->sidebar, "shows-source", size_sidebar, self);
    app_follow(self->sidebar, "step-list source", on_sidebar_switched, self);
    adapt_to_width(GTK_WIDGET(self), NULL, NULL);
    app_follow(workspace->document, "source title", update, self);
    app_follow(self->cursor, "n-steps position complete", update, self);
    app_follow(self->cursor, "recording", remember_file, self);
    app_follow(workspace, "pending", update, self);
    app_follow(workspace, "message", show_message, self);
    g_signal_connect_object(workspace->verdicts, "changed", G_CALLBACK(update), self,
                            G_CONNECT_SWAPPED);
    return self;
}
