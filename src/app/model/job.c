#include "app/model/job.h"

struct AppJobs {
    const AppJobKind *kind;
    gpointer owner; /* NULL once freed; the running job then frees the rest */
    gpointer running;
    GCancellable *cancellable;
    gboolean requested;
};

AppJobs *app_jobs_new(const AppJobKind *kind, gpointer owner)
{
    AppJobs *jobs = g_new0(AppJobs, 1);

    jobs->kind = kind;
    jobs->owner = owner;
    return jobs;
}

void app_jobs_free(AppJobs *jobs)
{
    jobs->owner = NULL;
    if (jobs->running)
        g_cancellable_cancel(jobs->cancellable);
    else
        g_free(jobs);
}

static void work(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    AppJobs *jobs = data;

    jobs->kind->work(jobs->running, cancellable);
    g_task_return_boolean(task, TRUE);
}

static void on_done(GObject *source, GAsyncResult *result, gpointer data)
{
    AppJobs *jobs = data;

    if (!g_cancellable_is_cancelled(jobs->cancellable))
        jobs->kind->finish(jobs->owner, jobs->running);
    g_clear_pointer(&jobs->running, jobs->kind->free);
    g_clear_object(&jobs->cancellable);
    if (!jobs->owner)
        g_free(jobs);
    else if (jobs->requested)
        app_jobs_request(jobs);
}

void app_jobs_request(AppJobs *jobs)
{
    jobs->requested = jobs->running != NULL;
    if (jobs->running || !(jobs->running = jobs->kind->prepare(jobs->owner)))
        return;
    jobs->cancellable = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, jobs->cancellable, on_done, jobs);
    g_task_set_task_data(task, jobs, NULL);
    g_task_run_in_thread(task, work);
}

void app_jobs_cancel(AppJobs *jobs)
{
    jobs->requested = FALSE;
    g_cancellable_cancel(jobs->cancellable);
}

void app_jobs_restart(AppJobs *jobs)
{
    app_jobs_cancel(jobs);
    app_jobs_request(jobs);
}
