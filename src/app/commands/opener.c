#include "app/commands/opener.h"

#include "app/commands/dialogs.h"
#include "app/views/start/recent.h"

#include <glib/gi18n.h>

struct AppOpener {
    AppHost host;
    AppSaver *saver;
};

static void on_open_uri(AppOpener *self, GVariant *parameter)
{
    const char *uri, *pipeline;

    g_variant_get(parameter, "(&s&s)", &uri, &pipeline);
    g_autoptr(GFile) file = g_file_new_for_uri(uri);
    if (!app_host_check_local(&self->host, file) ||
        app_saver_ask_first(self->saver, "open-uri", parameter))
        return;
    g_autoptr(AppSource) source = app_source_new_for_file(g_file_peek_path(file));
    app_workspace_open(self->host.workspace, source, *pipeline ? pipeline : NULL, NULL, 0);
}

static void open_file(AppOpener *self, GFile *file)
{
    g_autofree char *uri = g_file_get_uri(file);

    g_action_group_activate_action(G_ACTION_GROUP(self->host.window), "open-uri",
                                   g_variant_new(APP_FILE_TO_OPEN, uri, ""));
}

static void open_path(gpointer self, const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);

    open_file(self, file);
}

static void choose_file(AppOpener *self)
{
    app_dialog_open(&self->host, open_path, self);
}

/* The parameter is a name for the text, the text, and a pipeline or "". */
static void on_open_text(AppOpener *self, GVariant *parameter)
{
    g_autoptr(GVariant) text = NULL;
    const char *name, *pipeline;

    if (app_saver_ask_first(self->saver, "open-text", parameter))
        return;
    g_variant_get(parameter, "(&s@ay&s)", &name, &text, &pipeline);
    g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(text);
    g_autoptr(AppSource) source = app_source_new_for_text(name, bytes);
    app_workspace_open(self->host.workspace, source, *pipeline ? pipeline : NULL, NULL, 0);
}

static void open_text(const AppHost *host, const char *name, GBytes *text, const char *pipeline)
{
    g_action_group_activate_action(
        G_ACTION_GROUP(host->window), "open-text",
        g_variant_new("(s@ays)", name,
                      g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, text, TRUE), pipeline));
}

static void open_example(AppOpener *self)
{
    g_autoptr(GBytes) text = g_resources_lookup_data("/org/phistep/Phistep/pick.ll", 0, NULL);

    open_text(&self->host, "pick.ll", text, "explain-phi-types");
}

static void reload(AppOpener *self)
{
    if (!self->host.workspace->document->source->has_file ||
        !app_saver_ask_first(self->saver, "reload", NULL))
        app_workspace_reload(self->host.workspace);
}

/* ---- Dropping and pasting ------------------------------------------------------------------- */

static gboolean open_value(AppOpener *self, const GValue *value)
{
    const GSList *files = G_VALUE_HOLDS_BOXED(value) ? g_value_get_boxed(value) : NULL;
    const char *text = G_VALUE_HOLDS_STRING(value) ? g_value_get_string(value) : NULL;

    if (files) {
        open_file(self, files->data);
    } else if (text) {
        g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
        /* Translators: the name of text that was pasted. Keep ".ll". */
        open_text(&self->host, _("pasted.ll"), bytes, "");
    }
    return files || text;
}

static void on_pasted(GObject *clipboard, GAsyncResult *result, gpointer opener)
{
    AppOpener *self = opener;
    g_autoptr(GtkWindow) window = self->host.window;
    const GValue *value = gdk_clipboard_read_value_finish(GDK_CLIPBOARD(clipboard), result, NULL);

    if (gtk_window_get_application(window) && !(value && open_value(self, value)))
        app_workspace_tell(self->host.workspace, "%s", _("The clipboard holds no text or file"));
}

static void paste(AppOpener *self)
{
    GdkClipboard *clipboard = gtk_widget_get_clipboard(GTK_WIDGET(g_object_ref(self->host.window)));
    gboolean has_files =
        gdk_content_formats_contain_gtype(gdk_clipboard_get_formats(clipboard), GDK_TYPE_FILE_LIST);

    gdk_clipboard_read_value_async(clipboard, has_files ? GDK_TYPE_FILE_LIST : G_TYPE_STRING,
                                   G_PRIORITY_DEFAULT, NULL, on_pasted, self);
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

static void copy_done(const AppHost *host, gpointer data)
{
    const Copy *copy = data;
    g_autofree char *pipeline = g_utf8_make_valid(host->workspace->pipeline, -1);

    open_text(host, copy->name, copy->text, pipeline);
}

static void copy_free(gpointer data)
{
    Copy *copy = data;

    phistep_trace_unref(copy->trace);
    g_bytes_unref(copy->text);
    g_free(copy->name);
    g_free(copy);
}

static void edit_copy(AppOpener *self)
{
    static const AppTaskKind copying = {copy_work, copy_done, copy_free};
    AppWorkspace *workspace = self->host.workspace;
    Copy copy = {phistep_trace_ref(workspace->cursor->trace),
                 app_source_suggest_name(workspace->document->source, ".ll")};

    app_host_start_task(&self->host, &copying, g_memdup2(&copy, sizeof copy));
}

AppOpener *app_opener_new(const AppHost *host, AppSaver *saver)
{
    static const AppCommand commands[] = {
        {"open", APP_NEEDS_NOTHING, G_CALLBACK(choose_file)},
        {"open-uri", APP_NEEDS_NOTHING, G_CALLBACK(on_open_uri),
         .parameter_type = APP_FILE_TO_OPEN},
        {"open-text", APP_NEEDS_NOTHING, G_CALLBACK(on_open_text), .parameter_type = "(says)"},
        {"open-example", APP_NEEDS_NOTHING, G_CALLBACK(open_example)},
        {"paste", APP_NEEDS_NOTHING, G_CALLBACK(paste)},
        {"clear-recent", APP_NEEDS_NOTHING, G_CALLBACK(app_recent_clear)},
        {"reload", APP_NEEDS_SOURCE, G_CALLBACK(reload)},
        {"edit-copy", APP_NEEDS_TRACE, G_CALLBACK(edit_copy)},
        {0},
    };
    AppOpener *self = g_memdup2(&(AppOpener){*host, saver}, sizeof(AppOpener));
    GtkDropTarget *drop = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

    app_commands_add(host, commands, self);
    g_signal_connect_swapped(drop, "drop", G_CALLBACK(open_value), self);
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(drop), GTK_PHASE_CAPTURE);
    gtk_widget_add_controller(GTK_WIDGET(host->window), GTK_EVENT_CONTROLLER(drop));
    return self;
}
