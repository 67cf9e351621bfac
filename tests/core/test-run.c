/* Running passes: the order of callbacks, asynchronous runs, cancelling, and what is left behind.
 */
#include "helpers.h"

#include <errno.h>
#include <sys/wait.h>

/* A letter for each callback: Loaded, Pass, Step, proGress, faUlt, Finished. */
typedef struct {
    GString *calls;
    GThread *thread;
    GCancellable *cancellable;
    guint cancel_at; /* the call that cancels, from 1; or 0 */
    const PhistepPass *pass;
    guint n_steps;
    double fraction;
    PhistepTrace *trace;
    GError *error;
} Log;

static Log log_new(void)
{
    return (Log){g_string_new(NULL), g_thread_self(), g_cancellable_new()};
}

static void log_clear(Log *log)
{
    g_string_free(log->calls, TRUE);
    g_object_unref(log->cancellable);
    g_clear_pointer(&log->trace, phistep_trace_unref);
    g_clear_error(&log->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Log, log_clear)

static void note_call(Log *log, char letter)
{
    g_assert_true(g_thread_self() == log->thread);
    g_string_append_c(log->calls, letter);
    if (log->calls->len == log->cancel_at)
        g_cancellable_cancel(log->cancellable);
}

static void on_loaded(PhistepTrace *trace, gpointer log)
{
    g_autoptr(PhistepState) state = phistep_state_new(trace, PHISTEP_WHOLE_MODULE);

    g_assert_nonnull(phistep_state_get_functions(state));
    note_call(log, 'L');
}

static void on_pass(PhistepTrace *trace, const PhistepPass *pass, gpointer data)
{
    Log *log = data;

    g_assert_cmpuint(pass->number, ==, log->pass ? log->pass->number + 1 : 1);
    g_assert_cmpuint(pass->first_step, ==, log->n_steps + 1);
    log->pass = pass;
    note_call(log, 'P');
}

static void on_step(PhistepTrace *trace, const PhistepStep *step, gpointer data)
{
    Log *log = data;

    g_assert_cmpuint(step->number, ==, ++log->n_steps);
    g_assert_true(step->pass == log->pass);
    note_call(log, 'S');
}

static void on_progress(PhistepTrace *trace, const PhistepProgress *progress, gpointer data)
{
    Log *log = data;

    g_assert_true(progress->pass == log->pass);
    g_assert_cmpuint(progress->n_steps, ==, log->n_steps);
    g_assert_true(log->fraction <= progress->fraction && progress->fraction <= 1);
    log->fraction = progress->fraction;
    note_call(log, 'G');
}

static void on_fault(PhistepTrace *trace, const PhistepFault *fault, gpointer log)
{
    g_assert_true(fault == phistep_trace_get_fault(trace));
    note_call(log, 'U');
}

static void on_finished(PhistepTrace *trace, const GError *error, gpointer data)
{
    Log *log = data;

    log->trace = trace ? phistep_trace_ref(trace) : NULL;
    log->error = error ? g_error_copy(error) : NULL;
    note_call(log, 'F');
}

static const PhistepCallbacks callbacks = {on_loaded,   on_pass,  on_step,
                                           on_progress, on_fault, on_finished};

static void wait_for(const Log *log)
{
    while (!g_str_has_suffix(log->calls->str, "F"))
        g_main_context_iteration(g_main_context_get_thread_default(), TRUE);
}

static guint count_descriptors(void)
{
    g_autoptr(GDir) folder = g_dir_open("/proc/self/fd", 0, NULL);
    guint count = 0;

    while (g_dir_read_name(folder))
        count++;
    return count;
}

/* Also asserts that no process or descriptor outlives the run. */
static void run(gconstpointer is_async, const PhistepRequest *request, Log *log)
{
    guint n_descriptors = count_descriptors();

    if (is_async) {
        phistep_run_async(request, &callbacks, log, log->cancellable);
        g_assert_cmpstr(log->calls->str, ==, "");
        wait_for(log);
    } else {
        g_autoptr(GError) error = NULL;
        g_autoptr(PhistepTrace) trace =
            phistep_run(request, &callbacks, log, log->cancellable, &error);
        g_assert_true(trace == (log->error ? NULL : log->trace));
        g_assert_true(!error == !log->error);
    }
    g_assert_cmpuint(count_descriptors(), ==, n_descriptors);
    g_assert_true(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD);
}

static void assert_calls(const Log *log, const char *pattern)
{
    if (!g_regex_match_simple(pattern, log->calls->str, 0, 0))
        g_error("the calls %s do not match %s", log->calls->str, pattern);
}

static PhistepRequest request_for(const char *pipeline)
{
    return (PhistepRequest){.path = test_file("core/inputs/program.ll"), .pipeline = pipeline};
}

static void test_order(gconstpointer is_async)
{
    g_auto(Log) log = log_new();
    PhistepRequest request = request_for("O2");

    run(is_async, &request, &log);
    g_assert_no_error(log.error);
    assert_calls(&log, "^LG*P[PSG]*F$");
    g_assert_cmpuint(log.n_steps, >, 20);
    g_assert_cmpuint(log.n_steps, ==, phistep_trace_count_steps(log.trace, PHISTEP_WHOLE_MODULE));
    g_assert_cmpuint(log.pass->number, ==, phistep_trace_count_passes(log.trace));
    g_assert_cmpfloat(log.fraction, ==, 1);
}

static void test_no_pipeline(gconstpointer is_async)
{
    g_auto(Log) log = log_new();
    PhistepRequest request = request_for(NULL);

    run(is_async, &request, &log);
    assert_calls(&log, "^LG*F$");
    g_assert_cmpstr(phistep_trace_get_pipeline(log.trace), ==, "");
}

static void test_fault_is_no_error(gconstpointer is_async)
{
    g_auto(Log) log = log_new();
    PhistepRequest request = request_for("function(mem2reg),trigger-crash-module");

    run(is_async, &request, &log);
    g_assert_no_error(log.error);
    assert_calls(&log, "^L[PG]*S[PSG]*UF$");
    g_assert_cmpint(phistep_trace_get_fault(log.trace)->kind, ==, PHISTEP_FAULT_CRASH);
    g_assert_cmpuint(phistep_trace_get_fault(log.trace)->step, ==, log.n_steps);
}

static void test_errors(gconstpointer is_async)
{
    const char *path = request_for(NULL).path;
    g_autoptr(GBytes) prose = g_bytes_new_static("Dear reader", 11);
    const struct {
        PhistepRequest request;
        PhistepError code;
    } cases[] = {
        {{.path = test_file("missing.ll")}, PHISTEP_ERROR_INPUT},
        {{.path = path, .contents = prose}, PHISTEP_ERROR_INPUT},
        {{.path = path, .pipeline = "no-such-pass"}, PHISTEP_ERROR_PIPELINE},
        {{.path = path, .llvm_options = (const char *[]){"-nonsense", NULL}},
         PHISTEP_ERROR_PIPELINE},
        {{.path = path, .plugins = (const char *[]){path, NULL}}, PHISTEP_ERROR_PIPELINE},
        {{.path = path, .llvm_version = 3}, PHISTEP_ERROR_WORKER},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Log) log = log_new();
        run(is_async, &cases[i].request, &log);
        assert_calls(&log, "^F$");
        g_assert_error(log.error, PHISTEP_ERROR, (int)cases[i].code);
        g_assert_null(log.trace);
    }
}

