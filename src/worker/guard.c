/* Little of this is safe in a signal handler, but the process is lost anyway. It goes in stages,
 * the most valuable first, and a stage that crashes or hangs is skipped. If all fail, the engine
 * reports the death. */
#include "worker/guard.h"

#include "worker/steps.h"

#include <llvm-c/ErrorHandling.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

enum {
    TICKS_PER_SECOND = 4,
    TICKS_PER_STAGE = 3 * TICKS_PER_SECOND,
    HANDLER_STACK_SIZE = 1024 * 1024,
};

typedef enum { RUNNING, NAMING_STACK, CLOSING_STEP, REPORTING } Stage;

static guint seconds_allowed;
static long kilobytes_allowed;
static volatile sig_atomic_t n_ticks;
static volatile sig_atomic_t stage;
static gboolean was_in_pass;
static EncodedFault fault;

static void run_stage(gconstpointer return_address)
{
    if (stage == NAMING_STACK) {
        const Stack *stack =
            stack_capture_from(return_address, !was_in_pass && fault.kind == PHISTEP_FAULT_TIMEOUT);
        fault.stack = stack->frames;
        fault.stack_depth = stack->depth;
        fault.rule = stack->rule;
    } else if (stage == CLOSING_STEP && was_in_pass) {
        steps_close();
    } else if (stage == REPORTING) {
        worker_finish(&fault);
    }
}

static G_NORETURN void advance(gconstpointer return_address)
{
    sigset_t none;

    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    while (++stage <= REPORTING) {
        encoder_flush(worker.out);
        n_ticks = 0;
        run_stage(return_address);
    }
    _exit(1);
}

static void fail(PhistepFaultKind kind, const char *sentence, const char *word,
                 gconstpointer return_address)
{
    static const char *words[1];

    if (stage == RUNNING && !worker.is_recording) {
        encoder_flush(worker.out);
        stage = REPORTING;
        worker_refuse(PHISTEP_ERROR_INPUT, _("%s: LLVM cannot read this input: %s"),
                      worker.request.path, word);
    }
    if (stage == RUNNING) {
        words[0] = word;
        fault = (EncodedFault){.kind = kind, .message = {sentence, words, 1}};
        was_in_pass = bridge_hooks_enabled;
    }
    bridge_hooks_enabled = false;
    advance(return_address);
}

static void on_crash(int signal_number)
{
    fail(PHISTEP_FAULT_CRASH,
         bridge_hooks_enabled ? N_("The pass crashed: {0}.")
                              : N_("Recording or verifying what the pass did crashed: {0}."),
         sigdescr_np(signal_number), __builtin_return_address(0));
}

void guard_fail(const char *reason)
{
    fail(PHISTEP_FAULT_CRASH, N_("LLVM stopped the pass: {0}"), g_strchomp(g_strdup(reason)),
         __builtin_return_address(0));
}

static void on_exit_call(void)
{
    guard_fail("exit() was called");
}

static void on_tick(int signal_number)
{
    static char figure[32];
    static guint n_beats;
    struct rusage usage;

    n_ticks++;
    if (stage != RUNNING) {
        if (n_ticks > TICKS_PER_STAGE)
            advance(NULL);
        return;
    }
    getrusage(RUSAGE_SELF, &usage);
    if (usage.ru_maxrss > kilobytes_allowed) {
        g_snprintf(figure, sizeof figure, "%ld MiB", kilobytes_allowed / 1024);
        fail(PHISTEP_FAULT_TIMEOUT,
             N_("The pass was stopped at {0}, which is half of this machine's memory."), figure,
             __builtin_return_address(0));
    }
    /* If the recorder is at work, wait a little: its open step can only be sent from outside. */
    guint overdue = bridge_hooks_enabled ? 0 : TICKS_PER_SECOND;
    if ((guint64)n_ticks > (guint64)seconds_allowed * TICKS_PER_SECOND + overdue) {
        g_snprintf(figure, sizeof figure, "%u s", seconds_allowed);
        fail(PHISTEP_FAULT_TIMEOUT, N_("The pass was stopped at the time limit of {0}."), figure,
             __builtin_return_address(0));
    }
    if (++n_beats % (2 * TICKS_PER_SECOND) == 0)
        encoder_send_heartbeat(worker.out);
}

void guard_restart_clock(void)
{
    n_ticks = 0;
}

void guard_install(guint timeout)
{
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};
    static char handler_stack[HANDLER_STACK_SIZE];
    struct timeval tick = {.tv_usec = G_USEC_PER_SEC / TICKS_PER_SECOND};
    struct sigaction action = {.sa_handler = on_crash, .sa_flags = SA_ONSTACK | SA_RESTART};

    seconds_allowed = timeout;
    kilobytes_allowed = sysconf(_SC_PHYS_PAGES) / 2 * (sysconf(_SC_PAGESIZE) / 1024);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(crashes); i++)
        sigaction(crashes[i], &action, NULL);
    action.sa_handler = on_tick;
    sigaction(SIGALRM, &action, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){tick, tick}, NULL);
    LLVMInstallFatalErrorHandler(guard_fail);
    atexit(on_exit_call);
}
