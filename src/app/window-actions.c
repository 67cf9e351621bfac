/* The window's actions: everything that a button, a menu or a key can ask for. */
#include "app/window-private.h"

#include "app/dialogs.h"
#include "app/figure.h"

#define ZOOM_STEP 1.25

/* ---- Commands ------------------------------------------------------------------------------- */

static void go_first(AppSession *session)
{
    app_session_seek(session, 0);
}

static void go_last(AppSession *session)
{
    app_session_seek(session, G_MAXUINT);
}

static void toggle_playing(AppSession *session)
{
    app_session_set_playing(session, !app_session_is_playing(session));
}

static void open_example(AppSession *session)
{
    g_autoptr(GBytes) text = g_resources_lookup_data("/org/phistep/Phistep/pick.ll", 0, NULL);

    app_session_open(session, "pick.ll", text, "explain-phi-types", NULL, 0);
}

static void copy_figure(AppWindow *self)
{
    ExportRequest request = app_figure_describe(self, "shown");

    app_figure_copy(self, &request);
}

static void zoom_in(AppWindow *self)
{
    app_canvas_zoom_by(app_graph_view_get_canvas(self->graph), ZOOM_STEP);
}

static void zoom_out(AppWindow *self)
{
    app_canvas_zoom_by(app_graph_view_get_canvas(self->graph), 1 / ZOOM_STEP);
}

static void zoom_to_fit(AppWindow *self)
{
    app_canvas_zoom_to_fit(app_graph_view_get_canvas(self->graph));
}

static void leave_presentation(AppWindow *self)
{
    g_action_group_change_action_state(G_ACTION_GROUP(self), "present",
                                       g_variant_new_boolean(FALSE));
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
    leave_presentation(self);
    g_action_group_change_action_state(G_ACTION_GROUP(self), "step-list",
                                       g_variant_new_boolean(TRUE));
    app_step_list_focus_filter(self->step_list);
}

static void escape(AppWindow *self)
{
    if (app_session_get_error(self->session))
        app_session_set_error(self->session, NULL);
    else if (app_session_get_progress(self->session))
        app_session_cancel(self->session);
    else if (app_session_get_selection(self->session))
        app_session_set_selection(self->session, 0);
    else
        leave_presentation(self);
}

typedef enum {
    ALWAYS = 0,
    HAS_FILE = 1 << 0,
    HAS_FUNCTION = 1 << 1,
    HAS_FAULT = 1 << 2,
    RECORDING = 1 << 3,
    HAS_STEPS = 1 << 4, /* or may yet get some */
    HAS_EARLIER = 1 << 5,
    HAS_LATER = 1 << 6,
} Condition;

typedef struct {
    const char *name;
    Condition condition;
    void (*on_session)(AppSession *session);
    void (*on_window)(AppWindow *window);
} Command;

static const Command commands[] = {
    {"first", HAS_EARLIER, go_first},
    {"previous", HAS_EARLIER, app_session_previous},
    {"previous-pass", HAS_EARLIER, app_session_previous_pass},
    {"next", HAS_LATER, app_session_next},
    {"next-pass", HAS_LATER, app_session_next_pass},
    {"last", HAS_LATER, go_last},
    {"play", HAS_STEPS, toggle_playing},
    {"show-fault", HAS_FAULT, app_session_show_fault},
    {"cancel", RECORDING, app_session_cancel},
    {"reload", HAS_FILE, app_session_reload},
    {"open-example", ALWAYS, open_example},
    {"open", ALWAYS, NULL, app_dialog_open},
    {"export", HAS_FUNCTION, NULL, app_dialog_export},
    {"copy-figure", HAS_FUNCTION, NULL, copy_figure},
    {"zoom-in", HAS_FUNCTION, NULL, zoom_in},
    {"zoom-out", HAS_FUNCTION, NULL, zoom_out},
    {"zoom-fit", HAS_FUNCTION, NULL, zoom_to_fit},
    {"choose-function", HAS_FUNCTION, NULL, choose_function},
    {"focus-filter", HAS_FUNCTION, NULL, focus_filter},
    {"focus-view", HAS_FUNCTION, NULL, app_window_focus_view},
    {"focus-pipeline", ALWAYS, NULL, focus_pipeline},
    {"escape", ALWAYS, NULL, escape},
};

