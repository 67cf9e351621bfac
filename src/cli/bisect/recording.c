#include "cli/bisect/recording.h"

static struct {
    GCancellable *cancellable;
    PhistepTrace *trace;
    GError *error;
    gboolean has_ended;
    gboolean is_awaited;
} run;

static void on_loaded(PhistepTrace *trace, gpointer unused)
{
    run.trace = phistep_trace_ref(trace);
}

/* While a test runs, the line is for its verdict. */
static void on_progress(PhistepTrace *trace, const PhistepProgress *progress, gpointer unused)
{
    if (run.is_awaited)
        progress_show_run(trace, progress, NULL);
}

static void on_finished(PhistepTrace *trace, const GError *error, gpointer unused)
{
    run.error = error ? g_error_copy(error) : NULL;
    run.has_ended = TRUE;
}

void recording_start(void)
{
    run.cancellable = g_cancellable_new();
    progress_show(_("Reading the input…"));
    phistep_run_async(
        &cli_request,
        &(PhistepCallbacks){.loaded = on_loaded, .progress = on_progress, .finished = on_finished},
        NULL, run.cancellable);
}

static const PhistepStep *find_step(guint number)
{
    return run.trace ? phistep_trace_get_step(run.trace, PHISTEP_WHOLE_MODULE, number) : NULL;
}

const PhistepStep *recording_await_step(guint number)
{
    run.is_awaited = TRUE;
    while (!find_step(number) && !run.has_ended)
        g_main_context_iteration(NULL, TRUE);
    run.is_awaited = FALSE;
    progress_clear();
    return find_step(number);
}

gboolean recording_finish(gboolean stops, Selection *selection)
{
    if (stops)
        g_cancellable_cancel(run.cancellable);
    recording_await_step(G_MAXUINT);
    g_clear_object(&run.cancellable);

    g_autoptr(GError) error = g_steal_pointer(&run.error);
    gboolean ok = cli_select(selection, g_steal_pointer(&run.trace), stops ? NULL : error);
    selection->is_stopped = stops;
    return ok;
}
