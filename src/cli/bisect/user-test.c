#include "cli/bisect/user-test.h"

#include "cli/interruption.h"
#include "trace/request.h"

#include <glib/gi18n.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    GPid pid; /* also of its process group */
    int status;
    gboolean has_ended;
    gboolean is_late;
} Test;

static void lead_group(gpointer unused)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setpgid(0, 0);
}

static void on_exit_status(GPid pid, int status, gpointer data)
{
    Test *test = data;

    test->status = status;
    test->has_ended = TRUE;
}

static void stop(gpointer test)
{
    kill(-((Test *)test)->pid, SIGKILL);
}

static gboolean on_timeout(gpointer test)
{
    ((Test *)test)->is_late = TRUE;
    stop(test);
    return G_SOURCE_CONTINUE;
}

/* A miscompiled program may loop for ever. It has a process group of its own, which Ctrl+C does not
 * reach, so the group is killed here. */
static gboolean run_script(char **argv, int output, guint timeout, Test *test, GError **error)
{
    guint timer = g_timeout_add(MIN(timeout, G_MAXUINT / 1000) * 1000, on_timeout, test);
    gboolean has_started =
        g_spawn_async_with_fds(NULL, argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD, lead_group, NULL,
                               &test->pid, -1, output, output, error);

    if (has_started) {
        g_child_watch_add(test->pid, on_exit_status, test);
        while (!test->has_ended)
            g_main_context_iteration(NULL, TRUE);
        stop(test);
    }
    g_source_remove(timer);
    return has_started;
}

static void describe(const Test *test, int output, TestResult *result)
{
    result->passed = test->status == 0;
    result->output =
        g_utf8_make_valid(worker_output_read_tail(&(WorkerOutput){0}, output) ?: "", -1);
    if (test->is_late)
        result->ending = g_strdup(_("stopped at the time limit"));
    else if (WIFSIGNALED(test->status))
        result->ending = g_strdup(g_strsignal(WTERMSIG(test->status)));
    else
        result->ending = g_strdup_printf(_("exit status %d"), WEXITSTATUS(test->status));
}

gboolean user_test_run(const char *command, GBytes *module, const char *suffix, guint timeout,
                       TestResult *result, GError **error)
{
    g_autoptr(GFileIOStream) stream = NULL;
    g_autofree char *name = g_strconcat("phistep-XXXXXX", suffix, NULL);
    g_autoptr(GFile) file = g_file_new_tmp(name, &stream, error);
    g_autofree char *script = g_strconcat(command, " \"$1\"", NULL);
    Test test = {0};

    if (!file)
        return FALSE;
    interruption_defer(stop, &test);

    int output = memfd_create("output", MFD_CLOEXEC);
    gboolean ok =
        g_output_stream_write_all(g_io_stream_get_output_stream(G_IO_STREAM(stream)),
                                  g_bytes_get_data(module, NULL), g_bytes_get_size(module), NULL,
                                  NULL, error) &&
        run_script((char *[]){"/bin/sh", "-c", script, "sh", (char *)g_file_peek_path(file), NULL},
                   output, timeout, &test, error);
    if (ok)
        describe(&test, output, result);
    close(output);
    g_file_delete(file, NULL, NULL);
    interruption_allow();
    return ok;
}

void test_result_clear(TestResult *result)
{
    g_clear_pointer(&result->ending, g_free);
    g_clear_pointer(&result->output, g_free);
}
