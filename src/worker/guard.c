/* Little of this is safe in a signal handler, but the process is lost anyway. It goes in stages,
 * the most valuable first, and a stage that crashes or hangs is skipped. If all fail, the engine
 * reports the death. */
#include "worker/guard.h"

#include "worker/stack/symbols.h"
#include "worker/steps/open-step.h"
#include "worker/steps/running-pass.h"
#include "worker/steps/visits.h"

#define UNW_LOCAL_ONLY
#include <errno.h>
#include <fcntl.h>
#include <libunwind.h>
#include <llvm-c/ErrorHandling.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

enum {
    TICKS_PER_SECOND = 20,
    TICKS_PER_STAGE = 3 * TICKS_PER_SECOND,
    TICKS_PER_HEARTBEAT = 2 * TICKS_PER_SECOND,
    MOST_RETRIES = 1000,
    RETRY_MICROSECONDS = 50,
    HANDLER_STACK_SIZE = 1024 * 1024,
};

typedef enum { RUNNING, NAMING_STACK, CLOSING_STEP, REPORTING } Stage;

typedef struct {
    guint most;
    const char *in_pass;
    const char *in_recorder;
    const char *before_passes;
} Limit;

static Limit time_limit = {
    .in_pass = N_("The pass was stopped at the time limit of {0} s. Raise it with --timeout."),
    .in_recorder = N_("Recording or verifying what the pass did was stopped at the time limit of "
                      "{0} s. Raise it with --timeout."),
    .before_passes = N_("{1}: reading it was stopped at the time limit of {0} s. Raise it with "
                        "--timeout."),
};
static Limit memory_limit = {
    .in_pass = N_("The pass was stopped at the memory limit of {0} MiB. Raise it with "
                  "--memory-limit."),
    .in_recorder = N_("Recording or verifying what the pass did was stopped at the memory limit of "
                      "{0} MiB. Raise it with --memory-limit."),
    .before_passes = N_("{1}: reading it was stopped at the memory limit of {0} MiB. Raise it with "
                        "--memory-limit."),
};

static int memory_status = -1;
static volatile sig_atomic_t n_ticks;
static volatile sig_atomic_t stage;
static gboolean was_in_pass;
static Suspect suspect;
static PhistepId verified_function;
static EncodedFault fault;

/* ---- Reporting ---- */

static void run_stage(gconstpointer return_address)
{
    if (stage == NAMING_STACK && fault.kind != PHISTEP_FAULT_MALFORMED) {
        const Stack *stack =
            stack_capture_from(return_address, !was_in_pass && fault.kind == PHISTEP_FAULT_TIMEOUT);
        fault.stack = stack->frames;
        fault.places = stack->places;
        fault.stack_depth = stack->depth;
        fault.rule = stack->rule;
    } else if (stage == CLOSING_STEP && was_in_pass) {
        step_close();
    } else if (stage == REPORTING) {
        running_pass_announce(); /* adaptors and analyses are not announced until they matter */
        worker_finish(&fault);
    }
}

