#include "app/window/task.h"

typedef struct {
    const AppTaskKind *kind;
    gpointer data;
    GError *error;
} Task;

static void work(GTask *thread, gpointer window, gpointer data, GCancellable *cancellable)
{
    Task *task = data;

    g_task_return_boolean(thread, task->kind->work(task->data, &task->error));
}

static void on_done(GObject *source, GAsyncResult *result, gpointer application)
{
    AppWindow *window = APP_WINDOW(source);
    g_autofree Task *task = g_task_get_task_data(G_TASK(result));
    g_autoptr(GError) error = task->error;
    gboolean is_open = gtk_window_get_application(GTK_WINDOW(window)) != NULL;

    if (error && is_open)
        app_session_set_error(app_window_get_session(window), error->message);
    else if (error)
        g_printerr("%s\n", error->message);
    else if (is_open)
        task->kind->done(window, task->data);
    task->kind->free(task->data);
    g_application_unmark_busy(application);
    g_application_release(application);
}

void app_task_start(AppWindow *window, const AppTaskKind *kind, gpointer data)
{
    GApplication *application = g_application_get_default();
    g_autoptr(GTask) thread = g_task_new(window, NULL, on_done, application);
    Task task = {kind, data};

    g_application_hold(application);
    g_application_mark_busy(application);
    g_task_set_task_data(thread, g_memdup2(&task, sizeof task), NULL);
    g_task_run_in_thread(thread, work);
}
