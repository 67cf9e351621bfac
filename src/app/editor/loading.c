/* Gets the source's text into the editor without holding up the window. */
#include "app/editor/editor-private.h"

#include <glib/gi18n.h>
#include <sys/stat.h>

#define LARGEST_MIB 32
#define LONGEST_LINE 100000 /* GTK takes seconds to lay out a longer one */
#define PIECE_SIZE ((gsize)64 * 1024)

typedef struct {
    AppSource *source;
    AppTextFormat format;
    char *text;
    char *refusal;
    gboolean is_binary;
} Load;

static gpointer load_prepare(gpointer owner)
{
    AppEditor *self = owner;
    AppSource *source = app_session_get_source(app_pane_get_session(self));

    if (!self->is_stale || !source || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return NULL;
    self->is_stale = FALSE;
    return g_memdup2(&(Load){app_source_ref(source)}, sizeof(Load));
}

static GBytes *read_source(const AppSource *source, char **refusal)
{
    g_autoptr(GFile) file = g_file_new_for_path(source->path);
    g_autoptr(GError) error = NULL;
    struct stat info = {.st_mode = S_IFREG};
    GBytes *bytes = NULL;

    if (source->contents)
        info.st_size = g_bytes_get_size(source->contents);
    else
        stat(source->path, &info);
    if (info.st_size > LARGEST_MIB << 20)
        *refusal = g_strdup_printf(_("The editor takes files of up to %d MiB."), LARGEST_MIB);
    else if (source->contents)
        bytes = g_bytes_ref(source->contents);
    else if (!S_ISREG(info.st_mode))
        *refusal = g_strdup(_("This is not a regular file."));
    else if (!(bytes = g_file_load_bytes(file, NULL, NULL, &error)))
        *refusal = g_strdup(error->message);
    return bytes;
}

static gboolean has_long_line(const char *text)
{
    for (const char *end; *text; text = end + (*end != '\0')) {
        end = strchrnul(text, '\n');
        if (end - text > LONGEST_LINE)
            return TRUE;
    }
    return FALSE;
}

static void load_work(gpointer job, GCancellable *cancellable)
{
    Load *load = job;
    g_autoptr(GBytes) bytes = read_source(load->source, &load->refusal);

    if (!bytes)
        return;
    load->text = app_text_decode(bytes, &load->format);
    load->is_binary = !load->text;
    if (load->is_binary)
        load->refusal = g_strdup(_("This file is not text."));
    else if (has_long_line(load->text))
        load->refusal =
            g_strdup_printf(_("The editor takes lines of up to %d bytes."), LONGEST_LINE);
}

static void finish_loading(AppEditor *self)
{
    g_clear_pointer(&self->unloaded, g_free);
    gtk_text_buffer_set_modified(self->buffer, FALSE);
    gtk_text_buffer_set_enable_undo(self->buffer, TRUE);
    gtk_text_view_set_editable(self->view, TRUE);
    app_editor_mark_error(self);
    if (self->line_to_keep >= 0)
        app_editor_go_to_line(self, self->line_to_keep);
    else
        app_editor_go_to_function(self);
    if (self->line_to_keep < 0 && gtk_widget_has_focus(GTK_WIDGET(self->view)))
        app_editor_focus(self);
}

/* A piece ends with a line, so that it splits no character and no CRLF. */
static gboolean load_piece(gpointer data)
{
    AppEditor *self = data;
    const char *start = self->unloaded + self->n_loaded;
    const char *end = strchrnul(start + strnlen(start, PIECE_SIZE), '\n');
    GtkTextIter at;

    end += *end != '\0';
    gtk_text_buffer_get_end_iter(self->buffer, &at);
    gtk_text_buffer_insert(self->buffer, &at, start, end - start);
    self->n_loaded += end - start;
    if (*end)
        return G_SOURCE_CONTINUE;
    self->load_source = 0;
    finish_loading(self);
    return G_SOURCE_REMOVE;
}

static void choose_language(AppEditor *self, const char *path)
{
    GtkSourceLanguageManager *languages = gtk_source_language_manager_get_default();
    g_autofree char *type = g_content_type_guess(path, NULL, 0, NULL);
    const char *id = g_content_type_is_a(type, "text/x-csrc") ? "cpp" : "phistep-llvm";

    gtk_source_buffer_set_language(GTK_SOURCE_BUFFER(self->buffer),
                                   gtk_source_language_manager_get_language(languages, id));
}

static void load_finish(gpointer owner, gpointer job)
{
    AppEditor *self = owner;
    Load *load = job;
    GtkTextIter cursor;

    gtk_text_buffer_get_iter_at_mark(self->buffer, &cursor,
                                     gtk_text_buffer_get_insert(self->buffer));
    self->line_to_keep = g_strcmp0(self->loaded_path, load->source->path) == 0
                             ? gtk_text_iter_get_line(&cursor)
                             : -1;
    g_free(self->loaded_path);
    self->loaded_path = g_strdup(load->source->path);
    gtk_text_buffer_set_enable_undo(self->buffer, FALSE);
    gtk_text_buffer_set_text(self->buffer, "", 0);
    gtk_stack_set_visible_child_name(self->pages, load->refusal ? "refusal" : "text");
    if (load->refusal) {
        g_autofree char *markup = g_markup_escape_text(load->refusal, -1);
        adw_status_page_set_description(self->refusal, markup);
        gtk_widget_set_visible(self->copy_button, load->is_binary);
        return;
    }
    choose_language(self, load->source->path);
    self->format = load->format;
    self->unloaded = g_steal_pointer(&load->text);
    self->n_loaded = 0;
    /* After drawing, but before the view's own work on the lines that are in. */
    self->load_source = g_idle_add_full(GDK_PRIORITY_REDRAW + 1, load_piece, self, NULL);
}

static void load_free(gpointer job)
{
    Load *load = job;

    app_source_unref(load->source);
    g_free(load->text);
    g_free(load->refusal);
    g_free(load);
}

void app_editor_forget_text(AppEditor *self)
{
    gtk_text_view_set_editable(self->view, FALSE);
    g_clear_handle_id(&self->run_source, g_source_remove);
    g_clear_handle_id(&self->load_source, g_source_remove);
    g_clear_pointer(&self->unloaded, g_free);
    g_clear_pointer(&self->marked_error, g_free);
    self->is_stale = TRUE;
    app_jobs_restart(self->loads);
}

void app_editor_init_loading(AppEditor *self)
{
    static const AppJobKind load = {load_prepare, load_work, load_finish, load_free};

    self->loads = app_jobs_new(&load, self);
    g_signal_connect_data(self, "map", G_CALLBACK(app_jobs_request), self->loads, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}
