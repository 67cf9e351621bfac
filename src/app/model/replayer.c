#include "app/model/replayer.h"

#include "app/model/job.h"

typedef struct {
    AppReplay replay;
    const AppReplayKind *kind;
    gpointer result;
} Job;

struct AppReplayer {
    AppCursor *cursor;
    const AppReplayKind *kind;
    gpointer owner;
    AppJobs *jobs;
    PhistepState *state; /* of the cursor's function, between jobs; or NULL */
    gpointer memo;
};

static gpointer prepare(gpointer owner)
{
    AppReplayer *self = owner;
    PhistepId function = self->cursor->function;

    if (!function)
        return NULL;
    Job job = {{phistep_trace_ref(self->cursor->trace), function, self->cursor->position,
                g_steal_pointer(&self->state), self->cursor->at_result,
                g_steal_pointer(&self->memo)},
               self->kind};
    return g_memdup2(&job, sizeof job);
}

static void work(gpointer data, GCancellable *cancellable)
{
    Job *job = data;

    if (!job->replay.state)
        job->replay.state = phistep_state_new(job->replay.trace, job->replay.function);
    if (!job->replay.memo && job->kind->new_memo)
        job->replay.memo = job->kind->new_memo(job->replay.trace, job->replay.function);
    job->result = job->kind->compute(&job->replay);
}

static void finish(gpointer owner, gpointer data)
{
    AppReplayer *self = owner;
    Job *job = data;

    self->state = g_steal_pointer(&job->replay.state);
    self->memo = g_steal_pointer(&job->replay.memo);
    self->kind->show(self->owner, g_steal_pointer(&job->result), job->replay.position);
}

static void job_free(gpointer data)
{
    Job *job = data;

    g_clear_pointer(&job->result, job->kind->free);
    g_clear_pointer(&job->replay.state, phistep_state_free);
    g_clear_pointer(&job->replay.memo, job->kind->free_memo);
    phistep_trace_unref(job->replay.trace);
    g_free(job);
}

static void leave_function(AppReplayer *self)
{
    app_jobs_cancel(self->jobs);
    g_clear_pointer(&self->state, phistep_state_free);
    g_clear_pointer(&self->memo, self->kind->free_memo);
}

AppReplayer *app_replayer_new(AppCursor *cursor, const AppReplayKind *kind, gpointer owner)
{
    static const AppJobKind job = {prepare, work, finish, job_free};
    AppReplayer *self = g_new(AppReplayer, 1);

    *self = (AppReplayer){cursor, kind, owner, app_jobs_new(&job, self)};
    g_signal_connect_swapped(cursor, "notify::function", G_CALLBACK(leave_function), self);
    return self;
}

void app_replayer_free(AppReplayer *self)
{
    g_signal_handlers_disconnect_by_data(self->cursor, self);
    leave_function(self);
    app_jobs_free(self->jobs);
    g_free(self);
}

void app_replayer_request(AppReplayer *self)
{
    app_jobs_request(self->jobs);
}
