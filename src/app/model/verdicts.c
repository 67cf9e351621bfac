#include "app/model/verdicts.h"

#include "app/model/properties.h"
#include "pipeline/syntax.h"

#define ARRIVAL_INTERVAL_MS 200
#define FUNCTION_BUDGET ((guint64)4 * PHISTEP_CHECK_BUDGET)

G_DEFINE_FINAL_TYPE(AppVerdicts, app_verdicts, G_TYPE_OBJECT)

const PhistepJudgement *app_verdicts_get(AppVerdicts *self, const PhistepStep *step)
{
    return step ? g_hash_table_lookup(self->judgements, GUINT_TO_POINTER(step->number)) : NULL;
}

gboolean app_judgement_blames(const PhistepJudgement *judgement)
{
    return judgement && judgement->witness && judgement->step == judgement->last_step;
}

/* A witness outweighs all else: a step that was tested, or proved for one of the functions that it
 * edits, may be refuted by a later examination. */
static gboolean outweighs(const PhistepJudgement *later, const PhistepJudgement *known)
{
    return known->verdict == PHISTEP_VERDICT_UNKNOWN ||
           (later->verdict == PHISTEP_VERDICT_REFUTED && known->verdict != PHISTEP_VERDICT_REFUTED);
}

/* Takes the judgement. */
static void keep(AppVerdicts *self, PhistepJudgement *judgement)
{
    gpointer key = GUINT_TO_POINTER(judgement->step);
    const PhistepJudgement *known = g_hash_table_lookup(self->judgements, key);

    if (known && !outweighs(judgement, known)) {
        phistep_judgement_free(judgement);
        return;
    }
    g_hash_table_insert(self->judgements, key, judgement);
    if (app_judgement_blames(judgement) &&
        (!self->refutation || judgement->step < self->refutation->step))
        self->refutation = judgement;
}

static gboolean take_arrivals(gpointer data)
{
    AppVerdicts *self = data;
    int count = g_async_queue_length(self->arrivals);

    for (int i = 0; i < count; i++)
        keep(self, g_async_queue_pop(self->arrivals));
    if (count > 0)
        g_signal_emit_by_name(self, "changed");
    return G_SOURCE_CONTINUE;
}

static void stop_listening(AppVerdicts *self)
{
    g_clear_handle_id(&self->timer, g_source_remove);
    g_clear_pointer(&self->arrivals, g_async_queue_unref);
    self->is_examining = FALSE;
}

/* ---- The job -------------------------------------------------------------------------------- */

typedef struct {
    PhistepTrace *trace;
    PhistepProof proof;
    GAsyncQueue *arrivals;
    GError *error;
} Examination;

/* The number of the function's first step without a verdict, or 0. */
static guint find_unjudged(AppVerdicts *self)
{
    for (guint position = 1; position <= self->cursor->n_steps; position++) {
        const PhistepStep *step = app_cursor_get_step(self->cursor, position);
        if (!app_verdicts_get(self, step))
            return step->number;
    }
    return 0;
}

static gboolean was_examined(AppVerdicts *self, PhistepId function)
{
    return g_hash_table_contains(self->examined, GUINT_TO_POINTER(function));
}

/* Its `budget` is 0 if there is nothing to do. */
static PhistepProof choose_proof(AppVerdicts *self)
{
    AppCursor *cursor = self->cursor;

    if (self->wanted_step)
        return (PhistepProof){cursor->function, .first_step = self->wanted_step,
                              .budget = FUNCTION_BUDGET};
    /* Examining runs the passes again, which must not write files or open viewers unasked. */
    if (!cursor->complete || self->is_stopped ||
        pipeline_reaches_outside(phistep_trace_get_pipeline(cursor->trace)))
        return (PhistepProof){0};

    guint first_step = was_examined(self, cursor->function) ? 0 : find_unjudged(self);
    if (first_step)
        return (PhistepProof){cursor->function, .first_step = first_step,
                              .budget = FUNCTION_BUDGET};
    if (was_examined(self, PHISTEP_WHOLE_MODULE) ||
        cursor->n_steps == phistep_trace_count_steps(cursor->trace, PHISTEP_WHOLE_MODULE))
        return (PhistepProof){0};
    return (PhistepProof){.budget = PHISTEP_CHECK_BUDGET};
}

