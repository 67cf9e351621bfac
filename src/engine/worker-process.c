#include "engine/worker-process.h"

#include "engine/workers.h"
#include "files/spool.h"
#include "input/child.h"
#include "trace/encoder.h"
#include "trace/words.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/stat.h>
#include <sys/wait.h>

enum {
    PIPE_SIZE = 1024 * 1024,
    /* A worker enforces its own time limit, and shows a sign of life every few seconds. */
    MOST_SILENT_SECONDS = 15,
};

typedef struct {
    GPid pid;
    int stream;
    int output; /* what LLVM prints */
    gboolean is_frozen;
} Process;

/* ---- Starting ---- */

/* In a file rather than a pipe, so that the two processes never wait for each other. */
int worker_open_variant(GVariant *packed)
{
    gsize size = g_variant_get_size(packed);
    int fd = memfd_create("request", MFD_CLOEXEC);
    int code = fd < 0 ? errno : is_within_file_limit(size) ? posix_fallocate(fd, 0, size) : EFBIG;
    void *bytes =
        code ? MAP_FAILED : mmap(NULL, size, PROT_WRITE, MAP_SHARED | MAP_POPULATE, fd, 0);

    if (bytes == MAP_FAILED) {
        code = code ?: errno;
        child_close_fd(&fd);
    } else {
        g_variant_store(packed, bytes);
        munmap(bytes, size);
    }
    errno = code;
    return fd;
}

static void set_up_child(gpointer parent)
{
    child_end_with_parent(parent);
    /* LLVM walks sets in the order of their addresses, so steps repeat only if addresses do. */
    personality(personality(0xffffffff) | ADDR_NO_RANDOMIZE);
}

/* The size of the environment and of the arguments shifts addresses too, so both are fixed. Only a
 * plugin has a use for the user's. */
static GStrv make_environment(const PhistepRequest *request)
{
    GStrv environment = request->plugins && *request->plugins ? g_get_environ() : NULL;

#ifdef __SANITIZE_ADDRESS__
    environment =
        g_environ_setenv(environment, "ASAN_OPTIONS", g_getenv("ASAN_OPTIONS") ?: "", TRUE);
#endif
    /* For the large blocks that the worker leaves to the C library: fewer page faults. */
    return g_environ_setenv(environment, "GLIBC_TUNABLES",
                            "glibc.malloc.top_pad=4000000:glibc.malloc.mmap_threshold=2000000",
                            TRUE);
}

static gboolean start(Process *process, const WorkerJob *job, GError **error)
{
    g_autofree char *path = workers_find(job->request->llvm_version, error);
    g_autofree char *kind = g_strdup_printf("%u", job->job);
    g_autofree char *step = g_strdup_printf("%010u", job->step);
    g_autofree char *timeout = g_strdup_printf("%010u", job->request->timeout);
    g_autofree char *memory_limit = g_strdup_printf("%010u", job->request->memory_limit);
    g_autofree char *focus = g_strdup_printf("%-64.64s", job->focus ?: "");
    g_auto(GStrv) environment = make_environment(job->request);
    g_autoptr(GError) cause = NULL;
    int ends[2] = {-1, -1};

    if (!path)
        return FALSE;

    process->output = memfd_create("output", MFD_CLOEXEC);
    g_autoptr(GVariant) packed = request_pack(job->request);
    int request = worker_open_variant(packed);
    int question = job->question ? worker_open_variant(job->question) : -1;
    if (request < 0 || (job->question && question < 0) || process->output < 0 ||
        pipe2(ends, O_CLOEXEC) < 0) {
        g_set_error_literal(&cause, PHISTEP_ERROR, PHISTEP_ERROR_WORKER, g_strerror(errno));
    } else {
        int sources[] = {ends[1], job->question ? question : job->copies};
        int targets[] = {WORKER_STREAM_FD, job->question ? WORKER_QUESTION_FD : WORKER_COPIES_FD};
        gsize n_fds = job->question || job->copies ? 2 : 1;
        Parent parent = child_describe_parent();

        fcntl(ends[0], F_SETPIPE_SZ, PIPE_SIZE);
        g_spawn_async_with_pipes_and_fds(
            NULL,
            (const char *[]){path, kind, step, timeout, memory_limit, job->is_confined ? "1" : "0",
                             focus, NULL},
            (const char *const *)environment, G_SPAWN_DO_NOT_REAP_CHILD, set_up_child, &parent,
            request, process->output, process->output, sources, targets, n_fds, &process->pid, NULL,
            NULL, NULL, &cause);
    }
    process->stream = ends[0];
    child_close_fd(&ends[1]);
    child_close_fd(&request);
    child_close_fd(&question);
    if (cause)
        g_set_error(error, PHISTEP_ERROR, PHISTEP_ERROR_WORKER, _("Cannot start LLVM: %s"),
                    cause->message);
    return cause == NULL;
}

