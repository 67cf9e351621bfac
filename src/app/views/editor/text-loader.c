#include "app/views/editor/text-loader.h"

#include <glib/gi18n.h>
#include <sys/stat.h>

#define LARGEST_MIB 32
#define LONGEST_LINE 100000 /* GTK takes seconds to lay out a longer one */
#define PIECE_SIZE ((gsize)64 * 1024)

typedef struct {
    AppSource *source;
    AppTextFormat format;
    char *text;
    gsize n_inserted;
} Load;

static void load_free(gpointer data)
{
    Load *load = data;

    app_source_unref(load->source);
    g_free(load->text);
    g_free(load);
}

static GBytes *read_source(const AppSource *source, GError **error)
{
    g_autoptr(GFile) file = g_file_new_for_path(source->path);
    struct stat info = {.st_mode = S_IFREG};

    if (source->contents)
        info.st_size = g_bytes_get_size(source->contents);
    else
        stat(source->path, &info);
    if (info.st_size > LARGEST_MIB << 20)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                    _("The editor takes files of up to %d MiB."), LARGEST_MIB);
    else if (!S_ISREG(info.st_mode))
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("This is not a regular file."));
    else
        return source->contents ? g_bytes_ref(source->contents)
                                : g_file_load_bytes(file, NULL, NULL, error);
    return NULL;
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

static void read_text(GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
    Load *load = data;
    GError *error = NULL;
    g_autoptr(GBytes) bytes = read_source(load->source, &error);

    if (!bytes)
        g_task_return_error(task, error);
    else if (!(load->text = app_text_decode(bytes, &load->format)))
        g_task_return_new_error(task, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "%s",
                                _("This file is not text."));
    else if (has_long_line(load->text))
        g_task_return_new_error(task, G_IO_ERROR, G_IO_ERROR_FAILED,
                                _("The editor takes lines of up to %d bytes."), LONGEST_LINE);
    else
        g_task_return_boolean(task, TRUE);
}

/* A piece ends with a line, so that it splits no character and no CRLF. */
static gboolean insert_piece(gpointer task)
{
    GtkTextBuffer *buffer = g_task_get_source_object(task);
    Load *load = g_task_get_task_data(task);
    const char *start = load->text + load->n_inserted;
    const char *end = strchrnul(start + strnlen(start, PIECE_SIZE), '\n');
    GtkTextIter at;

    if (g_task_return_error_if_cancelled(task))
        return G_SOURCE_REMOVE;
    if (load->n_inserted == 0)
        gtk_text_buffer_set_text(buffer, "", 0);
    end += *end != '\0';
    gtk_text_buffer_get_end_iter(buffer, &at);
    gtk_text_buffer_insert(buffer, &at, start, end - start);
    load->n_inserted += end - start;
    if (!*end)
        g_task_return_boolean(task, TRUE);
    return *end ? G_SOURCE_CONTINUE : G_SOURCE_REMOVE;
}

static void on_read(GObject *unused, GAsyncResult *result, gpointer data)
{
    g_autoptr(GTask) task = data;
    GError *error = NULL;

    /* After drawing, but before the view's own work on the lines that are in. */
    if (g_task_propagate_boolean(G_TASK(result), &error))
        g_idle_add_full(GDK_PRIORITY_REDRAW + 1, insert_piece, g_object_ref(task), g_object_unref);
    else
        g_task_return_error(task, error);
}

void app_text_load_async(GtkTextBuffer *buffer, AppSource *source, GCancellable *cancellable,
                         GAsyncReadyCallback callback, gpointer data)
{
    Load *load = g_memdup2(&(Load){app_source_ref(source)}, sizeof(Load));
    GTask *task = g_task_new(buffer, cancellable, callback, data);
    g_autoptr(GTask) reading = g_task_new(NULL, cancellable, on_read, task);

    g_task_set_task_data(task, load, load_free);
    g_task_set_task_data(reading, load, NULL);
    g_task_run_in_thread(reading, read_text);
}

gboolean app_text_load_finish(GAsyncResult *result, AppTextFormat *format, GError **error)
{
    if (!g_task_propagate_boolean(G_TASK(result), error))
        return FALSE;
    *format = ((Load *)g_task_get_task_data(G_TASK(result)))->format;
    return TRUE;
}
