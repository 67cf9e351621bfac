/* Gets a session its trace. A run replaces what is shown only once its input and pipeline have been
 * accepted; from then on the session catches up with the recording a few times a second. */
#include "app/session/run.h"

#include <glib/gi18n.h>

#define CATCH_UP_INTERVAL_MS 100

AppRun *app_run_new(AppSource *source, int run_line, const char *function, guint step)
{
    AppRun *run = g_new0(AppRun, 1);

    run->cancellable = g_cancellable_new();
    run->source = app_source_ref(source);
    run->run_line = run_line;
    run->function = g_strdup(function);
    run->step = step;
    return run;
}

static void run_free(AppRun *run)
{
    g_object_unref(run->cancellable);
    app_source_unref(run->source);
    g_free(run->function);
    g_free(run);
}

void app_session_detach_run(AppSession *self)
{
    AppRun *run = g_steal_pointer(&self->run);

    if (!run)
        return;
    g_clear_handle_id(&run->catch_up_source, g_source_remove);
    run->session = NULL;
    g_cancellable_cancel(run->cancellable);
}

/* ---- Finding the place in a new trace ------------------------------------------------------- */

static AppChanges go_to_asked_place(AppRun *run)
{
    AppSession *self = run->session;
    PhistepId function = 0;
    guint position = run->step;

    if (run->function) {
        function = phistep_trace_find_function(self->trace, run->function, NULL);
    } else {
        const PhistepStep *step =
            phistep_trace_get_step(self->trace, PHISTEP_WHOLE_MODULE, run->step);
        if (step) {
            function = step->function ? step->function : self->function;
            position = phistep_trace_locate_step(self->trace, function, run->step);
        }
    }
    if (!function)
        return 0;
    run->placed = TRUE;
    self->function_chosen |= run->explicit;
    return app_session_enter_function(self, function, MAX(position, self->wanted));
}

static AppChanges follow_recording(AppRun *run, gboolean finished)
{
    AppSession *self = run->session;
    AppChanges changes = run->placed ? 0 : go_to_asked_place(run);

    changes |= app_session_catch_up(self);
    /* The function from before this run gets until the end to show a step. */
    if (self->n_steps == 0 && !self->function_chosen && run->first_changed &&
        (finished || !run->placed))
        changes |= app_session_enter_function(self, run->first_changed, self->wanted);
    return changes | APP_CHANGED_STATUS;
}

static gboolean on_catch_up(gpointer data)
{
    AppRun *run = data;

    app_session_emit(run->session, run->shown ? follow_recording(run, FALSE) : APP_CHANGED_STATUS);
    return G_SOURCE_CONTINUE;
}

static void show_trace(AppRun *run, PhistepTrace *trace)
{
    AppSession *self = run->session;

    if (run->shown)
        return;
    /* Widgets still point into the old trace until they have heard of the new one. */
    g_autoptr(PhistepTrace) old = self->trace;
    g_autoptr(GArray) functions = phistep_trace_list_functions(trace);
    run->shown = TRUE;
    self->trace = phistep_trace_ref(trace);
    self->cancelled = FALSE;
    self->run_line = run->run_line;
    app_session_untie_notes(self);
    AppChanges changes = app_session_take_source(self, run->source);
    if (!run->keeps_pipeline)
        replace_string(&self->pipeline, phistep_trace_get_pipeline(trace));
    self->is_inherited = run->asks_for_none && *phistep_trace_get_pipeline(trace);
    changes |= app_session_enter_function(
        self, functions->len ? g_array_index(functions, PhistepId, 0) : 0, old ? 0 : self->wanted);
    app_session_emit(self, APP_CHANGED_TRACE | changes | follow_recording(run, FALSE));
}

static char *describe_missed_place(AppRun *run)
{
    PhistepTrace *trace = run->session->trace;
    g_autoptr(GError) error = NULL;
    PhistepId function = PHISTEP_WHOLE_MODULE;

    if (run->function && !(function = phistep_trace_find_function(trace, run->function, &error)))
        return g_strdup(error->message);
    guint count = phistep_trace_count_steps(trace, function);
    if (run->step > count)
        return g_strdup_printf(_("there is no step %u: the last is %u"), run->step, count);
    return NULL;
}

static gboolean should_show_fault(const AppRun *run, AppSession *self)
{
    const PhistepFault *fault = app_session_get_fault(self);

    if (!fault || !run->shown || run->keeps_step)
        return FALSE;
    return !run->explicit || (run->step == 0 && fault->function == self->function);
}

/* ---- The library's callbacks ---------------------------------------------------------------- */

static void record(AppRun *run);
static void on_finished(PhistepTrace *trace, const GError *error, gpointer data);

static void on_loaded(PhistepTrace *trace, gpointer data)
{
    AppRun *run = data;

    /* A RUN line may yet be fitted, and that makes another trace. */
    if (!run->session->trace && !app_source_get_run(run->source, run->run_line))
        show_trace(run, trace);
}

static void on_pass(PhistepTrace *trace, const PhistepPass *pass, gpointer data)
{
    AppRun *run = data;

    show_trace(run, trace);
    run->session->progress.pass = pass;
}

static void on_step(PhistepTrace *trace, const PhistepStep *step, gpointer data)
{
    AppRun *run = data;

    if (!run->first_changed)
        run->first_changed = step->function;
}

static void on_progress(PhistepTrace *trace, const PhistepProgress *progress, gpointer data)
{
    AppRun *run = data;

    run->session->progress = *progress;
}

