/* A copy must make the steps that the worker made, so nothing here allocates before the last. */
#include "worker/steps/copies.h"

#include "trace/copies.h"
#include "worker/guard.h"
#include "worker/steps/open-step.h"
#include "worker/steps/visits.h"
#include "worker/worker.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

enum { COPIES_PER_DOUBLING = 4 };

/* In sizes of the worker: one for the copy, and the rest for the caller and for answering. */
enum { LEAST_ROOM = 4 };

static TakeJob take_job;
static guint expected_step; /* what will probably be asked about */
static gboolean is_searched;
static gboolean takes_questions;
static int nowhere;
static guint64 digest;
static gboolean has_ended;
static CopyMessage order; /* without descriptors in the first worker */

static void close_order(void)
{
    while (order.n_fds > 0)
        close(order.fds[--order.n_fds]);
}

/* The steps that it makes are in the trace already, and what they print has been seen. */
static void take_order(pid_t copy)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != copy || (order.n_fds > 1 && !takes_questions))
        _exit(0);
    signal(SIGCHLD, SIG_DFL);
    guard_resume();
    visits_stream = order.fds[0];
    take_job(order.job, order.step, order.fds[1]);
}

/* Returns only in a worker that has an order. */
static void serve(int orders)
{
    pid_t self = getpid();

    for (int fd = STDOUT_FILENO; fd <= WORKER_STREAM_FD; fd++)
        dup3(nowhere, fd, fd == WORKER_STREAM_FD ? O_CLOEXEC : 0);
    visits_forget();
    signal(SIGCHLD, SIG_IGN); /* so that none has to be waited for */
    do {
        close_order();
        if (!copy_message_receive(orders, &order, TRUE))
            _exit(0);
    } while (fork() != 0);
    close(orders);
    take_order(self);
}

/* No limit counts the copies, and a search leaves dozens. */
static gboolean has_room(void)
{
    static const char key[] = "MemAvailable:";
    char text[256] = "";
    int fd = open("/proc/meminfo", O_RDONLY | O_CLOEXEC);
    const char *line = read(fd, text, sizeof text - 1) > 0 ? strstr(text, key) : NULL;

    close(fd);
    return !line ||
           strtoull(line + strlen(key), NULL, 10) >> 10 >= LEAST_ROOM * guard_measure_memory();
}

/* Returns also in each worker that goes on from the copy. Without one, questions take longer. */
static void leave_copy(guint step)
{
    int ends[2];

    if (!has_room() || socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) < 0)
        return;
    if (fork() == 0) {
        close(ends[0]);
        serve(ends[1]);
        return;
    }
    copy_message_send(WORKER_COPIES_FD, &(CopyMessage){step, .fds = {ends[0]}, .n_fds = 1});
    close(ends[0]);
    close(ends[1]);
}

static gboolean is_ordered(guint step)
{
    return order.n_fds > 0 && step >= order.step;
}

/* A search asks about many steps, each near the last. Otherwise the step is known, more or less. */
static gboolean is_worth_a_copy(guint step)
{
    guint power_of_two = 1U << (g_bit_storage(step) - 1);

    if (order.n_fds > 0)
        return is_ordered(step) && is_searched;
    if (expected_step == WORKER_EMIT_AT_END)
        return has_ended;
    if (step == 0 || step + 1 == expected_step)
        return TRUE;
    return step >= PHISTEP_FIRST_COPY &&
           step % (is_searched ? power_of_two / COPIES_PER_DOUBLING : power_of_two) == 0;
}

static void reach_step(guint step)
{
    encoder_keep_digest(worker.out, &digest);
    digest = has_ended ? digest : digest_add(digest, step);
    if (is_worth_a_copy(step))
        leave_copy(step);
    if (!is_ordered(step))
        return;
    if (write(visits_stream, &digest, sizeof digest) < 0)
        _exit(0);
    worker.out = encoder_new(visits_stream);
}

void copies_reach_end(void)
{
    has_ended = TRUE;
    if (expected_step == WORKER_EMIT_AT_END)
        visits_reach_step(step_count());
}

gboolean copies_offer(TakeJob chosen, Job job, guint step)
{
    if (fcntl(WORKER_COPIES_FD, F_SETFD, FD_CLOEXEC) < 0)
        return FALSE;
    take_job = chosen;
    is_searched = job == JOB_EMIT || job == JOB_REPRODUCE;
    takes_questions = job != JOB_RECORD_TO_EMIT;
    expected_step = is_searched ? 0 : step;
    nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    visits_on_step = nowhere >= 0 ? reach_step : NULL;
    return nowhere >= 0 && takes_questions;
}
