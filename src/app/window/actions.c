/* The window's commands: what a button, a menu or a key can ask for, and when. */
#include "app/window/private.h"

#include "app/start/recent.h"
#include "app/window/dialogs.h"
#include "app/window/figure.h"
#include "app/window/preferences.h"

#define ZOOM_STEP 1.25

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

static void go_to_note(AppSession *session, int direction)
{
    const PhistepStep *step = app_session_find_note(session, direction);

    if (step)
        app_session_go_to(session, step->function ?: app_session_get_function(session),
                          step->number);
    else if (direction < 0)
        app_session_seek(session, 0);
}

static void next_note(AppSession *session)
{
    go_to_note(session, 1);
}

static void previous_note(AppSession *session)
{
    go_to_note(session, -1);
}

static void close_window(AppWindow *self)
{
    gtk_window_close(GTK_WINDOW(self));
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
    app_window_switch(self, "present", FALSE);
}

static void choose_lesson(AppWindow *self)
{
    leave_presentation(self);
    gtk_menu_button_popup(self->lessons_button);
}

static void show_error(AppWindow *self)
{
    app_window_switch(self, "edit", TRUE);
    app_editor_focus(self->editor);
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
    app_window_switch(self, "edit", FALSE);
    app_window_switch(self, "step-list", TRUE);
    app_step_list_focus_filter(self->step_list);
}

static void find(AppWindow *self)
{
    if (app_session_is_editing(self->session))
        app_editor_find(self->editor);
    else if (app_session_get_function(self->session))
        focus_filter(self);
}

static void next_match(AppWindow *self)
{
    if (!app_step_list_go_to_match(self->step_list, 1))
        focus_filter(self);
}

static void previous_match(AppWindow *self)
{
    if (!app_step_list_go_to_match(self->step_list, -1))
        focus_filter(self);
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
    HAS_TRACE = 1 << 7,
    HAS_LESSON = 1 << 8,
    UNSAVED = 1 << 9, /* edits, or text without a file */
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
    {"next-note", HAS_LESSON | HAS_FUNCTION, next_note},
    {"previous-note", HAS_LESSON | HAS_FUNCTION, previous_note},
    {"next-match", HAS_FUNCTION, NULL, next_match},
    {"previous-match", HAS_FUNCTION, NULL, previous_match},
    {"reload", HAS_FILE, NULL, app_window_reload},
    {"open-example", ALWAYS, NULL, app_window_open_example},
    {"paste", ALWAYS, NULL, app_window_paste},
    {"choose-lesson", ALWAYS, NULL, choose_lesson},
    {"clear-recent", ALWAYS, NULL, app_recent_clear},
    {"save", UNSAVED, NULL, app_window_save},
    {"save-as", HAS_FILE, NULL, app_window_save_as},
    {"save-trace", HAS_TRACE, NULL, app_window_save_trace},
    {"save-reproducer", HAS_FAULT, NULL, app_window_save_reproducer},
    {"edit-copy", HAS_TRACE, NULL, app_window_edit_copy},
    {"show-error", HAS_FILE, NULL, show_error},
    {"find", ALWAYS, NULL, find},
    {"preferences", ALWAYS, NULL, app_preferences_show},
    {"close", ALWAYS, NULL, close_window},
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
    const AppSource *source = app_session_get_source(session);

    return (source ? HAS_FILE : 0) | (app_session_get_trace(session) ? HAS_TRACE : 0) |
           (app_session_get_lesson(session) ? HAS_LESSON : 0) |
           (source && (!source->has_file || app_session_is_modified(session)) ? UNSAVED : 0) |
           (app_session_get_function(session) ? HAS_FUNCTION : 0) |
           (app_session_get_fault(session) ? HAS_FAULT : 0) |
           (app_session_get_progress(session) ? RECORDING | HAS_STEPS | HAS_LATER : 0) |
           (count ? HAS_STEPS : 0) | (position ? HAS_EARLIER : 0) |
           (position < count ? HAS_LATER : 0);
}

static void enable(AppWindow *self, const char *name, gboolean enabled)
{
    g_simple_action_set_enabled(
        G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), name)), enabled);
}

void app_window_update_actions(AppWindow *self)
{
    Condition met = find_conditions(self->session);

    for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
        enable(self, commands[i].name, (commands[i].condition & ~met) == 0);
    enable(self, "edit", (met & HAS_FILE) != 0);
}

void app_window_init_actions(AppWindow *self)
{
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(GSimpleAction) action = g_simple_action_new(commands[i].name, NULL);
        g_object_set_data(G_OBJECT(action), "command", (gpointer)&commands[i]);
        g_signal_connect(action, "activate", G_CALLBACK(on_command), self);
        g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
    }
}