/* A file that came with a bad pipeline still opens, so that the pipeline can be put right. */
static gboolean open_without_pipeline(AppRun *run, const GError *error)
{
    AppSession *self = run->session;

    if (!g_error_matches(error, PHISTEP_ERROR, PHISTEP_ERROR_PIPELINE) || run->keeps_pipeline ||
        (self->trace && run->source == self->source))
        return FALSE;
    AppRun *plain = app_run_new(run->source, APP_NO_RUN_LINE, run->function, 0);
    plain->keeps_pipeline = TRUE;
    app_run_start(self, plain);
    app_session_set_error(self, error->message);
    return TRUE;
}

static void fit(GTask *task, gpointer session, gpointer data, GCancellable *cancellable)
{
    const AppRun *run = data;
    GPtrArray *runs = run_lines_read(run->source->head);

    opt_run_fit(runs->pdata[run->run_line], run->llvm_version, cancellable);
    g_task_return_pointer(task, runs, (GDestroyNotify)g_ptr_array_unref);
}

static void on_fitted(GObject *unused, GAsyncResult *result, gpointer data)
{
    AppRun *run = data;
    g_autoptr(GError) error = NULL;
    GPtrArray *runs = g_task_propagate_pointer(G_TASK(result), &error);

    if (!runs) {
        on_finished(NULL, error, run);
        return;
    }
    g_autoptr(GPtrArray) unfitted = run->source->runs;
    run->source->runs = runs;
    if (g_str_equal(run->session->pipeline, ((OptRun *)unfitted->pdata[run->run_line])->pipeline))
        replace_string(&run->session->pipeline,
                       app_source_get_pipeline(run->source, run->run_line));
    record(run);
}

/* Tests outlive LLVM's flags. Asking about each is slow, so it is done only after a refusal. */
static gboolean fit_run_line(AppRun *run, const GError *error)
{
    if (!g_error_matches(error, PHISTEP_ERROR, PHISTEP_ERROR_PIPELINE) || run->is_fitted ||
        !app_source_get_run(run->source, run->run_line))
        return FALSE;
    g_autoptr(GTask) task = g_task_new(NULL, run->cancellable, on_fitted, run);
    run->is_fitted = TRUE;
    run->llvm_version = run->session->options.llvm_version;
    g_task_set_task_data(task, run, NULL);
    g_task_run_in_thread(task, fit);
    return TRUE;
}

static void finish(AppRun *run, PhistepTrace *trace, const GError *error)
{
    AppSession *self = run->session;
    gboolean cancelled = g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    AppChanges changes = APP_CHANGED_STATUS;

    if (!error)
        show_trace(run, trace);
    if (run->shown) {
        changes |= follow_recording(run, TRUE) | APP_CHANGED_STEPS;
        self->cancelled = cancelled;
        if (!error)
            app_session_tie_notes(self);
    } else if (self->trace && (cancelled || run->source != self->source)) {
        replace_string(&self->pipeline, phistep_trace_get_pipeline(self->trace));
    }
    if (error && !cancelled) {
        replace_string(&self->error, error->message);
    } else if (!error && run->explicit) {
        g_free(self->error);
        self->error = describe_missed_place(run);
    }
    app_session_detach_run(self);
    app_session_emit(self, changes | app_session_catch_up(self));
    if (should_show_fault(run, self))
        app_session_show_fault(self);
}

static void on_finished(PhistepTrace *trace, const GError *error, gpointer data)
{
    AppRun *run = data;

    if (run->session && fit_run_line(run, error))
        return;
    if (run->session && !open_without_pipeline(run, error))
        finish(run, trace, error);
    run_free(run);
}

/* The command line's target and options go before the RUN line's. */
void app_run_source(AppSession *self, const AppSource *source, int run_line, const char *pipeline,
                    const PhistepCallbacks *callbacks, gpointer data, GCancellable *cancellable)
{
    const OptRun *line = app_source_get_run(source, run_line);
    PhistepRequest request = self->options;

    request.path = source->path;
    request.contents = source->contents;
    request.pipeline = *pipeline ? pipeline : NULL;
    if (line && !request.triple)
        request.triple = line->triple;
    if (line && !request.llvm_options)
        request.llvm_options = (const char *const *)line->options->pdata;
    phistep_run_async(&request, callbacks, data, cancellable);
}

static void record(AppRun *run)
{
    static const PhistepCallbacks callbacks = {
        .loaded = on_loaded,
        .pass = on_pass,
        .step = on_step,
        .progress = on_progress,
        .finished = on_finished,
    };

    run->asks_for_none |= run->keeps_pipeline || !*run->session->pipeline;
    app_run_source(run->session, run->source, run->run_line,
                   run->asks_for_none ? "" : run->session->pipeline, &callbacks, run,
                   run->cancellable);
}

void app_run_start(AppSession *self, AppRun *run)
{
    AppChanges changes = APP_CHANGED_STATUS;

    if (self->run && self->run->shown)
        self->cancelled = TRUE;
    app_session_detach_run(self);
    g_clear_handle_id(&self->play_source, g_source_remove);
    g_clear_pointer(&self->error, g_free);
    if (!self->trace) {
        changes |= app_session_take_source(self, run->source);
        self->run_line = run->run_line;
    }
    self->run = run;
    self->progress = (PhistepProgress){0};
    run->session = self;
    /* When idle: on a slow machine, catching up and drawing the result take the whole interval. */
    run->catch_up_source =
        g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, CATCH_UP_INTERVAL_MS, on_catch_up, run, NULL);
    record(run);
    app_session_emit(self, changes);
}
