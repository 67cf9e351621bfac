/* A step is often known to be over only when the next one starts, and by then the pass may have
 * changed more in place. So a copy of the worker is left waiting at each moment at which a wanted
 * step may have ended. The one whose module matches the trace makes the visit. */
#include "worker/steps/visits.h"

#include "worker/mirror/changes.h"
#include "worker/mirror/scan.h"
#include "worker/steps/running-pass.h"
#include "worker/worker.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_SNAPSHOTS = 6, MOST_MOMENTS_IN_A_STEP = 128 };

/* Any other exit status means that the visitor has ended the run. */
enum { STATUS_VISITED = 40, STATUS_DIFFERS };

typedef struct {
    guint step;
    guint64 digest;
    gboolean is_last_chance;
} Order;

typedef struct {
    pid_t process;
    int orders;
} Snapshot;

int visits_stream = WORKER_STREAM_FD;
void (*visits_on_step)(guint step);

static const Visitor *visitor;
static void (*after_last_step)(void);
static guint last_step;
static Snapshot snapshots[MOST_SNAPSHOTS]; /* the oldest first */
static guint n_snapshots;
static guint n_moments;

void visits_set_visitor(const Visitor *chosen)
{
    visitor = chosen;
}

void visits_forget(void)
{
    while (n_snapshots > 0)
        close(snapshots[--n_snapshots].orders);
    visitor = NULL;
    after_last_step = NULL;
    n_moments = 0;
}

/* A body that the pass has not edited is the same in the worker and in its copies. */
static guint64 digest_rows(const Entity *parent)
{
    guint64 digest = 0;

    if (parent->parent == &function_root && !changes_have_edited(parent))
        return 0;
    for (const Entity *row = parent->first_child; row; row = row->next) {
        guint64 own = hash_mix(hash_mix(g_str_hash(row->text), (guint64)row->object),
                               row->records_hash ^ digest_rows(row));
        digest = parent == &global_root ? digest + own : hash_mix(digest, own);
    }
    return digest;
}

static guint64 digest_mirror(void)
{
    return digest_rows(&function_root) + digest_rows(&global_root);
}

static int reap(pid_t process)
{
    int status = 0;

    while (waitpid(process, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}

/* Returns its exit status, or 1 if it crashed. Being killed says nothing about the module, so that
 * ends this process too. */
static int wait_for_process(pid_t process)
{
    int status = reap(process);

    if (WIFSIGNALED(status) && (WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGTERM))
        raise(SIGKILL);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}

/* ---- In a copy ---- */

/* The edits that bring this mirror up to date are no part of the trace. */
static gboolean matches(const Order *order, Entity *scope, gboolean thorough)
{
    Encoder *replies = worker.out;

    worker.out = encoder_new(visits_stream);
    scan_within(scope, thorough);
    changes_collect();
    entities_settle();
    worker.out = replies;
    return digest_mirror() == order->digest;
}

/* Printing every row again takes as long as the visit, so the two go on side by side. */
static gboolean matches_in_every_row(const Order *order)
{
    pid_t comparer = visitor->prepare ? fork() : -1;

    if (comparer < 0)
        return matches(order, &function_root, TRUE);
    if (comparer == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        close(visits_stream);
        _exit(!matches(order, &function_root, TRUE));
    }
    visitor->prepare();
    return wait_for_process(comparer) == 0;
}

static G_NORETURN void await_order(int orders, const struct itimerval *clock)
{
    Order order;

    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (read(orders, &order, sizeof order) != sizeof order)
        _exit(STATUS_DIFFERS);
    setitimer(ITIMER_REAL, clock, NULL); /* the guard's, which fork() stops */

    worker.out = encoder_new(visits_stream);
    for (guint i = 0; i < stale_entities->len; i++)
        ((Entity *)stale_entities->pdata[i])->is_deferred = false;

    gboolean is_likely = matches(&order, running_pass_function() ?: &function_root, FALSE);
    gboolean is_exact = order.step == 0 ? is_likely
                        : is_likely     ? matches_in_every_row(&order)
                                        : matches(&order, &function_root, TRUE);
    if (!is_exact && !order.is_last_chance)
        _exit(STATUS_DIFFERS);
    visitor->visit(order.step, is_exact);
    _exit(STATUS_VISITED);
}

/* ---- In the worker ---- */

static int wait_for(const Snapshot *snapshot)
{
    close(snapshot->orders);
    return wait_for_process(snapshot->process);
}

static void dismiss(const Snapshot *snapshot)
{
    kill(snapshot->process, SIGKILL);
    close(snapshot->orders);
    reap(snapshot->process);
}

static void take_snapshot(void)
{
    struct itimerval clock;
    int ends[2];

    if (n_snapshots == MOST_SNAPSHOTS) {
        dismiss(&snapshots[0]);
        memmove(snapshots, snapshots + 1, --n_snapshots * sizeof *snapshots);
    }
    getitimer(ITIMER_REAL, &clock);

    pid_t process = pipe(ends) == 0 ? fork() : -1;
    if (process < 0)
        worker_refuse(PHISTEP_ERROR_WORKER,
                      PHRASE(N_("The worker cannot copy itself: {0}"), g_strerror(errno)));
    if (process == 0) {
        close(ends[1]);
        await_order(ends[0], &clock);
    }
    close(ends[0]);
    snapshots[n_snapshots++] = (Snapshot){process, ends[1]};
}

void visits_consider_moment(guint step)
{
    if (visitor && visitor->wants(step) && n_moments++ < MOST_MOMENTS_IN_A_STEP)
        take_snapshot();
}

void visits_stop_at(guint step, void (*stop)(void))
{
    last_step = step;
    after_last_step = stop;
}

void visits_reach_step(guint step)
{
    static const struct itimerval stopped;
    struct itimerval clock;
    int status = STATUS_DIFFERS;

    if (visits_on_step)
        visits_on_step(step);
    if (after_last_step && step >= last_step)
        after_last_step();
    if (!visitor || !visitor->wants(step))
        return;
    take_snapshot();
    encoder_flush(worker.out);

    /* The copy has the stream to itself, and the visit is no part of the pass's time. */
    setitimer(ITIMER_REAL, &stopped, &clock);
    Order order = {step, digest_mirror()};
    while (n_snapshots > 0) {
        const Snapshot *latest = &snapshots[--n_snapshots];
        order.is_last_chance = n_snapshots == 0;
        if (status == STATUS_DIFFERS && write(latest->orders, &order, sizeof order) > 0)
            status = wait_for(latest);
        else
            dismiss(latest);
    }
    if (status != STATUS_VISITED)
        _exit(status);
    setitimer(ITIMER_REAL, &clock, NULL);
    n_moments = 0;
}
