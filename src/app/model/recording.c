#include "app/model/recording.h"

#include <glib/gi18n.h>

#define PROGRESS_INTERVAL_MS 100

G_DEFINE_FINAL_TYPE(AppRecording, app_recording, G_TYPE_OBJECT)

static void advance(AppRecording *self, AppRecordingState state, PhistepTrace *trace)
{
    if (trace && !self->trace)
        self->trace = phistep_trace_ref(trace);
    if (state == self->state)
        return;
    self->state = state;
    g_object_notify(G_OBJECT(self), "state");
}

static gboolean notify_progress(gpointer data)
{
    AppRecording *self = data;

    self->activity = self->progress.pass ? self->progress.pass->name : _("Reading…");
    g_object_notify(data, "n-steps");
    g_object_notify(data, "fraction");
    g_object_notify(data, "activity");
    return G_SOURCE_CONTINUE;
}

/* ---- The library's callbacks ---------------------------------------------------------------- */

static void on_loaded(PhistepTrace *trace, gpointer self)
{
    advance(self, APP_RECORDING_LOADED, trace);
}

static void on_pass(PhistepTrace *trace, const PhistepPass *pass, gpointer data)
{
    AppRecording *self = data;

    self->progress.pass = pass;
    advance(self, APP_RECORDING_RUNNING, trace);
}

static gboolean is_about_declaration(const PhistepStep *step)
{
    const PhistepRow *row = step->n_edits ? phistep_edit_get_row(step->edits) : NULL;

    return step->n_edits == 1 && row->id == step->function &&
           !(row->flags & PHISTEP_ROW_DEFINITION);
}

static void on_step(PhistepTrace *trace, const PhistepStep *step, gpointer data)
{
    AppRecording *self = data;

    if (!self->first_changed && !is_about_declaration(step))
        self->first_changed = step->function;
}

static void on_progress(PhistepTrace *trace, const PhistepProgress *progress, gpointer self)
{
    APP_RECORDING(self)->progress = *progress;
}

/* Drops the reference that app_recording_new() kept. */
static void on_finished(PhistepTrace *trace, const GError *error, gpointer data)
{
    AppRecording *self = data;
    AppRecordingState state = error ? APP_RECORDING_FAILED : APP_RECORDING_FINISHED;

    g_clear_handle_id(&self->progress_timer, g_source_remove);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        state = APP_RECORDING_CANCELLED;
    } else if (error) {
        self->error = g_error_copy(error);
    } else if (self->source->lesson) {
        g_array_unref(self->notes);
        self->notes = lesson_tie_notes(self->source->lesson, trace);
    }
    advance(self, state, trace);
    g_object_unref(self);
}

static void start(AppRecording *self)
{
    static const PhistepCallbacks callbacks = {on_loaded, on_pass, on_step, on_progress,
                                               .finished = on_finished};
    const OptRun *line = app_source_get_run_line(self->source, self->run_line);
    PhistepRequest request = self->options;

    request.keeps_copies = TRUE; /* for walks and verdicts */
    request.path = self->source->path;
    request.contents = self->source->contents;
    request.pipeline = *self->pipeline ? self->pipeline : NULL;
    if (line && !request.triple)
        request.triple = line->triple;
    if (line)
        request.file_options = (const char *const *)line->options->pdata;
    phistep_run_async(&request, &callbacks, self, self->cancellable);
}

/* In an old RUN line passes are flags, and only LLVM can tell them from its options. */
static void fit(GTask *task, gpointer recording, gpointer data, GCancellable *cancellable)
{
    const AppRecording *self = recording;
    GPtrArray *run_lines = run_lines_read(self->source->head);

    opt_run_fit(run_lines->pdata[self->run_line], self->options.llvm_version, cancellable);
    g_task_return_pointer(task, run_lines, (GDestroyNotify)g_ptr_array_unref);
}

static void on_fitted(GObject *recording, GAsyncResult *result, gpointer data)
{
    AppRecording *self = APP_RECORDING(recording);
    g_autoptr(GError) error = NULL;
    GPtrArray *run_lines = g_task_propagate_pointer(G_TASK(result), &error);

    if (!run_lines) {
        on_finished(NULL, error, self);
        return;
    }
    gboolean has_its_pipeline =
        g_str_equal(self->pipeline, app_source_get_pipeline(self->source, self->run_line));
    g_ptr_array_unref(self->source->run_lines);
    self->source->run_lines = run_lines;
    if (has_its_pipeline)
        app_update_string(self, "pipeline", &self->pipeline,
                          app_source_get_pipeline(self->source, self->run_line));
    start(self);
}

