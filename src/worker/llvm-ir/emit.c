#include "worker/llvm-ir/emit.h"

#include "worker/llvm-ir/bridge/verify.h"
#include "worker/llvm-ir/source-lines.h"
#include "worker/llvm-ir/values.h"
#include "worker/steps/visits.h"

#include <llvm-c/ErrorHandling.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

void (*emit_instead)(gboolean is_exact);

static gboolean is_for_reproducer;
static guint wanted_step;
static const char *module_text; /* once it is printed */
static pid_t verifier;

/* Takes out what LLVM keeps only to destroy it later. */
static void remove_hidden(const Entity *parent)
{
    const Dialect *dialect = parent->dialect;
    PhistepLevel level = entity_child_level(parent);

    if (dialect != function_root.dialect)
        return;
    for (LLVMValueRef value = dialect->first_child(parent), next = NULL; value; value = next) {
        next = dialect->next(value, level);
        if (!entity_is_hidden(value_entity(value)))
            remove_hidden(value_entity(value));
        else if (level == PHISTEP_LEVEL_INSTRUCTION)
            LLVMInstructionRemoveFromParent(value);
        else if (level == PHISTEP_LEVEL_BLOCK)
            LLVMRemoveBasicBlockFromParent(LLVMValueAsBasicBlock(value));
        else if (level == PHISTEP_LEVEL_FUNCTION)
            LLVMDeleteFunction(value);
        else
            LLVMDeleteGlobal(value);
    }
}

static void tidy_module(void)
{
    remove_hidden(&function_root);
    remove_hidden(&global_root);
    source_lines_strip();
}

char *emit_print_module(void)
{
    tidy_module();
    return LLVMPrintModuleToString(worker.module);
}

static void send_reply(ReplyKind kind, const char *text)
{
    encode_reply(worker.out, kind, 0, text, strlen(text));
}

/* In a process of its own, since it can crash on a module in mid-rewrite. Returns that, or -1. */
static pid_t start_verifier(void)
{
    pid_t process = fork();

    if (process != 0)
        return process;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    LLVMResetFatalErrorHandler();
    prctl(PR_SET_DUMPABLE, 0);
    _exit(bridge_verify_module(worker.module, NULL) != NULL);
}

/* What the verifier objects to need not show in the text, as a use by a detached row does not. */
static char *read_back(const char *text)
{
    char *complaint = NULL;
    LLVMModuleRef copy =
        bridge_read_module(LLVMContextCreate(), "module", text, strlen(text), NULL, &complaint);

    return copy ? bridge_verify_module(copy, NULL) : complaint;
}

static void print_module(void)
{
    tidy_module();
    verifier = start_verifier();
    module_text = LLVMPrintModuleToString(worker.module);
}

/* The module goes first, in case reading it back crashes. */
static G_NORETURN void send_module(void)
{
    int status = -1;

    if (!module_text)
        print_module();
    send_reply(REPLY_MODULE, module_text);
    if (verifier > 0)
        waitpid(verifier, &status, 0);
    send_reply(REPLY_VERDICT, (status == 0 ? NULL : read_back(module_text)) ?: "");
    if (is_for_reproducer) {
        send_reply(REPLY_PIPELINE, bridge_print_pipeline());
        send_reply(REPLY_ORDERED_MODULE, bridge_print_module_with_use_order(worker.module));
    }
    worker_finish(NULL);
}

static gboolean is_wanted(guint step)
{
    return step == wanted_step;
}

static void prepare(void)
{
    if (!emit_instead)
        print_module();
}

static void visit(guint step, gboolean is_exact)
{
    if (emit_instead)
        emit_instead(is_exact);
    if (!is_exact)
        worker_refuse(
            PHISTEP_ERROR_STEP,
            (Phrase){N_("LLVM's module was never seen exactly as the trace shows it after "
                        "this step, because the pass also changed it in place. Try a "
                        "neighbouring step.")});
    send_module();
}

void emit_ask_for(guint step, gboolean for_reproducer)
{
    static const Visitor visitor = {is_wanted, visit, prepare};

    wanted_step = step;
    is_for_reproducer = for_reproducer;
    visits_set_visitor(&visitor);
}

void emit_at_end(void (*send)(void))
{
    if (wanted_step == WORKER_EMIT_AT_END)
        (send ?: send_module)();
}
