#include "app/model/compare/alignment.h"

G_DEFINE_FINAL_TYPE(AppAlignment, app_alignment, G_TYPE_OBJECT)

typedef struct {
    PhistepTrace *traces[2];
    PhistepId function;
    PhistepId counterpart;
    GArray *found;
} Job;

static gpointer prepare(gpointer owner)
{
    const AppAlignment *self = owner;

    if (!self->cursor->complete || self->other->state != APP_RECORDING_FINISHED)
        return NULL;
    return g_memdup2(
        &(Job){{phistep_trace_ref(self->other->trace), phistep_trace_ref(self->cursor->trace)},
               self->cursor->function},
        sizeof(Job));
}

static void job_free(gpointer data)
{
    Job *job = data;

    phistep_trace_unref(job->traces[0]);
    phistep_trace_unref(job->traces[1]);
    g_clear_pointer(&job->found, g_array_unref);
    g_free(job);
}

/* ---- Steps ---- */

static void pair_steps(gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    g_autoptr(PhistepAlignment) alignment = phistep_alignment_new(job->traces[0], job->traces[1]);

    job->counterpart = phistep_alignment_find_counterpart(alignment, PHISTEP_RIGHT, job->function);
    job->found = phistep_alignment_pair_steps(alignment, PHISTEP_RIGHT, job->function);
}

static void take_pairs(gpointer owner, gpointer data)
{
    AppAlignment *self = owner;
    Job *job = data;

    g_clear_pointer(&self->pairs, g_array_unref);
    self->pairs = g_steal_pointer(&job->found);
    self->counterpart = job->counterpart;
    g_signal_emit_by_name(self, "changed");
}

guint app_alignment_locate(AppAlignment *self, guint position)
{
    const PhistepStep *step = app_cursor_get_step(self->cursor, position);

    if (self->cursor->n_steps == 0) /* the input is the result */
        return phistep_trace_count_steps(self->other->trace, self->counterpart);
    return step ? phistep_trace_locate_step(
                      self->other->trace, self->counterpart,
                      phistep_step_pairs_locate(self->pairs, PHISTEP_RIGHT, step->number))
                : 0;
}

/* ---- Partings ---- */

/* A callee's parting is one of each caller's too. The cursor cannot go to a function that its run
 * never had. */
static void add_partings(GArray *all, GHashTable *seen, const GArray *partings)
{
    for (guint i = 0; i < partings->len; i++) {
        const PhistepParting *parting = &g_array_index(partings, PhistepParting, i);
        gconstpointer step = parting->steps[PHISTEP_LEFT] ?: parting->steps[PHISTEP_RIGHT];
        if (parting->functions[PHISTEP_RIGHT] &&
            g_hash_table_add(seen, (gpointer)(step ?: parting)))
            g_array_append_val(all, *parting);
    }
}

static void find_partings(gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    g_autoptr(PhistepAlignment) alignment = phistep_alignment_new(job->traces[0], job->traces[1]);
    g_autoptr(GPtrArray) differences = phistep_alignment_list_differences(
        alignment, PHISTEP_RIGHT, PHISTEP_WHOLE_MODULE, cancellable, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

    job->found = g_array_new(FALSE, FALSE, sizeof(PhistepParting));
    for (guint i = 0; differences && i < differences->len; i++)
        add_partings(job->found, seen, ((PhistepDifference *)differences->pdata[i])->partings);
}

static void take_partings(gpointer owner, gpointer job)
{
    AppAlignment *self = owner;

    g_clear_pointer(&self->partings, g_array_unref);
    self->partings = g_steal_pointer(&((Job *)job)->found);
    g_signal_emit_by_name(self, "changed");
}

/* ---- The object ---- */

static void on_function_set(AppAlignment *self)
{
    g_clear_pointer(&self->pairs, g_array_unref);
    app_jobs_restart(self->pairing);
}

static void on_progress(AppAlignment *self)
{
    if (!self->pairs)
        app_jobs_restart(self->pairing);
    if (!self->partings && !self->is_comparing)
        app_jobs_request(self->comparing);
    self->is_comparing = self->cursor->complete && self->other->state == APP_RECORDING_FINISHED;
}

static void on_other_state(AppAlignment *self)
{
    on_progress(self);
    g_signal_emit_by_name(self, "changed");
}

AppAlignment *app_alignment_new(AppCursor *cursor, AppRecording *other)
{
    static const AppJobKind pairing = {prepare, pair_steps, take_pairs, job_free};
    static const AppJobKind comparing = {prepare, find_partings, take_partings, job_free};
    AppAlignment *self = g_object_new(APP_TYPE_ALIGNMENT, NULL);

    self->cursor = cursor;
    self->other = g_object_ref(other);
    self->pairing = app_jobs_new(&pairing, self);
    self->comparing = app_jobs_new(&comparing, self);
    app_follow(cursor, "function", on_function_set, self);
    app_follow(cursor, "complete", on_progress, self);
    app_follow(other, "state", on_other_state, self);
    return self;
}

static void app_alignment_finalize(GObject *object)
{
    AppAlignment *self = APP_ALIGNMENT(object);

    app_jobs_free(self->pairing);
    app_jobs_free(self->comparing);
    app_recording_cancel(self->other);
    g_object_unref(self->other);
    g_clear_pointer(&self->pairs, g_array_unref);
    g_clear_pointer(&self->partings, g_array_unref);
    G_OBJECT_CLASS(app_alignment_parent_class)->finalize(object);
}

static void app_alignment_class_init(AppAlignmentClass *class)
{
    G_OBJECT_CLASS(class)->finalize = app_alignment_finalize;
    app_install_signal(class, "changed", G_TYPE_NONE);
}

static void app_alignment_init(AppAlignment *self)
{
}