/* ---- Listening ---- */

static gboolean feed(const WorkerJob *job, const void *bytes, gsize size, GError **error)
{
    if (!decoder_feed(job->decoder, bytes, size, error))
        return FALSE;
    if (job->on_news)
        job->on_news(job->data);
    return TRUE;
}

/* A pass can print without end, and no limit counts that memory. */
static void forget_old_output(const Process *process)
{
    struct stat info;

    if (fstat(process->output, &info) == 0 && info.st_size > (off_t)sizeof(WorkerOutput))
        fallocate(process->output, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0,
                  info.st_size - sizeof(WorkerOutput));
}

/* Silence is counted in polls, not by the clock, so that a suspended machine is not blamed. */
static gboolean listen_to(Process *process, const WorkerJob *job, GCancellable *cancellable,
                          GError **error)
{
    g_autofree char *buffer = g_malloc(PIPE_SIZE);
    GPollFD fds[2] = {{process->stream, G_IO_IN}};
    guint n_fds = 1 + g_cancellable_make_pollfd(cancellable, &fds[1]);
    guint silent_seconds = 0;
    gboolean ok = TRUE;

    while (ok && !decoder_is_finished(job->decoder) && !process->is_frozen) {
        int n_ready = g_poll(fds, n_fds, 1000);
        ok = !g_cancellable_set_error_if_cancelled(cancellable, error);
        silent_seconds = n_ready == 0 ? silent_seconds + 1 : 0;
        process->is_frozen = silent_seconds >= MOST_SILENT_SECONDS;
        forget_old_output(process);
        if (!ok || n_ready <= 0 || !fds[0].revents)
            continue;
        gssize size = read(process->stream, buffer, PIPE_SIZE);
        if (size > 0)
            ok = feed(job, buffer, size, error);
        else if (size == 0 || errno != EINTR)
            break;
    }
    if (n_fds > 1)
        g_cancellable_release_fd(cancellable);
    return ok;
}

/* ---- Ending ---- */

/* The worker could not say what happened to it. */
static gboolean report_death(const Process *process, int status, const WorkerJob *job,
                             GError **error)
{
    g_autofree char *output =
        g_utf8_make_valid(worker_output_read_tail(&(WorkerOutput){0}, process->output) ?: "", -1);
    g_autofree char *cause = WIFSIGNALED(status)
                                 ? g_strdup(sigdescr_np(WTERMSIG(status)) ?: "signal")
                                 : g_strdup_printf("exit status %d", WEXITSTATUS(status));

    if (!decoder_get_trace(job->decoder)) {
        g_set_error(error, PHISTEP_ERROR, PHISTEP_ERROR_INPUT,
                    _("%s: LLVM ended before any pass ran (%s). %s"), job->request->path, cause,
                    output);
        return FALSE;
    }
    g_autoptr(Encoder) encoder = encoder_new(-1);
    encode_fault(encoder,
                 &(EncodedFault){
                     .kind = process->is_frozen ? PHISTEP_FAULT_TIMEOUT : PHISTEP_FAULT_CRASH,
                     .message = process->is_frozen
                                    ? (Phrase){N_("The process that runs LLVM stopped responding.")}
                                    : PHRASE(N_("The process that runs LLVM ended: {0}."), cause),
                     .details = output,
                 });

    g_autoptr(GBytes) fault = encoder_steal_bytes(encoder);

    decoder_drop_pending(job->decoder);
    return feed(job, g_bytes_get_data(fault, NULL), g_bytes_get_size(fault), error);
}

gboolean worker_run(const WorkerJob *job, GCancellable *cancellable, GError **error)
{
    Process process = {.stream = -1, .output = -1};
    gboolean ok = start(&process, job, error);

    if (ok) {
        if (job->while_starting)
            job->while_starting();
        ok = listen_to(&process, job, cancellable, error);
        kill(process.pid, SIGKILL);

        int status = child_wait(process.pid);
        if (ok && !decoder_is_finished(job->decoder))
            ok = report_death(&process, status, job, error);
    }
    child_close_fd(&process.stream);
    child_close_fd(&process.output);
    return ok;
}
