/* The window's actions that have a state: which parts are shown, and how passes are run. */
#include "app/window/private.h"

#include "app/labels.h"
#include "app/settings.h"

#define EDITOR_SHARE 0.38

gboolean app_window_is_on(AppWindow *self, const char *mode)
{
    g_autoptr(GVariant) state = g_action_group_get_action_state(G_ACTION_GROUP(self), mode);

    return g_variant_get_boolean(state);
}

void app_window_switch(AppWindow *self, const char *mode, gboolean on)
{
    if (on != app_window_is_on(self, mode))
        g_action_group_change_action_state(G_ACTION_GROUP(self), mode, g_variant_new_boolean(on));
}

/* ---- What is shown -------------------------------------------------------------------------- */

/* The editor takes the step list's place, and in a narrow window the inspector's too. */
void app_window_arrange(AppWindow *self)
{
    gboolean presenting = app_window_is_on(self, "present");
    gboolean editing = !presenting && app_window_is_on(self, "edit");
    gboolean has_steps =
        app_session_get_function(self->session) || app_session_get_progress(self->session);

    gtk_widget_set_visible(self->header, !presenting);
    gtk_widget_set_visible(self->transport, !presenting && has_steps);
    gtk_widget_set_visible(GTK_WIDGET(self->step_list),
                           !presenting && !editing && app_window_is_on(self, "step-list"));
    gtk_widget_set_visible(GTK_WIDGET(self->inspector), !(editing && self->narrow));
    if (self->editor)
        gtk_widget_set_visible(GTK_WIDGET(self->editor), editing);
    if (editing != app_session_is_editing(self->session))
        app_session_set_editing(self->session, editing);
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

static void keep_state(GSimpleAction *action, GVariant *state)
{
    g_simple_action_set_state(action, state);
    app_settings_store(g_action_get_name(G_ACTION(action)), state);
}

/* Setting them throws away the layout that is under way. */
void app_window_apply_picture_options(AppWindow *self)
{
    SceneOptions old = app_graph_view_get_options(self->graph);
    SceneOptions options = {
        .details = app_window_is_on(self, "details"),
        .mangled = app_window_is_on(self, "mangled"),
        .near = app_window_is_on(self, "near"),
    };

    if (options.details != old.details || options.mangled != old.mangled ||
        options.near != old.near)
        app_graph_view_set_options(self->graph, options);
}

static void change_picture(GSimpleAction *action, GVariant *state, gpointer window)
{
    keep_state(action, state);
    app_window_apply_picture_options(window);
}

static void change_step_list(GSimpleAction *action, GVariant *state, gpointer window)
{
    keep_state(action, state);
    app_window_arrange(window);
    app_window_focus_view(window);
}

static void change_editing(GSimpleAction *action, GVariant *state, gpointer window)
{
    AppWindow *self = window;
    gboolean editing = g_variant_get_boolean(state);

    g_simple_action_set_state(action, state);
    if (editing && !self->editor) {
        self->editor = g_object_new(APP_TYPE_EDITOR, NULL);
        app_pane_attach_all(GTK_WIDGET(self->editor), self->session);
        gtk_paned_set_start_child(self->editor_panes, GTK_WIDGET(self->editor));
        gtk_paned_set_position(self->editor_panes,
                               gtk_widget_get_width(GTK_WIDGET(self)) * EDITOR_SHARE);
    }
    app_window_switch(self, "present", FALSE);
    app_window_arrange(self);
    if (editing)
        app_editor_focus(self->editor);
    else
        app_window_focus_view(self);
}

static void change_presenting(GSimpleAction *action, GVariant *state, gpointer window)
{
    AppWindow *self = window;
    gboolean presenting = g_variant_get_boolean(state);

    g_simple_action_set_state(action, state);
    g_object_set(self, "fullscreened", presenting, NULL);
    app_set_css_class(self, "presenting", presenting);
    app_inspector_set_brief(self->inspector, presenting);
    app_window_arrange(self);
    app_window_focus_view(self);
}

/* ---- How passes are run --------------------------------------------------------------------- */

static void change_optnone(GSimpleAction *action, GVariant *state, gpointer session)
{
    g_simple_action_set_state(action, state);
    app_session_get_options(session)->ignore_optnone = g_variant_get_boolean(state);
    app_session_run_again(session, 0);
}

static void change_llvm(GSimpleAction *action, GVariant *state, gpointer session)
{
    g_simple_action_set_state(action, state);
    app_session_get_options(session)->llvm_version = g_variant_get_uint32(state);
    app_session_run_again(session, 0);
}

/* A saved trace has the version that recorded it. */
static void follow_llvm(GSimpleAction *action, AppChanges changes, AppSession *session)
{
    PhistepTrace *trace = app_session_get_trace(session);

    if (trace && changes & APP_CHANGED_TRACE)
        g_simple_action_set_state(action, g_variant_new_uint32(g_ascii_strtoull(
                                              phistep_trace_get_llvm_version(trace), NULL, 10)));
}

static void change_run_line(GSimpleAction *action, GVariant *state, gpointer session)
{
    app_session_set_run_line(session, g_variant_get_int32(state));
}

static void follow_run_line(GSimpleAction *action, AppChanges changes, AppSession *session)
{
    g_simple_action_set_state(action, g_variant_new_int32(app_session_get_run_line(session)));
}

static GSimpleAction *add_mode(AppWindow *self, const char *name, GVariant *state, gpointer change,
                               gpointer data)
{
    gboolean is_switch = g_variant_is_of_type(state, G_VARIANT_TYPE_BOOLEAN);
    g_autoptr(GSimpleAction) action =
        g_simple_action_new_stateful(name, is_switch ? NULL : g_variant_get_type(state), state);

    g_signal_connect(action, "change-state", change, data);
    g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
    return action;
}

static void add_kept_mode(AppWindow *self, const char *name, gpointer change)
{
    g_autoptr(GVariant) state = g_settings_get_value(app_get_settings(), name);

    add_mode(self, name, state, change, self);
}

static void add_run_modes(AppWindow *self, AppSession *session)
{
    const PhistepRequest *options = app_session_get_options(session);
    g_autoptr(GArray) versions = phistep_list_llvm_versions();
    guint version = options->llvm_version ?: versions->len ? g_array_index(versions, guint, 0) : 0;
    GSimpleAction *llvm =
        add_mode(self, "llvm", g_variant_new_uint32(version), change_llvm, session);
    GSimpleAction *run_line =
        add_mode(self, "run-line", g_variant_new_int32(0), change_run_line, session);

    add_mode(self, "ignore-optnone", g_variant_new_boolean(options->ignore_optnone), change_optnone,
             session);
    g_signal_connect_object(session, "changed", G_CALLBACK(follow_llvm), llvm, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "changed", G_CALLBACK(follow_run_line), run_line,
                            G_CONNECT_SWAPPED);
    follow_llvm(llvm, APP_CHANGED_TRACE, session);
    follow_run_line(run_line, APP_CHANGED_TRACE, session);
}

void app_window_init_modes(AppWindow *self)
{
    add_mode(self, "view", g_variant_new_string("graph"), change_view, self);
    add_mode(self, "edit", g_variant_new_boolean(FALSE), change_editing, self);
    add_mode(self, "present", g_variant_new_boolean(FALSE), change_presenting, self);
    add_kept_mode(self, "step-list", change_step_list);
    add_kept_mode(self, "details", change_picture);
    add_kept_mode(self, "mangled", change_picture);
    add_kept_mode(self, "near", change_picture);
    add_run_modes(self, self->session);
}
