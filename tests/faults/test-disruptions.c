/* The library, when its worker is hit or its runs are cancelled at any moment. */
#include "../core/helpers.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <malloc.h>
#include <sys/wait.h>

enum { N_FUNCTIONS = 60, N_RESTARTS = 200, N_HITS = 10 };

typedef struct {
    PhistepRequest request; /* it saves into `folder` */
    char *folder;
    PhistepTrace *whole;
    gint64 duration; /* of an undisturbed run */
    GRand *random;
} Fixture;

static GBytes *make_input(void)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < N_FUNCTIONS; i++)
        g_string_append_printf(text,
                               "define void @clear%u(ptr %%p, i64 %%n) {\n"
                               "entry:\n  br label %%loop\n"
                               "loop:\n  %%i = phi i64 [ 0, %%entry ], [ %%next, %%loop ]\n"
                               "  %%at = getelementptr i64, ptr %%p, i64 %%i\n"
                               "  %%twice = mul i64 %%i, 2\n"
                               "  store i64 %%twice, ptr %%at\n"
                               "  %%next = add i64 %%i, 1\n"
                               "  %%more = icmp ult i64 %%next, 9\n"
                               "  br i1 %%more, label %%loop, label %%end\n"
                               "end:\n  ret void\n}\n",
                               i);
    return g_string_free_to_bytes(text);
}

static void set_up(Fixture *fixture, gconstpointer unused)
{
    fixture->folder = g_dir_make_tmp("phistep-XXXXXX", NULL);
    fixture->request = (PhistepRequest){
        .contents = make_input(),
        .pipeline = "O2",
        .save_path = g_build_filename(fixture->folder, "saved.phitrace", NULL),
    };
    fixture->duration = -g_get_monotonic_time();
    fixture->whole = must_run(&fixture->request);
    fixture->duration += g_get_monotonic_time();
    fixture->random = g_rand_new_with_seed(1);
}

/* Also asserts that no process and no other file is left. */
static void tear_down(Fixture *fixture, gconstpointer unused)
{
    g_assert_true(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD);
    g_assert_no_errno(g_remove(fixture->request.save_path));
    g_assert_no_errno(g_rmdir(fixture->folder));
    g_free(fixture->folder);
    g_free((char *)fixture->request.save_path);
    g_bytes_unref(fixture->request.contents);
    phistep_trace_unref(fixture->whole);
    g_rand_free(fixture->random);
}

static guint count_steps(PhistepTrace *trace)
{
    return phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE);
}

static void assert_saved(const Fixture *fixture, PhistepTrace *trace)
{
    g_autoptr(PhistepTrace) read = must_run(&(PhistepRequest){.path = fixture->request.save_path});

    g_assert_cmpuint(count_steps(read), ==, count_steps(trace));
    g_assert_true(!phistep_trace_get_fault(read) == !phistep_trace_get_fault(trace));
    assert_same_steps(read, trace, count_steps(trace));
}

/* ---- Hitting the worker ---- */

typedef struct {
    int signal_number;
    gulong delay;
} Hit;

/* The worker is a child of the main thread. The kernel hands out no id again this soon. */
static gpointer hit_worker(gpointer data)
{
    const Hit *hit = data;
    g_autofree char *path = g_strdup_printf("/proc/self/task/%d/children", getpid());
    g_autofree char *children = NULL;

    g_usleep(hit->delay);
    g_assert_true(g_file_get_contents(path, &children, NULL, NULL));

    pid_t worker = g_ascii_strtoll(children, NULL, 10);
    if (worker > 0 && kill(worker, hit->signal_number) == 0 && hit->signal_number == SIGSTOP) {
        g_usleep(hit->delay);
        kill(worker, SIGCONT);
    }
    return NULL;
}

static void test_hit(Fixture *fixture, gconstpointer signal_number)
{
    for (guint round = 0; round < (g_test_thorough() ? 60 * N_HITS : N_HITS); round++) {
        Hit hit = {GPOINTER_TO_INT(signal_number),
                   g_rand_double(fixture->random) * fixture->duration};
        GThread *thread = g_thread_new("hit", hit_worker, &hit);
        g_autoptr(GError) error = NULL;
        g_autoptr(PhistepTrace) trace = phistep_run(&fixture->request, NULL, NULL, NULL, &error);

        g_thread_join(thread);
        if (!trace) {
            g_assert_true(error->domain == PHISTEP_ERROR && hit.signal_number != SIGSTOP);
            continue;
        }

        const PhistepFault *fault = phistep_trace_get_fault(trace);
        if (fault) {
            /* A crash within the verifier is blamed on the IR. */
            g_assert_true(fault->kind == PHISTEP_FAULT_CRASH ||
                          (fault->kind == PHISTEP_FAULT_MALFORMED && hit.signal_number == SIGSEGV));
            g_assert_nonnull(strstr(fault->message, sigdescr_np(hit.signal_number)));
        } else {
            g_assert_cmpuint(count_steps(trace), ==, count_steps(fixture->whole));
        }
        /* A crash closes the step that was open, and adds what no hook had seen. */
        guint n_unfinished = fault && hit.signal_number == SIGSEGV ? 3 : 0;
        assert_same_steps(trace, fixture->whole,
                          MAX(count_steps(trace), n_unfinished) - n_unfinished);
        assert_saved(fixture, trace);
    }
}

