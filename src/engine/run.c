/* Reports a growing trace to the caller's callbacks, on the caller's thread. */
#include "engine/session/session.h"

enum { SLICE_MICROSECONDS = 4000, LONGEST_WAIT_MILLISECONDS = 100 };

/* How far the callbacks have been told. */
typedef struct {
    PhistepCallbacks callbacks;
    gpointer user_data;
    GCancellable *cancellable;
    PhistepTrace *trace;
    const PhistepPass *pass;
    guint n_steps;
    gboolean told_fault;
} Reporter;

#define CALL(reporter, name, ...)                                                                  \
    ((reporter)->callbacks.name ? (reporter)->callbacks.name(__VA_ARGS__, (reporter)->user_data)   \
                                : (void)0)

/* Returns FALSE when there is nothing more for now. The trace grows meanwhile, and gets a pass
 * before its steps and those before its fault, so they are read in the opposite order. */
static gboolean report_next(Reporter *reporter)
{
    PhistepTrace *trace = reporter->trace;
    const PhistepFault *fault = phistep_trace_get_fault(trace);
    const PhistepStep *step = phistep_trace_get_step(trace, 0, reporter->n_steps + 1);
    const PhistepPass *pass =
        phistep_trace_get_pass(trace, reporter->pass ? reporter->pass->number + 1 : 1);

    if (pass && pass->first_step <= (step ? step->number : reporter->n_steps + 1)) {
        reporter->pass = pass;
        CALL(reporter, pass, trace, pass);
    } else if (step) {
        reporter->n_steps++;
        CALL(reporter, step, trace, step);
    } else if (fault && !reporter->told_fault) {
        reporter->told_fault = TRUE;
        CALL(reporter, fault, trace, fault);
    } else {
        return FALSE;
    }
    return TRUE;
}

/* Without callbacks for them, passes and steps need not be walked one by one. */
static void skip_unheard(Reporter *reporter)
{
    PhistepTrace *trace = reporter->trace;

    if (reporter->callbacks.pass || reporter->callbacks.step)
        return;
    reporter->n_steps = phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE);
    reporter->pass = phistep_trace_get_pass(trace, phistep_trace_count_passes(trace));
}

/* Returns whether it has caught up, rather than run out of time. */
static gboolean report(Reporter *reporter, PhistepTrace *trace, double fraction, gint64 deadline)
{
    gboolean is_behind = TRUE;

    if (!trace || g_cancellable_is_cancelled(reporter->cancellable))
        return TRUE;
    if (!reporter->trace) {
        reporter->trace = phistep_trace_ref(trace);
        CALL(reporter, loaded, trace);
    } else if (reporter->trace != trace) { /* the same run, with more kept or verified */
        guint n_passes = reporter->pass ? reporter->pass->number : 0;
        reporter->pass =
            phistep_trace_get_pass(trace, MIN(n_passes, phistep_trace_count_passes(trace)));
        phistep_trace_unref(reporter->trace);
        reporter->trace = phistep_trace_ref(trace);
    }
    skip_unheard(reporter);
    for (guint count = 1; is_behind; count++) {
        if (g_cancellable_is_cancelled(reporter->cancellable))
            return TRUE;
        if (count % 16 == 0 && g_get_monotonic_time() > deadline)
            break;
        is_behind = report_next(reporter);
    }
    if (!reporter->told_fault)
        CALL(reporter, progress, trace,
             &((PhistepProgress){reporter->pass, reporter->n_steps, fraction}));
    return !is_behind;
}

static void report_finished(Reporter *reporter, GError **error)
{
    if (g_cancellable_is_cancelled(reporter->cancellable)) {
        g_clear_error(error);
        g_cancellable_set_error_if_cancelled(reporter->cancellable, error);
    }
    CALL(reporter, finished, reporter->trace, *error);
}

/* ---- On one thread ---- */

static void report_at_once(PhistepTrace *trace, double fraction, gpointer reporter)
{
    report(reporter, trace, fraction, G_MAXINT64);
}

PhistepTrace *phistep_run(const PhistepRequest *request, const PhistepCallbacks *callbacks,
                          gpointer user_data, GCancellable *cancellable, GError **error)
{
    Reporter reporter = {callbacks ? *callbacks : (PhistepCallbacks){0}, user_data, cancellable};
    PhistepRequest asked = *request;
    GError *failure = NULL;

    /* A second run, in full, would number again what these have heard. */
    if (reporter.callbacks.pass || reporter.callbacks.step)
        asked.skims_others = FALSE;
    session_run(&asked, report_at_once, &reporter, cancellable, &failure);
    report_finished(&reporter, &failure);
    if (failure) {
        g_clear_pointer(&reporter.trace, phistep_trace_unref);
        g_propagate_error(error, failure);
    }
    return reporter.trace;
}

/* ---- On a thread of its own ---- */

typedef struct {
    GSource source; /* ready whenever there is news */
    GSource *reminder;
    Reporter reporter;
    PhistepRequest request;

    GMutex lock; /* guards the rest */
    PhistepTrace *trace;
    double fraction;
    gboolean has_ended;
    GError *error;
} AsyncRun;

