/* The ways to open something. Each first asks about unsaved edits. */
#include "app/window/private.h"

#include "app/start/recent.h"
#include "app/window/task.h"
#include "app/words.h"

#include <glib/gi18n.h>

static void open_source(AppWindow *self, AppSource *source, const char *pipeline,
                        gboolean prefers_own)
{
    g_autofree char *kept = g_strdup(pipeline);

    app_session_open(self->session, source, &(AppOpening){kept, prefers_own});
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

static void on_open_uri(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    AppWindow *self = window;
    const char *uri, *pipeline;

    g_variant_get(parameter, "(&s&s)", &uri, &pipeline);
    g_autoptr(GFile) file = g_file_new_for_uri(uri);
    gtk_menu_button_popdown(self->lessons_button);
    if (!app_window_check_local(self, file) || app_window_ask_first(self, "open-uri", parameter))
        return;
    g_autoptr(AppSource) source = app_source_new_for_file(g_file_peek_path(file));
    open_source(self, source, *pipeline ? pipeline : app_session_get_pipeline(self->session),
                !*pipeline);
}

void app_window_open_file(AppWindow *self, GFile *file)
{
    g_autofree char *uri = g_file_get_uri(file);

    g_action_group_activate_action(G_ACTION_GROUP(self), "open-uri",
                                   g_variant_new(APP_FILE_TO_OPEN, uri, ""));
}

/* The parameter is a name for the text, the text, and a pipeline or "". */
static void on_open_text(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    AppWindow *self = window;
    g_autoptr(GVariant) text = NULL;
    const char *name, *pipeline;

    if (app_window_ask_first(self, "open-text", parameter))
        return;
    g_variant_get(parameter, "(&s@ay&s)", &name, &text, &pipeline);
    g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(text);
    g_autoptr(AppSource) source = app_source_new_for_text(name, bytes);
    open_source(self, source, *pipeline ? pipeline : app_session_get_pipeline(self->session),
                !*pipeline);
}

static void open_text(AppWindow *self, const char *name, GBytes *text, const char *pipeline)
{
    g_action_group_activate_action(
        G_ACTION_GROUP(self), "open-text",
        g_variant_new("(s@ays)", name,
                      g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, text, TRUE), pipeline));
}

void app_window_open_example(AppWindow *self)
{
    g_autoptr(GBytes) text = g_resources_lookup_data("/org/phistep/Phistep/pick.ll", 0, NULL);

    open_text(self, "pick.ll", text, "explain-phi-types");
}

void app_window_reload(AppWindow *self)
{
    if (!app_session_get_source(self->session)->has_file ||
        !app_window_ask_first(self, "reload", NULL))
        app_session_reload(self->session);
}

/* ---- Dropping and pasting ------------------------------------------------------------------- */

static gboolean open_value(AppWindow *self, const GValue *value)
{
    const GSList *files = G_VALUE_HOLDS_BOXED(value) ? g_value_get_boxed(value) : NULL;
    const char *text = G_VALUE_HOLDS_STRING(value) ? g_value_get_string(value) : NULL;

    if (files) {
        app_window_open_file(self, files->data);
    } else if (text) {
        g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
        /* Translators: the name of text that was pasted. Keep ".ll". */
        open_text(self, _("pasted.ll"), bytes, "");
    }
    return files || text;
}

static void on_pasted(GObject *clipboard, GAsyncResult *result, gpointer window)
{
    g_autoptr(AppWindow) self = window;
    const GValue *value = gdk_clipboard_read_value_finish(GDK_CLIPBOARD(clipboard), result, NULL);

    if (gtk_window_get_application(GTK_WINDOW(self)) && !(value && open_value(self, value)))
        app_window_tell(self, _("The clipboard holds no text or file"));
}

void app_window_paste(AppWindow *self)
{
    GdkClipboard *clipboard = gtk_widget_get_clipboard(GTK_WIDGET(self));
    gboolean has_files =
        gdk_content_formats_contain_gtype(gdk_clipboard_get_formats(clipboard), GDK_TYPE_FILE_LIST);

    gdk_clipboard_read_value_async(clipboard, has_files ? GDK_TYPE_FILE_LIST : G_TYPE_STRING,
                                   G_PRIORITY_DEFAULT, NULL, on_pasted, g_object_ref(self));
}

/* ---- Bitcode and traces as text ------------------------------------------------------------- */

typedef struct {
    PhistepTrace *trace;
    char *name;
    GBytes *text;
} Copy;

static gboolean copy_work(gpointer data, GError **error)
{
    Copy *copy = data;
    g_autofree char *invalid = NULL;

    copy->text = phistep_trace_emit(copy->trace, 0, &invalid, NULL, error);
    return copy->text != NULL;
}

static void copy_done(AppWindow *self, gpointer data)
{
    const Copy *copy = data;
    g_autofree char *pipeline = g_utf8_make_valid(app_session_get_pipeline(self->session), -1);

    open_text(self, copy->name, copy->text, pipeline);
}

static void copy_free(gpointer data)
{
    Copy *copy = data;

    phistep_trace_unref(copy->trace);
    g_bytes_unref(copy->text);
    g_free(copy->name);
    g_free(copy);
}

void app_window_edit_copy(AppWindow *self)
{
    static const AppTaskKind copying = {copy_work, copy_done, copy_free};
    Copy copy = {phistep_trace_ref(app_session_get_trace(self->session)),
                 app_words_file_with(self->session, ".ll")};

    app_task_start(self, &copying, g_memdup2(&copy, sizeof copy));
}

void app_window_init_opening(AppWindow *self)
{
    static const GActionEntry actions[] = {
        {"open-uri", on_open_uri, APP_FILE_TO_OPEN},
        {"open-text", on_open_text, "(says)"},
    };
    GtkDropTarget *drop = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    g_signal_connect_swapped(drop, "drop", G_CALLBACK(open_value), self);
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(drop), GTK_PHASE_CAPTURE);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drop));
}