/* ---- Cancelling ---- */

static guint count_entries(const char *path)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    guint count = 0;

    while (g_dir_read_name(folder))
        count++;
    return count;
}

static void count_down(PhistepTrace *trace, const GError *error, gpointer n_running)
{
    g_assert_true(error ? g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)
                        : !phistep_trace_get_fault(trace));
    --*(guint *)n_running;
}

static void cancel(gpointer cancellable)
{
    g_cancellable_cancel(cancellable);
}

/* As in the window, each run starts without waiting for the cancelled one to end. */
static void restart(Fixture *fixture, guint n_times)
{
    guint n_running = n_times;

    for (guint round = 0; round < n_times; round++) {
        g_autoptr(GCancellable) cancellable = g_cancellable_new();
        double share = g_rand_double(fixture->random);
        phistep_run_async(&fixture->request, &(PhistepCallbacks){.finished = count_down},
                          &n_running, cancellable);
        g_timeout_add_once(share * share * fixture->duration / 1000, cancel, cancellable);
        while (!g_cancellable_is_cancelled(cancellable))
            g_main_context_iteration(NULL, TRUE);
    }
    while (n_running > 0)
        g_main_context_iteration(NULL, TRUE);
    /* A thread ends just after its last word. */
    while (count_entries("/proc/self/task") > 1)
        g_usleep(1000);
}

static gssize measure_heap(void)
{
    return mallinfo2().uordblks + mallinfo2().hblkhd;
}

static void test_restarts(Fixture *fixture, gconstpointer unused)
{
    restart(fixture, 10);

    guint n_descriptors = count_entries("/proc/self/fd");
    gssize heap = measure_heap();

    restart(fixture, N_RESTARTS);
    g_assert_cmpuint(count_entries("/proc/self/fd"), ==, n_descriptors);
    /* GLib keeps some for itself. Under LeakSanitizer, a single byte counts. */
    g_assert_cmpint(measure_heap() - heap, <, N_RESTARTS * 2048);
    assert_saved(fixture, fixture->whole);
}

/* ---- The caller ---- */

static guint n_started;

static gpointer start_run(gpointer request)
{
    n_started++;
    phistep_run_async(request, &(PhistepCallbacks){.finished = count_down}, &n_started, NULL);
    return NULL;
}

static void test_thread_ends(Fixture *fixture, gconstpointer unused)
{
    g_thread_join(g_thread_new("start", start_run, &fixture->request));
    while (n_started > 0)
        g_main_context_iteration(NULL, TRUE);
}

static void test_large_caller(Fixture *fixture, gconstpointer unused)
{
    enum { LIMIT = 400 };
    gsize size = (gsize)(LIMIT + 10) << 20;
    g_autofree char *ballast = g_strnfill(size, 1);

    fixture->request.memory_limit = LIMIT;
    fixture->request.pipeline = "default<O2>,default<O2>,default<O2>";
    g_autoptr(PhistepTrace) trace = must_run(&fixture->request);
    g_assert_true(!phistep_trace_get_fault(trace) && ballast);
}

static void add(const char *path, void (*test)(Fixture *, gconstpointer), int signal_number)
{
    g_test_add(path, Fixture, GINT_TO_POINTER(signal_number), set_up, test, tear_down);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add("/disruptions/worker-killed", test_hit, SIGKILL);
#ifndef __SANITIZE_ADDRESS__ /* it would take the signal for a finding */
    add("/disruptions/worker-crashed", test_hit, SIGSEGV);
#endif
    add("/disruptions/worker-paused", test_hit, SIGSTOP);
    add("/disruptions/cancel-and-restart", test_restarts, 0);
    add("/disruptions/starting-thread-ends", test_thread_ends, 0);
    add("/disruptions/callers-memory-does-not-count", test_large_caller, 0);
    return g_test_run();
}
