#include "worker/steps/emit.h"

#include "worker/mirror/scan.h"
#include "worker/steps/steps.h"

static gboolean is_asked;
static gboolean is_for_reproducer;
static guint wanted_step;

/* A step is known to be over only when the next one starts, and by then the pass may have changed
 * things in place. So the module is also printed after each of the step's own events. */
static struct {
    char *module;
    Entity *function;
    guint64 digest;
} earlier;

void emit_ask_for(guint step)
{
    is_asked = TRUE;
    wanted_step = step;
}

void emit_ask_for_reproducer(void)
{
    is_for_reproducer = TRUE;
}

void emit_consider_moment(void)
{
    enum { MOST_MOMENTS = 16 };
    Entity *function = open_step.function;

    if (!is_asked || steps_count() + 1 != wanted_step || open_step.n_events > MOST_MOMENTS ||
        !function || !function->value)
        return;
    LLVMDisposeMessage(earlier.module);
    earlier.module = LLVMPrintModuleToString(worker.module);
    earlier.function = function;
    earlier.digest = scan_digest_real(function->value);
}

static void send_reply(ReplyKind kind, const char *text)
{
    encode_reply(worker.out, kind, 0, text, strlen(text));
}

/* The verdict is that of reading the text back, since that is what the user will do with it. The
 * verifier can crash on a module in mid-rewrite, so the module goes first. */
static G_NORETURN void send_module(const char *text)
{
    char *complaint = NULL;
    LLVMContextRef context = LLVMContextCreate();

    send_reply(REPLY_MODULE, text);

    LLVMModuleRef copy = bridge_parse(context, "module", text, strlen(text), "", &complaint);
    if (copy)
        complaint = bridge_verify_module(copy, NULL);
    send_reply(REPLY_VERDICT, complaint ?: "");
    if (is_for_reproducer) {
        send_reply(REPLY_PIPELINE, bridge_print_pipeline());
        send_reply(REPLY_ORDERED_MODULE, bridge_print_module_with_use_order(worker.module));
    }
    worker_finish(NULL);
}

void emit_if_due(void)
{
    Changes unseen;

    if (!is_asked || steps_count() != wanted_step)
        return;

    gboolean earlier_fits =
        earlier.module && earlier.digest == scan_digest_recorded(earlier.function);
    scan_module(wanted_step > 0);
    changes_collect(&unseen, NULL);
    if (unseen.n_edits + unseen.n_debug_edits + unseen.n_dismantled == 0)
        send_module(LLVMPrintModuleToString(worker.module));

    g_autoptr(GPtrArray) edited = changes_take_edited_functions();
    if (earlier_fits && (!edited || (edited->len == 1 && edited->pdata[0] == earlier.function)))
        send_module(earlier.module);
    worker_refuse(
        PHISTEP_ERROR_STEP,
        (Phrase){N_("LLVM's module never stood exactly as the trace shows it after this step: the "
                    "pass had already made a later change in place. Try a neighbouring step.")});
}

void emit_at_end(void)
{
    if (is_asked && wanted_step == WORKER_EMIT_AT_END)
        send_module(LLVMPrintModuleToString(worker.module));
}
