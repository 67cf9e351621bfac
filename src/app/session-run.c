/* Gets a session its trace. A run replaces what is shown only once its input and pipeline have been
 * accepted; from then on the session catches up with the recording a few times a second. */
#include "app/session-private.h"

#include <glib/gi18n.h>

#define CATCH_UP_INTERVAL_MS 100
#define RELOAD_DELAY_MS 150

struct AppRun {
    AppSession *session; /* NULL once another run has taken over */
    GCancellable *cancellable;
    char *path;
    GBytes *contents;
    char *function; /* to show, as soon as the trace has it */
    guint step;
    gboolean explicit; /* the user named the function or the step, so missing them is an error */
    gboolean placed;   /* that function and step were found */
    gboolean shown;
    gboolean keeps_pipeline; /* runs without the session's pipeline, which was refused */
    PhistepId first_changed;
    guint catch_up_source;
};

static AppRun *run_new(const char *path, GBytes *contents, const char *function, guint step)
{
    AppRun *run = g_new0(AppRun, 1);

    run->cancellable = g_cancellable_new();
    run->path = g_strdup(path);
    run->contents = contents ? g_bytes_ref(contents) : NULL;
    run->function = g_strdup(function);
    run->step = step;
    return run;
}

static void run_free(AppRun *run)
{
    g_object_unref(run->cancellable);
    g_bytes_unref(run->contents);
    g_free(run->path);
    g_free(run->function);
    g_free(run);
}

static void detach_run(AppSession *self)
{
    AppRun *run = g_steal_pointer(&self->run);

    if (!run)
        return;
    g_clear_handle_id(&run->catch_up_source, g_source_remove);
    run->session = NULL;
    g_cancellable_cancel(run->cancellable);
}

static void replace_string(char **string, const char *value)
{
    char *copy = g_strdup(value);

    g_free(*string);
    *string = copy;
}

/* ---- The file ------------------------------------------------------------------------------- */

static void reload_now(gpointer data)
{
    AppSession *self = data;

    self->reload_source = 0;
    app_session_reload(self);
}

static void on_file_changed(AppSession *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
    if (event != G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT)
        return;
    g_clear_handle_id(&self->reload_source, g_source_remove);
    self->reload_source = g_timeout_add_once(RELOAD_DELAY_MS, reload_now, self);
}

static void take_input(AppSession *self, const AppRun *run)
{
    g_autoptr(GFile) file = g_file_new_for_path(run->path);

    g_bytes_unref(self->contents);
    self->contents = run->contents ? g_bytes_ref(run->contents) : NULL;
    if (g_strcmp0(self->path, run->path) == 0)
        return;
    replace_string(&self->path, run->path);
    self->function_chosen = FALSE;
    g_clear_object(&self->monitor);
    if (!run->contents)
        self->monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (self->monitor)
        g_signal_connect_object(self->monitor, "changed", G_CALLBACK(on_file_changed), self,
                                G_CONNECT_SWAPPED);
}

void app_session_stop(AppSession *self)
{
    detach_run(self);
    g_clear_object(&self->monitor);
    g_clear_handle_id(&self->reload_source, g_source_remove);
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
    take_input(self, run);
    if (!run->keeps_pipeline)
        replace_string(&self->pipeline, phistep_trace_get_pipeline(trace));
    AppChanges changes = app_session_enter_function(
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

    if (!fault || !run->shown)
        return FALSE;
    return !run->explicit || (run->step == 0 && fault->function == self->function);
}

/* ---- The library's callbacks ---------------------------------------------------------------- */

static void start(AppSession *self, AppRun *run);

static void on_loaded(PhistepTrace *trace, gpointer data)
{
    AppRun *run = data;

    if (!run->session->trace)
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
        (self->trace && g_str_equal(self->path, run->path)))
        return FALSE;
    AppRun *plain = run_new(run->path, run->contents, run->function, 0);
    plain->keeps_pipeline = TRUE;
    start(self, plain);
    app_session_set_error(self, error->message);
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
    } else if (self->trace && (cancelled || !g_str_equal(self->path, run->path))) {
        replace_string(&self->pipeline, phistep_trace_get_pipeline(self->trace));
    }
    if (error && !cancelled) {
        replace_string(&self->error, error->message);
    } else if (!error && run->explicit) {
        g_free(self->error);
        self->error = describe_missed_place(run);
    }
    detach_run(self);
    app_session_emit(self, changes | app_session_catch_up(self));
    if (should_show_fault(run, self))
        app_session_show_fault(self);
}

