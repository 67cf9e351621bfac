#include "worker/llvm-ir/emit.h"

#include "worker/llvm-ir/source-lines.h"
#include "worker/llvm-ir/values.h"
#include "worker/steps/visits.h"

void (*emit_instead)(gboolean is_exact);

static gboolean is_for_reproducer;
static guint wanted_step;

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

char *emit_print_module(void)
{
    remove_hidden(&function_root);
    remove_hidden(&global_root);
    source_lines_strip();
    return LLVMPrintModuleToString(worker.module);
}

static void send_reply(ReplyKind kind, const char *text)
{
    encode_reply(worker.out, kind, 0, text, strlen(text));
}

/* The verdict is that of reading the text back, since that is what the user will do with it. The
 * verifier can crash on a module in mid-rewrite, so the module goes first. */
static G_NORETURN void send_module(void)
{
    const char *text = emit_print_module();
    char *complaint = NULL;

    send_reply(REPLY_MODULE, text);

    LLVMModuleRef copy =
        bridge_read_module(LLVMContextCreate(), "module", text, strlen(text), NULL, &complaint);
    if (copy)
        complaint = bridge_verify_module(copy, NULL);
    send_reply(REPLY_VERDICT, complaint ?: "");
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

void emit_ask_for(guint step)
{
    static const Visitor visitor = {is_wanted, visit};

    wanted_step = step;
    visits_set_visitor(&visitor);
}

void emit_ask_for_reproducer(void)
{
    is_for_reproducer = TRUE;
}

void emit_at_end(void (*send)(void))
{
    if (wanted_step == WORKER_EMIT_AT_END)
        (send ?: send_module)();
}