/* ---- The object ----------------------------------------------------------------------------- */

AppRecording *app_recording_new(AppSource *source, int run_line, const char *pipeline,
                                const PhistepRequest *options)
{
    AppRecording *self = g_object_new(APP_TYPE_RECORDING, NULL);
    const OptRun *line = app_source_get_run_line(source, run_line);

    self->source = app_source_ref(source);
    self->run_line = run_line;
    self->pipeline = g_strdup(pipeline);
    self->options = *options;
    self->options.compiler_flags = (const char *const *)g_strdupv((GStrv)options->compiler_flags);
    /* At idle priority: on a slow machine, drawing the new steps takes the whole interval. */
    self->progress_timer = g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, PROGRESS_INTERVAL_MS,
                                              notify_progress, self, NULL);
    notify_progress(self);
    if (line && line->is_legacy) {
        g_autoptr(GTask) task = g_task_new(self, self->cancellable, on_fitted, NULL);
        g_task_run_in_thread(task, fit);
    } else {
        start(self);
    }
    return g_object_ref(self);
}

AppRecording *app_recording_new_variant(AppRecording *self, const char *pipeline)
{
    return app_recording_new(self->source, self->run_line, pipeline, &self->options);
}

void app_recording_take_notes(AppRecording *self, AppSource *source)
{
    g_autoptr(AppSource) old = self->source;

    self->source = app_source_ref(source);
    g_array_unref(self->notes);
    self->notes = lesson_tie_notes(source->lesson, self->trace);
}

void app_recording_cancel(AppRecording *self)
{
    g_cancellable_cancel(self->cancellable);
}

gboolean app_recording_has_ended(AppRecording *self)
{
    return self->state >= APP_RECORDING_FINISHED;
}

GStrv app_recording_dup_caveats(AppRecording *self)
{
    const OptRun *line = app_source_get_run_line(self->source, self->run_line);
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    g_auto(GStrv) own = phistep_trace_dup_notes(self->trace);

    if (self->state == APP_RECORDING_CANCELLED)
        g_strv_builder_add(lines, _("Recording was cancelled: later rewrites are missing."));
    g_strv_builder_addv(lines, (const char **)own);
    if (self->source->mistake)
        g_strv_builder_add(lines, self->source->mistake);
    if (line && line->left_out->len) {
        g_autofree char *flags = g_strjoinv(" ", (char **)line->left_out->pdata);
        /* Translators: %s lists flags and passes from the "RUN:" comment of an LLVM test. */
        g_autofree char *text = g_strdup_printf(_("Left out of the RUN line: %s"), flags);
        g_strv_builder_add(lines, text);
    }
    for (guint i = 0; i < self->notes->len; i++) {
        const TiedNote *tied = &g_array_index(self->notes, TiedNote, i);
        g_autofree char *text =
            tied->step ? NULL : lesson_describe_lost_note(self->source->lesson, tied->note);
        if (text)
            g_strv_builder_add(lines, text);
    }
    return g_strv_builder_end(lines);
}

static void app_recording_finalize(GObject *object)
{
    AppRecording *self = APP_RECORDING(object);

    g_array_unref(self->notes);
    app_source_unref(self->source);
    g_free(self->pipeline);
    g_strfreev((GStrv)self->options.compiler_flags);
    g_clear_pointer(&self->trace, phistep_trace_unref);
    g_clear_error(&self->error);
    g_object_unref(self->cancellable);
    G_OBJECT_CLASS(app_recording_parent_class)->finalize(object);
}

static void app_recording_class_init(AppRecordingClass *class)
{
    const AppProperty properties[] = {
        {"pipeline", G_TYPE_STRING, offsetof(AppRecording, pipeline)},
        {"state", G_TYPE_UINT, offsetof(AppRecording, state)},
        {"n-steps", G_TYPE_UINT, offsetof(AppRecording, progress.n_steps)},
        {"fraction", G_TYPE_DOUBLE, offsetof(AppRecording, progress.fraction)},
        {"activity", G_TYPE_STRING, offsetof(AppRecording, activity)},
        {0},
    };

    G_OBJECT_CLASS(class)->finalize = app_recording_finalize;
    app_install_properties(class, properties);
}

static void app_recording_init(AppRecording *self)
{
    self->cancellable = g_cancellable_new();
    self->notes = g_array_new(FALSE, FALSE, sizeof(TiedNote));
}