static void on_finished(PhistepTrace *trace, const GError *error, gpointer data)
{
    AppRun *run = data;

    if (run->session && !open_without_pipeline(run, error))
        finish(run, trace, error);
    run_free(run);
}

static void start(AppSession *self, AppRun *run)
{
    static const PhistepCallbacks callbacks = {
        .loaded = on_loaded,
        .pass = on_pass,
        .step = on_step,
        .progress = on_progress,
        .finished = on_finished,
    };
    PhistepRequest request = self->options;

    if (self->run && self->run->shown)
        self->cancelled = TRUE;
    detach_run(self);
    g_clear_handle_id(&self->play_source, g_source_remove);
    g_clear_pointer(&self->error, g_free);
    if (!self->trace)
        take_input(self, run);
    self->run = run;
    self->progress = (PhistepProgress){0};
    run->session = self;
    /* When idle: on a slow machine, catching up and drawing the result take the whole interval. */
    run->catch_up_source =
        g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, CATCH_UP_INTERVAL_MS, on_catch_up, run, NULL);
    request.path = run->path;
    request.contents = run->contents;
    request.pipeline = *self->pipeline && !run->keeps_pipeline ? self->pipeline : NULL;
    phistep_run_async(&request, &callbacks, run, run->cancellable);
    app_session_emit(self, APP_CHANGED_STATUS);
}

/* ---- Requests ------------------------------------------------------------------------------- */

void app_session_open(AppSession *self, const char *path, GBytes *contents, const char *pipeline,
                      const char *function, guint step)
{
    AppRun *run = run_new(path, contents, function, step);

    run->explicit = function || step;
    replace_string(&self->pipeline, pipeline ? pipeline : "");
    start(self, run);
}

static void run_again(AppSession *self, guint step)
{
    const char *function =
        self->function ? phistep_trace_get_function_name(self->trace, self->function) : NULL;

    if (self->path)
        start(self, run_new(self->path, self->contents, function, step));
}

void app_session_set_pipeline(AppSession *self, const char *pipeline)
{
    replace_string(&self->pipeline, pipeline);
    run_again(self, 0);
}

gboolean app_session_get_ignore_optnone(AppSession *self)
{
    return self->options.ignore_optnone;
}

void app_session_set_ignore_optnone(AppSession *self, gboolean ignore)
{
    self->options.ignore_optnone = ignore;
    run_again(self, 0);
}

void app_session_reload(AppSession *self)
{
    run_again(self, self->position);
}

void app_session_cancel(AppSession *self)
{
    if (self->run)
        g_cancellable_cancel(self->run->cancellable);
}

const char *app_session_get_path(AppSession *self)
{
    return self->path;
}

const char *app_session_get_pipeline(AppSession *self)
{
    return self->pipeline;
}

PhistepTrace *app_session_get_trace(AppSession *self)
{
    return self->trace;
}

gboolean app_session_was_cancelled(AppSession *self)
{
    return self->cancelled;
}

const PhistepProgress *app_session_get_progress(AppSession *self)
{
    return self->run ? &self->progress : NULL;
}

const char *app_session_get_error(AppSession *self)
{
    return self->error;
}

void app_session_set_error(AppSession *self, const char *message)
{
    replace_string(&self->error, message);
    app_session_emit(self, APP_CHANGED_STATUS);
}
