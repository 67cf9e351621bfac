#include "app/graph/inquiries.h"

#include "app/job.h"

typedef struct {
    PhistepTrace *trace;
    PhistepId function;
    SceneQuestion question;
    PhistepState *state;
    SceneFindings *findings;
} Inquiry;

struct AppInquiries {
    void (*ready)(gpointer owner);
    gpointer owner;
    AppJobs *jobs;
    Inquiry *waiting; /* not yet begun; or NULL */
    Inquiry *last;    /* answered; or NULL */
    gboolean late;
};

static void inquiry_free(gpointer data)
{
    Inquiry *inquiry = data;

    g_clear_pointer(&inquiry->findings, scene_findings_free);
    g_clear_pointer(&inquiry->state, phistep_state_free);
    g_clear_pointer(&inquiry->trace, phistep_trace_unref);
    g_free((gpointer)inquiry->question.sought);
    g_free(inquiry);
}

static gpointer prepare(gpointer owner)
{
    AppInquiries *self = owner;

    if (self->waiting && self->last)
        self->waiting->state = g_steal_pointer(&self->last->state);
    return g_steal_pointer(&self->waiting);
}

static void work(gpointer job, GCancellable *cancellable)
{
    Inquiry *inquiry = job;

    if (!inquiry->state)
        inquiry->state = phistep_state_new(inquiry->trace, inquiry->function);
    inquiry->findings =
        scene_findings_new(inquiry->trace, inquiry->function, inquiry->state, &inquiry->question);
}

static void finish(gpointer owner, gpointer job)
{
    AppInquiries *self = owner;

    g_clear_pointer(&self->last, inquiry_free);
    self->last = g_memdup2(job, sizeof(Inquiry));
    *(Inquiry *)job = (Inquiry){0};
    self->late = self->waiting != NULL;
    self->ready(self->owner);
}

AppInquiries *app_inquiries_new(void (*ready)(gpointer owner), gpointer owner)
{
    static const AppJobKind kind = {prepare, work, finish, inquiry_free};
    AppInquiries *self = g_new(AppInquiries, 1);

    *self = (AppInquiries){ready, owner, app_jobs_new(&kind, self)};
    return self;
}

void app_inquiries_free(AppInquiries *self)
{
    app_inquiries_ask(self, NULL, 0, NULL);
    app_jobs_free(self->jobs);
    g_free(self);
}

void app_inquiries_ask(AppInquiries *self, PhistepTrace *trace, PhistepId function,
                       const SceneQuestion *question)
{
    self->late = trace && (question->subject || question->overlays || question->sought);
    g_clear_pointer(&self->waiting, inquiry_free);
    if (self->late) {
        self->waiting =
            g_memdup2(&(Inquiry){phistep_trace_ref(trace), function, *question}, sizeof(Inquiry));
        self->waiting->question.sought = g_strdup(question->sought);
    }
    if (self->late && self->last && self->last->trace == trace &&
        self->last->function == function) {
        app_jobs_request(self->jobs);
        return;
    }
    g_clear_pointer(&self->last, inquiry_free);
    app_jobs_restart(self->jobs);
}

const SceneFindings *app_inquiries_get(AppInquiries *self)
{
    return self->last ? self->last->findings : NULL;
}

gboolean app_inquiries_are_late(AppInquiries *self)
{
    return self->late;
}
