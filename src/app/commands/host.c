#include "app/commands/host.h"

#include <glib/gi18n.h>

gboolean app_host_check_local(const AppHost *host, GFile *file)
{
    if (g_file_peek_path(file))
        return TRUE;
    g_autofree char *name = g_file_get_parse_name(file);
    g_autofree char *message = g_strdup_printf(_("%s: not a local file"), name);
    app_workspace_set_error(host->workspace, message);
    return FALSE;
}

typedef struct {
    AppHost host;
    const AppTaskKind *kind;
    gpointer data;
    GError *error;
} Task;

static void work(GTask *thread, gpointer window, gpointer data, GCancellable *cancellable)
{
    Task *task = data;

    g_task_return_boolean(thread, task->kind->work(task->data, &task->error));
}

/* GTask may drop its references on the other thread, so the window is held apart from it. */
static void on_done(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autofree Task *task = data;
    g_autoptr(GtkWindow) window = task->host.window;
    g_autoptr(GError) error = task->error;
    gboolean is_open = gtk_window_get_application(window) != NULL;

    if (error && is_open)
        app_workspace_set_error(task->host.workspace, error->message);
    else if (error)
        g_printerr("%s\n", error->message);
    else if (is_open)
        task->kind->done(&task->host, task->data);
    task->kind->free(task->data);
    g_application_unmark_busy(g_application_get_default());
    g_application_release(g_application_get_default());
}

void app_host_start_task(const AppHost *host, const AppTaskKind *kind, gpointer data)
{
    Task *task = g_memdup2(&(Task){*host, kind, data}, sizeof(Task));
    g_autoptr(GTask) thread = g_task_new(NULL, NULL, on_done, task);

    g_object_ref(host->window);
    g_application_hold(g_application_get_default());
    g_application_mark_busy(g_application_get_default());
    g_task_set_task_data(thread, task, NULL);
    g_task_run_in_thread(thread, work);
}
