/* Slow work for a widget, off the UI thread. One job runs at a time, and all the requests made
 * meanwhile become one more job, so holding a key down never builds a queue. */
#pragma once

#include <gio/gio.h>

typedef struct {
    gpointer (*prepare)(gpointer owner); /* gathers the job's input; NULL if there is none */
    void (*work)(gpointer job, GCancellable *cancellable); /* on another thread */
    void (*finish)(gpointer owner, gpointer job);          /* unless the job was dropped */
    GDestroyNotify free;
} AppJobKind;

typedef struct AppJobs AppJobs;

AppJobs *app_jobs_new(const AppJobKind *kind, gpointer owner);

/* The owner is not called again. */
void app_jobs_free(AppJobs *jobs);

/* The running job still finishes: a slightly old result is better than none. */
void app_jobs_request(AppJobs *jobs);

/* The running job's result would be wrong, so it is cancelled and dropped. */
void app_jobs_restart(AppJobs *jobs);

/* Like app_jobs_restart(), but starts no other. */
void app_jobs_cancel(AppJobs *jobs);