static void post_news(PhistepTrace *trace, double fraction, gpointer data)
{
    AsyncRun *run = data;

    g_mutex_lock(&run->lock);
    run->trace = run->trace ?: phistep_trace_ref(trace);
    run->fraction = fraction;
    g_mutex_unlock(&run->lock);
    g_source_set_ready_time(&run->source, 0);
}

static gpointer run_thread(gpointer data)
{
    AsyncRun *run = data;

    session_run(&run->request, post_news, run, run->reporter.cancellable, &run->error);
    g_mutex_lock(&run->lock);
    run->has_ended = TRUE;
    g_mutex_unlock(&run->lock);
    g_source_set_ready_time(&run->source, 0);
    g_source_unref(&run->source);
    return NULL;
}

/* News waits for input and drawing. But an animation whose frames are slow, as with software
 * OpenGL, leaves no idle time at all, so now and then it goes first. */
static gboolean put_news_first(gpointer source)
{
    g_source_set_priority(source, G_PRIORITY_DEFAULT);
    return G_SOURCE_CONTINUE;
}

static gboolean dispatch_news(GSource *source, GSourceFunc callback, gpointer unused)
{
    AsyncRun *run = (AsyncRun *)source;

    g_source_set_priority(source, G_PRIORITY_DEFAULT_IDLE);
    g_source_set_ready_time(source, -1);
    g_mutex_lock(&run->lock);
    PhistepTrace *trace = run->trace;
    double fraction = run->fraction;
    gboolean has_ended = run->has_ended;
    g_mutex_unlock(&run->lock);

    if (!report(&run->reporter, trace, fraction, g_get_monotonic_time() + SLICE_MICROSECONDS)) {
        g_source_set_ready_time(source, 0);
    } else if (has_ended) {
        g_source_destroy(run->reminder);
        report_finished(&run->reporter, &run->error);
        return G_SOURCE_REMOVE;
    }
    return G_SOURCE_CONTINUE;
}

static PhistepRequest copy_request(const PhistepRequest *request)
{
    PhistepRequest copy = *request;

    copy.keep = PHISTEP_KEEP_ALL;
    copy.skims_others = FALSE;
    copy.path = g_strdup(request->path);
    copy.contents = request->contents ? g_bytes_ref(request->contents) : NULL;
    copy.pipeline = g_strdup(request->pipeline);
    copy.triple = g_strdup(request->triple);
    copy.llvm_options = (const char *const *)g_strdupv((char **)request->llvm_options);
    copy.file_options = (const char *const *)g_strdupv((char **)request->file_options);
    copy.plugins = (const char *const *)g_strdupv((char **)request->plugins);
    copy.compiler_flags = (const char *const *)g_strdupv((char **)request->compiler_flags);
    copy.save_path = g_strdup(request->save_path);
    copy.only_function = g_strdup(request->only_function);
    if (request->stop) {
        PhistepStop *stop = g_memdup2(request->stop, sizeof *stop);
        stop->function = g_strdup(stop->function);
        copy.stop = stop;
    }
    return copy;
}

static void finalize_run(GSource *source)
{
    AsyncRun *run = (AsyncRun *)source;

    g_free((char *)run->request.path);
    g_clear_pointer(&run->request.contents, g_bytes_unref);
    g_free((char *)run->request.pipeline);
    g_free((char *)run->request.triple);
    g_strfreev((char **)run->request.llvm_options);
    g_strfreev((char **)run->request.file_options);
    g_strfreev((char **)run->request.plugins);
    g_strfreev((char **)run->request.compiler_flags);
    g_free((char *)run->request.save_path);
    g_free((char *)run->request.only_function);
    if (run->request.stop)
        g_free((char *)run->request.stop->function);
    g_free((gpointer)run->request.stop);
    g_source_unref(run->reminder);
    g_clear_object(&run->reporter.cancellable);
    g_clear_pointer(&run->reporter.trace, phistep_trace_unref);
    g_clear_pointer(&run->trace, phistep_trace_unref);
    g_clear_error(&run->error);
    g_mutex_clear(&run->lock);
}

void phistep_run_async(const PhistepRequest *request, const PhistepCallbacks *callbacks,
                       gpointer user_data, GCancellable *cancellable)
{
    static GSourceFuncs functions = {.dispatch = dispatch_news, .finalize = finalize_run};
    AsyncRun *run = (AsyncRun *)g_source_new(&functions, sizeof(AsyncRun));

    run->reporter = (Reporter){callbacks ? *callbacks : (PhistepCallbacks){0}, user_data,
                               cancellable ? g_object_ref(cancellable) : NULL};
    run->request = copy_request(request);
    g_mutex_init(&run->lock);
    g_source_set_priority(&run->source, G_PRIORITY_DEFAULT_IDLE);
    run->reminder = g_timeout_source_new(LONGEST_WAIT_MILLISECONDS);
    g_source_set_callback(run->reminder, put_news_first, run, NULL);
    g_source_attach(run->reminder, g_main_context_get_thread_default());
    g_source_attach(&run->source, g_main_context_get_thread_default());
    g_thread_unref(g_thread_new("phistep", run_thread, run));
}
