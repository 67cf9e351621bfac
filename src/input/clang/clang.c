#include "input/clang/clang.h"

#include "files/save.h"
#include "input/child.h"
#include "input/defaults.h"
#include "input/read.h"
#include "input/refusal.h"
#include "trace/request.h"
#include "trace/words.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define LOG_FD 3

enum { OLDEST_CLANG = 14, LONGEST_COMPLAINT = 8000 };

typedef struct {
    GPid pid;
    Parent parent;
    rlim_t memory;
    int input;
    int output;
    int complaints;
    int log; /* of the commands that the driver runs */
} Clang;

static void clear_clang(Clang *clang)
{
    child_close_fd(&clang->input);
    child_close_fd(&clang->output);
    child_close_fd(&clang->complaints);
    child_close_fd(&clang->log);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Clang, clear_clang)

/* LLVM reads the IR of its own clang and of older ones. */
char *clang_find(const PhistepRequest *request, gboolean *is_own)
{
    guint own = input_get_llvm_version(request);

    for (guint version = MAX(own, OLDEST_CLANG); version >= OLDEST_CLANG - 1; version--) {
        g_autofree char *name =
            version < OLDEST_CLANG ? g_strdup("clang") : g_strdup_printf("clang-%u", version);
        g_autofree char *path = g_find_program_in_path(name);
        *is_own = version == own;
        if (path)
            return g_steal_pointer(&name);
    }
    return NULL;
}

static void set_up_child(gpointer data)
{
    const Clang *clang = data;

    child_end_with_parent(&clang->parent);
    setrlimit(RLIMIT_DATA, &(struct rlimit){clang->memory, clang->memory});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

static gboolean start(Clang *clang, const PhistepRequest *request, GStrv command,
                      const GString *input, GError **error)
{
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "CC_PRINT_OPTIONS", "1", TRUE);
    g_autoptr(GError) cause = NULL;

    environment = g_environ_setenv(environment, "CC_PRINT_OPTIONS_FILE",
                                   "/dev/fd/" G_STRINGIFY(LOG_FD), TRUE);
    clang->parent = child_describe_parent();
    clang->memory = (rlim_t)request_choose_memory_limit(request->memory_limit) << 20;
    clang->input = memfd_create("source", MFD_CLOEXEC);
    clang->complaints = memfd_create("complaints", MFD_CLOEXEC);
    clang->log = memfd_create("log", MFD_CLOEXEC);

    int code = clang->input < 0 || clang->complaints < 0 || clang->log < 0
                   ? errno
                   : fill_file(clang->input, input->str, input->len);
    if (code == 0 && g_spawn_async_with_pipes_and_fds(
                         NULL, (const char *const *)command, (const char *const *)environment,
                         G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH, set_up_child, clang,
                         clang->input, -1, clang->complaints, &clang->log, (int[]){LOG_FD}, 1,
                         &clang->pid, NULL, &clang->output, NULL, &cause))
        return TRUE;
    return input_refuse(error, request->path, _("cannot start clang: %s"),
                        cause ? cause->message : g_strerror(code));
}

static char *read_text(int fd, gsize most_bytes)
{
    gsize size = MIN((gsize)lseek(fd, 0, SEEK_END), most_bytes);
    char *text = g_malloc0(size + 1);

    if (pread(fd, text, size, 0) < 0)
        *text = '\0';
    return text;
}

static GStrv read_cc1(const Clang *clang)
{
    g_autofree char *log = read_text(clang->log, G_MAXINT);
    GStrv words = NULL;

    g_shell_parse_argv(g_strrstr(log, "\"-cc1\"") ?: "", NULL, &words, NULL);
    return words ?: g_new0(char *, 1);
}

static void report_failure(const Clang *clang, const char *path, int status, GError **error)
{
    g_autofree char *printed = read_text(clang->complaints, LONGEST_COMPLAINT);
    g_autofree char *complaint = g_strchomp(g_utf8_make_valid(printed, -1));
    g_autofree char *name = g_filename_display_name(path);

    if (WIFSIGNALED(status) || strstr(complaint, "PLEASE submit a bug report"))
        input_refuse(error, path, _("clang crashed, or ran out of memory"));
    else if (g_str_has_prefix(complaint, name))
        g_set_error_literal(error, PHISTEP_ERROR, PHISTEP_ERROR_INPUT, complaint);
    else
        input_refuse(error, path, _("clang cannot compile this:\n%s"), complaint);
}

GBytes *clang_run(const PhistepRequest *request, GStrv command, const GString *input, GStrv *cc1,
                  GCancellable *cancellable, GError **error)
{
    g_auto(Clang) clang = {.input = -1, .output = -1, .complaints = -1, .log = -1};
    g_autoptr(GError) cause = NULL;
    guint seconds = input_get_timeout(request);

    if (!start(&clang, request, command, input, error))
        return NULL;

    g_autoptr(GBytes) output =
        read_to_end(clang.output, request->path, seconds, cancellable, &cause);
    if (!output)
        kill(clang.pid, SIGKILL);

    int status = child_wait(clang.pid);
    if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
        input_refuse(error, request->path, _("clang was stopped at the time limit of %u s"),
                     seconds);
    else if (cause)
        g_propagate_error(error, g_steal_pointer(&cause));
    else if (status != 0)
        report_failure(&clang, request->path, status, error);
    else
        *cc1 = read_cc1(&clang);
    return *cc1 ? g_steal_pointer(&output) : NULL;
}