static void on_command(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    const Command *command = g_object_get_data(G_OBJECT(action), "command");

    if (command->on_session)
        command->on_session(APP_WINDOW(window)->session);
    else
        command->on_window(window);
}

static Condition find_conditions(AppSession *session)
{
    guint position = app_session_get_position(session), count = app_session_count_steps(session);

    return (app_session_get_path(session) ? HAS_FILE : 0) |
           (app_session_get_function(session) ? HAS_FUNCTION : 0) |
           (app_session_get_fault(session) ? HAS_FAULT : 0) |
           (app_session_get_progress(session) ? RECORDING | HAS_STEPS | HAS_LATER : 0) |
           (count ? HAS_STEPS : 0) | (position ? HAS_EARLIER : 0) |
           (position < count ? HAS_LATER : 0);
}

void app_window_update_actions(AppWindow *self)
{
    Condition met = find_conditions(self->session);

    for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
        g_simple_action_set_enabled(
            G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), commands[i].name)),
            (commands[i].condition & ~met) == 0);
}

/* ---- Settings ------------------------------------------------------------------------------- */

static gboolean is_on(AppWindow *self, const char *name)
{
    g_autoptr(GVariant) state = g_action_group_get_action_state(G_ACTION_GROUP(self), name);

    return g_variant_get_boolean(state);
}

static void change_view(GSimpleAction *action, GVariant *state, gpointer window)
{
    AppWindow *self = window;
    const char *view = g_variant_get_string(state, NULL);

    g_simple_action_set_state(action, state);
    gtk_stack_set_visible_child_name(self->views, g_str_equal(view, "text") ? "text" : "graph");
    app_graph_view_set_comparing(self->graph, g_str_equal(view, "compare"));
    app_window_focus_view(self);
}

static void change_picture(GSimpleAction *action, GVariant *state, gpointer window)
{
    g_simple_action_set_state(action, state);
    app_graph_view_set_options(APP_WINDOW(window)->graph, (SceneOptions){
                                                              .details = is_on(window, "details"),
                                                              .mangled = is_on(window, "mangled"),
                                                              .near = is_on(window, "near"),
                                                          });
}

static void change_optnone(GSimpleAction *action, GVariant *state, gpointer window)
{
    g_simple_action_set_state(action, state);
    app_session_set_ignore_optnone(APP_WINDOW(window)->session, g_variant_get_boolean(state));
}

static void change_panes(GSimpleAction *action, GVariant *state, gpointer window)
{
    AppWindow *self = window;

    g_simple_action_set_state(action, state);
    gboolean presenting = is_on(self, "present");
    gtk_widget_set_visible(self->header, !presenting);
    gtk_widget_set_visible(GTK_WIDGET(self->step_list), !presenting && is_on(self, "step-list"));
    app_window_focus_view(self);
}

static void change_presenting(GSimpleAction *action, GVariant *state, gpointer window)
{
    gboolean presenting = g_variant_get_boolean(state);

    if (presenting == is_on(window, "present"))
        return;
    change_panes(action, state, window);
    g_object_set(window, "fullscreened", presenting, NULL);
    (presenting ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(window, "presenting");
}

void app_window_init_actions(AppWindow *self)
{
    const char *optnone = app_session_get_ignore_optnone(self->session) ? "true" : "false";
    const GActionEntry settings[] = {
        {"view", NULL, "s", "'graph'", change_view},
        {"details", NULL, NULL, "false", change_picture},
        {"mangled", NULL, NULL, "false", change_picture},
        {"near", NULL, NULL, "false", change_picture},
        {"ignore-optnone", NULL, NULL, optnone, change_optnone},
        {"step-list", NULL, NULL, "true", change_panes},
        {"present", NULL, NULL, "false", change_presenting},
    };

    g_action_map_add_action_entries(G_ACTION_MAP(self), settings, G_N_ELEMENTS(settings), self);
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(GSimpleAction) action = g_simple_action_new(commands[i].name, NULL);
        g_object_set_data(G_OBJECT(action), "command", (gpointer)&commands[i]);
        g_signal_connect(action, "activate", G_CALLBACK(on_command), self);
        g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
    }
}