static void unblock_signals(void)
{
    sigset_t none;

    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

static G_NORETURN void advance(gconstpointer return_address)
{
    unblock_signals();
    while (++stage <= REPORTING) {
        encoder_flush(worker.out);
        n_ticks = 0;
        run_stage(return_address);
    }
    _exit(1);
}

static G_NORETURN void refuse_input(const char *reason, const char *word)
{
    encoder_flush(worker.out);
    stage = REPORTING;
    n_ticks = 0;
    unblock_signals();
    worker_refuse(suspect.name ? suspect.code : PHISTEP_ERROR_INPUT,
                  PHRASE(reason, word, suspect.name ?: worker.request.path));
}

static G_NORETURN void fail(PhistepFaultKind kind, const char *sentence, const char *word,
                            gconstpointer return_address)
{
    static const char *words[1];
    static WorkerOutput output;

    if (stage == RUNNING && suspect.name)
        refuse_input(suspect.refusal, word);
    if (stage == RUNNING && !worker.is_recording)
        refuse_input(worker.module
                         ? N_("{1}: LLVM read this input, but preparing the run failed: {0}")
                         : N_("{1}: LLVM failed while reading this input: {0}"),
                     word);
    if (stage == RUNNING) {
        words[0] = word;
        fault = (EncodedFault){
            .kind = kind, .function = verified_function, .message = {sentence, words, 1}};
        was_in_pass = bridge_hooks_enabled;
        /* A failed assertion, or a pass that exits, has printed why. */
        if (kind == PHISTEP_FAULT_CRASH)
            fault.details = worker_output_read_tail(&output, STDERR_FILENO);
    }
    bridge_hooks_enabled = false;
    advance(return_address);
}

/* ---- Crashes ---- */

void guard_note_suspect(Suspect given)
{
    suspect = given;
}

void guard_note_verifying(PhistepId function)
{
    verified_function = function;
}

static void on_crash(int signal_number, siginfo_t *origin, void *context)
{
    if (signal_number == SIGXCPU || signal_number == SIGXFSZ ||
        (origin->si_code <= 0 && origin->si_pid != getpid()))
        fail(PHISTEP_FAULT_CRASH, N_("The run was stopped from outside: {0}."),
             sigdescr_np(signal_number), __builtin_return_address(0));
    if (verified_function)
        fail(PHISTEP_FAULT_MALFORMED, N_("LLVM's verifier crashes on the IR: {0}."),
             sigdescr_np(signal_number), NULL);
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

/* Stands in for the C library's, for plugins too. A handler from atexit() would come too late: by
 * then LLVM has unloaded them. */
void exit(int status)
{
    fail(PHISTEP_FAULT_CRASH, N_("The pass called {0}."), g_strdup_printf("exit(%d)", status),
         __builtin_return_address(0));
}

/* ---- Limits ---- */

static void tick_in(long microseconds)
{
    struct itimerval timer = {.it_interval.tv_usec = G_USEC_PER_SEC / TICKS_PER_SECOND,
                              .it_value.tv_usec = microseconds};

    setitimer(ITIMER_REAL, &timer, NULL);
}

static guint64 pages_to_mib(guint64 n_pages)
{
    return n_pages * sysconf(_SC_PAGESIZE) >> 20;
}

/* Without LLVM's code. getrusage() would count that, and all that the caller held when it forked.
 */
guint64 guard_measure_memory(void)
{
    char numbers[128] = "";
    char *next = numbers;

    if (pread(memory_status, numbers, sizeof numbers - 1, 0) < 0)
        return 0;
    strtoull(next, &next, 10);
    guint64 resident = strtoull(next, &next, 10);
    return pages_to_mib(resident - strtoull(next, &next, 10));
}

/* The open step cannot be sent from within the recorder, nor anything named from within malloc(),
 * where a pass that eats memory spends most of its time. */
static gboolean is_good_moment(gconstpointer return_address)
{
    void *addresses[8];
    int depth = bridge_hooks_enabled ? unw_backtrace(addresses, G_N_ELEMENTS(addresses)) : 0;

    for (int i = 1; i < depth; i++) {
        if (addresses[i - 1] == return_address)
            return !symbol_is_in_c_library(addresses[i]);
    }
    return FALSE;
}

static void stop_at(const Limit *limit, gconstpointer return_address)
{
    static char figure[16];
    static guint n_retries;

    if (n_retries++ < MOST_RETRIES && !is_good_moment(return_address)) {
        tick_in(RETRY_MICROSECONDS);
        return;
    }
    g_snprintf(figure, sizeof figure, "%u", limit->most);
    if (!worker.is_recording || suspect.name)
        refuse_input(limit->before_passes, figure);
    fail(PHISTEP_FAULT_TIMEOUT, bridge_hooks_enabled ? limit->in_pass : limit->in_recorder, figure,
         return_address);
}

/* Until a limit is passed it allocates nothing, so the steps do not depend on when it comes. */
static void on_tick(int signal_number)
{
    static const Limit *passed;
    static guint n_beats;
    int saved_errno = errno;

    if (poll(&(struct pollfd){visits_stream}, 1, 0) > 0) /* nobody waits for the answer */
        _exit(0);
    n_ticks++;
    if (stage != RUNNING) {
        if (n_ticks > TICKS_PER_STAGE)
            advance(NULL);
        return;
    }
    if (!passed && guard_measure_memory() >= memory_limit.most)
        passed = &memory_limit;
    if (!passed && (guint64)n_ticks > (guint64)time_limit.most * TICKS_PER_SECOND)
        passed = &time_limit;
    if (passed)
        stop_at(passed, __builtin_return_address(0));
    else if (++n_beats % TICKS_PER_HEARTBEAT == 0)
        encoder_send_heartbeat(worker.out);
    errno = saved_errno;
}

void guard_restart_clock(void)
{
    n_ticks = 0;
}

void guard_resume(void)
{
    if (memory_status >= 0)
        close(memory_status);
    memory_status = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    tick_in(G_USEC_PER_SEC / TICKS_PER_SECOND);
}

void guard_install(guint seconds, guint mib)
{
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGILL,  SIGFPE, SIGABRT,
                                  SIGTRAP, SIGSYS, SIGXCPU, SIGXFSZ};
    static char handler_stack[HANDLER_STACK_SIZE];
    struct sigaction action = {.sa_sigaction = on_crash,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};

    time_limit.most = seconds ?: PHISTEP_DEFAULT_TIMEOUT;
    memory_limit.most = request_choose_memory_limit(mib);
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    sigaddset(&action.sa_mask, SIGALRM);
    for (gsize i = 0; i < G_N_ELEMENTS(crashes); i++)
        sigaction(crashes[i], &action, NULL);
    action.sa_handler = on_tick;
    action.sa_flags &= ~SA_SIGINFO;
    sigaction(SIGALRM, &action, NULL);
    /* The caller's thread may have had them blocked. */
    unblock_signals();
    guard_resume();
    LLVMInstallFatalErrorHandler(guard_fail);
}