static void test_cancel_from_a_callback(gconstpointer is_async)
{
    PhistepRequest request = request_for("O2");

    for (guint call = 0; call < 200; call += 1 + call / 3) {
        g_auto(Log) log = log_new();
        log.cancel_at = call;
        if (call == 0)
            g_cancellable_cancel(log.cancellable);
        run(is_async, &request, &log);
        g_assert_error(log.error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
        g_assert_cmpuint(log.calls->len, ==, call + 1);
        g_assert_true(!log.trace == (call == 0));
    }
}

static void test_only_a_run_to_its_end_is_complete(gconstpointer is_async)
{
    g_autoptr(GString) long_pipeline = g_string_new("default<O2>");

    for (int i = 0; i < 300; i++)
        g_string_append(long_pipeline, ",default<O2>");

    const char *pipelines[] = {"O2", "sroa,trigger-crash-module", long_pipeline->str};
    for (guint i = 0; i < G_N_ELEMENTS(pipelines); i++) {
        PhistepRequest request = request_for(pipelines[i]);
        g_auto(Log) log = log_new();
        if (i == 2)
            log.cancel_at = 1;
        run(is_async, &request, &log);
        g_assert_cmpint(phistep_trace_is_complete(log.trace), ==, i == 0);
    }
}

static void test_a_trace_is_not_saved_over_its_input(void)
{
    static const char module[] = "declare void @f()\n";
    g_autofree char *path = NULL;
    g_autofree char *after = NULL;
    g_autoptr(GError) error = NULL;

    close(g_file_open_tmp(NULL, &path, NULL));
    g_assert_true(g_file_set_contents(path, module, -1, NULL));
    g_assert_null(
        phistep_run(&(PhistepRequest){path, .save_path = path}, NULL, NULL, NULL, &error));
    g_assert_error(error, PHISTEP_ERROR, PHISTEP_ERROR_INPUT);

    g_autoptr(PhistepTrace) trace = must_run(&(PhistepRequest){path});
    g_assert_false(phistep_trace_save(trace, path, NULL));
    g_assert_true(g_file_get_contents(path, &after, NULL, NULL));
    g_assert_cmpstr(after, ==, module);
    g_assert_no_errno(unlink(path));
}

static gpointer cancel_soon(gpointer cancellable)
{
    g_usleep(g_random_int_range(0, 40000));
    g_cancellable_cancel(cancellable);
    return NULL;
}

/* Whichever comes first, the run ends once and cleanly. */
static void test_cancel_from_another_thread(gconstpointer is_async)
{
    PhistepRequest request = request_for("O2");

    for (guint round = 0; round < 25; round++) {
        g_auto(Log) log = log_new();
        GThread *thread = g_thread_new("cancel", cancel_soon, log.cancellable);
        run(is_async, &request, &log);
        g_thread_join(thread);
        assert_calls(&log, "^(L[PSG]*)?F$");
        g_assert_true(!log.error || g_error_matches(log.error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
    }
}

static void test_runs_side_by_side(void)
{
    g_autoptr(GMainContext) context = g_main_context_new();
    Log logs[3];

    g_main_context_push_thread_default(context);
    for (gsize i = 0; i < G_N_ELEMENTS(logs); i++) {
        g_autofree char *pipeline = g_strdup("O2");
        PhistepRequest request = request_for(pipeline);
        logs[i] = log_new();
        phistep_run_async(&request, &callbacks, &logs[i], NULL);
        pipeline[0] = '?'; /* the library has its own copy */
    }
    for (gsize i = 0; i < G_N_ELEMENTS(logs); i++) {
        wait_for(&logs[i]);
        g_assert_no_error(logs[i].error);
        g_assert_cmpuint(logs[i].n_steps, ==, logs[0].n_steps);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(logs); i++)
        log_clear(&logs[i]);
    g_main_context_pop_thread_default(context);
}

/* ---- A trace that is still growing ---- */

typedef struct {
    PhistepTrace *trace;
    GThread *thread;
    int has_ended;
    GHashTable *seen; /* the text at each step that the thread came to */
} Follower;

static gpointer follow(gpointer data)
{
    Follower *follower = data;
    g_autoptr(PhistepState) state = phistep_state_new(follower->trace, PHISTEP_WHOLE_MODULE);

    for (gboolean is_last = FALSE; !is_last; g_thread_yield()) {
        is_last = g_atomic_int_get(&follower->has_ended);
        phistep_state_seek(state, G_MAXUINT);
        g_hash_table_insert(follower->seen, GUINT_TO_POINTER(phistep_state_get_step(state)),
                            dup_state_text(state));
    }
    return NULL;
}

static void start_following(PhistepTrace *trace, gpointer data)
{
    Follower *follower = data;

    follower->trace = trace;
    follower->thread = g_thread_new("follow", follow, follower);
}

static void test_read_while_recording(void)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Follower follower = {.seen = seen};
    PhistepRequest request = request_for("O2");
    g_autoptr(PhistepTrace) trace =
        phistep_run(&request, &(PhistepCallbacks){start_following}, &follower, NULL, NULL);
    g_autoptr(PhistepState) state = phistep_state_new(trace, PHISTEP_WHOLE_MODULE);
    guint n_steps = phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE);

    g_atomic_int_set(&follower.has_ended, TRUE);
    g_thread_join(follower.thread);
    g_assert_true(g_hash_table_contains(seen, GUINT_TO_POINTER(n_steps)));
    for (guint step = 0; step <= n_steps; step++) {
        phistep_state_seek(state, step);
        g_autofree char *text = dup_state_text(state);
        g_assert_cmpstr(g_hash_table_lookup(seen, GUINT_TO_POINTER(step)) ?: text, ==, text);
    }
}

static void test_blocking_calls_can_be_cancelled(void)
{
    PhistepRequest request = request_for("mem2reg");
    g_autoptr(PhistepTrace) trace = must_run(&request);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    char *invalid = NULL;

    g_cancellable_cancel(cancellable);
    g_assert_null(phistep_trace_emit(trace, 1, &invalid, cancellable, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_clear_error(&error);
    g_assert_null(phistep_list_passes(&request, cancellable, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void add_both_ways(const char *name, GTestDataFunc test)
{
    g_autofree char *blocking = g_strconcat("/run/blocking/", name, NULL);
    g_autofree char *async = g_strconcat("/run/async/", name, NULL);

    g_test_add_data_func(blocking, GINT_TO_POINTER(FALSE), test);
    g_test_add_data_func(async, GINT_TO_POINTER(TRUE), test);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_main_context_default(); /* it keeps a descriptor, which is no leak of ours */
    add_both_ways("order", test_order);
    add_both_ways("no-pipeline", test_no_pipeline);
    add_both_ways("fault-is-no-error", test_fault_is_no_error);
    add_both_ways("only-a-run-to-its-end-is-complete", test_only_a_run_to_its_end_is_complete);
    add_both_ways("errors", test_errors);
    add_both_ways("cancel-from-a-callback", test_cancel_from_a_callback);
    add_both_ways("cancel-from-another-thread", test_cancel_from_another_thread);
    g_test_add_func("/run/not-saved-over-its-input", test_a_trace_is_not_saved_over_its_input);
    g_test_add_func("/run/side-by-side", test_runs_side_by_side);
    g_test_add_func("/run/read-while-recording", test_read_while_recording);
    g_test_add_func("/run/blocking-calls-can-be-cancelled", test_blocking_calls_can_be_cancelled);
    return g_test_run();
}