static gpointer prepare(gpointer owner)
{
    AppVerdicts *self = owner;
    Examination examination = {.proof = choose_proof(self)};

    if (!examination.proof.budget)
        return NULL;
    self->wanted_step = 0;
    self->function = examination.proof.function;
    self->arrivals = g_async_queue_new_full((GDestroyNotify)phistep_judgement_free);
    self->timer = g_timeout_add(ARRIVAL_INTERVAL_MS, take_arrivals, self);
    self->is_examining = TRUE;
    g_clear_pointer(&self->error, g_free);
    g_signal_emit_by_name(self, "changed");
    examination.trace = phistep_trace_ref(self->cursor->trace);
    examination.arrivals = g_async_queue_ref(self->arrivals);
    return g_memdup2(&examination, sizeof examination);
}

static void on_judgement(PhistepTrace *trace, const PhistepJudgement *judgement, gpointer arrivals)
{
    g_async_queue_push(arrivals, phistep_judgement_copy(judgement));
}

static void work(gpointer job, GCancellable *cancellable)
{
    Examination *examination = job;

    phistep_trace_prove(examination->trace, &examination->proof, on_judgement,
                        examination->arrivals, cancellable, &examination->error);
}

static void finish(gpointer owner, gpointer job)
{
    AppVerdicts *self = owner;
    const Examination *examination = job;

    take_arrivals(self);
    stop_listening(self);
    g_hash_table_add(self->examined, GUINT_TO_POINTER(examination->proof.function));
    self->error = examination->error ? g_strdup(examination->error->message) : NULL;
    self->is_stopped |= self->error != NULL;
    app_jobs_request(self->jobs);
    g_signal_emit_by_name(self, "changed");
}

static void examination_free(gpointer job)
{
    Examination *examination = job;

    phistep_trace_unref(examination->trace);
    g_async_queue_unref(examination->arrivals);
    g_clear_error(&examination->error);
    g_free(examination);
}

/* ---- Following the cursor ------------------------------------------------------------------- */

static void cancel(AppVerdicts *self)
{
    app_jobs_cancel(self->jobs);
    stop_listening(self);
    self->wanted_step = 0;
}

void app_verdicts_stop(AppVerdicts *self)
{
    if (self->arrivals)
        take_arrivals(self);
    cancel(self);
    self->is_stopped = TRUE;
    g_signal_emit_by_name(self, "changed");
}

void app_verdicts_examine_from_here(AppVerdicts *self)
{
    const PhistepStep *step = app_cursor_get_current_step(self->cursor);

    cancel(self);
    self->wanted_step = step ? step->number : 0;
    app_jobs_request(self->jobs);
}

static void on_recording_changed(AppVerdicts *self)
{
    cancel(self);
    self->is_stopped = FALSE;
    self->refutation = NULL;
    g_clear_pointer(&self->error, g_free);
    g_hash_table_remove_all(self->judgements);
    g_hash_table_remove_all(self->examined);
}

/* This is also notified for a new function. */
static void on_complete(AppVerdicts *self)
{
    if (self->function != PHISTEP_WHOLE_MODULE)
        cancel(self);
    app_jobs_request(self->jobs);
    g_signal_emit_by_name(self, "changed");
}

AppVerdicts *app_verdicts_new(AppCursor *cursor)
{
    AppVerdicts *self = g_object_new(APP_TYPE_VERDICTS, NULL);

    self->cursor = cursor;
    app_follow(cursor, "recording", on_recording_changed, self);
    app_follow(cursor, "complete", on_complete, self);
    return self;
}

static void app_verdicts_dispose(GObject *object)
{
    stop_listening(APP_VERDICTS(object));
    g_clear_pointer(&APP_VERDICTS(object)->jobs, app_jobs_free);
    G_OBJECT_CLASS(app_verdicts_parent_class)->dispose(object);
}

static void app_verdicts_finalize(GObject *object)
{
    g_hash_table_unref(APP_VERDICTS(object)->judgements);
    g_hash_table_unref(APP_VERDICTS(object)->examined);
    g_free(APP_VERDICTS(object)->error);
    G_OBJECT_CLASS(app_verdicts_parent_class)->finalize(object);
}

static void app_verdicts_class_init(AppVerdictsClass *class)
{
    G_OBJECT_CLASS(class)->dispose = app_verdicts_dispose;
    G_OBJECT_CLASS(class)->finalize = app_verdicts_finalize;
    app_install_signal(class, "changed", G_TYPE_NONE);
}

static void app_verdicts_init(AppVerdicts *self)
{
    static const AppJobKind kind = {prepare, work, finish, examination_free};

    self->jobs = app_jobs_new(&kind, self);
    self->judgements =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)phistep_judgement_free);
    self->examined = g_hash_table_new(NULL, NULL);
}
