#include "worker/machine/llc/emit.h"

#include "worker/llvm-ir/source-lines.h"
#include "worker/llvm-ir/values.h"
#include "worker/machine/bridge/llc.h"
#include "worker/machine/verify.h"
#include "worker/steps/running-pass.h"

static void send_reply(ReplyKind kind, const char *text)
{
    encode_reply(worker.out, kind, 0, text, strlen(text));
}

static MachineBody *find_body(LLVMValueRef function)
{
    return machine_body_of_function(value_find_entity(function));
}

/* An alias or a block's address needs a definition. */
static gboolean can_be_declaration(LLVMValueRef function)
{
    for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAGlobalAlias(user) || LLVMIsAGlobalIFunc(user) || LLVMIsABlockAddress(user))
            return FALSE;
    }
    return TRUE;
}

/* llc takes one function all the way before it starts on the next. The others have no machine code
 * now, and as definitions they would have llc fail on the file. */
void llc_emit_step(gboolean is_exact)
{
    if (running_pass_function() ? !machine_body_of_function(running_pass_function())
                                : machine_body_count() == 0)
        return;
    if (!is_exact && strstr(running_pass()->name, "-isel"))
        worker_refuse(PHISTEP_ERROR_STEP,
                      (Phrase){N_("Halfway through instruction selection, a function is part IR, "
                                  "part DAG and part machine IR, which no file can hold. Choose "
                                  "the last step of that pass, or one before it.")});
    if (!is_exact)
        return;

    GString *functions = g_string_new(NULL);
    char *complaint = NULL;
    source_lines_strip();
    for (LLVMValueRef at = LLVMGetFirstFunction(worker.module); at; at = LLVMGetNextFunction(at)) {
        if (!find_body(at) && !LLVMIsDeclaration(at) && can_be_declaration(at))
            llc_drop_body(at);
    }
    for (LLVMValueRef at = LLVMGetFirstFunction(worker.module); at; at = LLVMGetNextFunction(at)) {
        if (find_body(at))
            g_string_append(functions,
                            llc_print_mir_function(find_body(at)->code, !bridge_hides_locations));
    }
    send_reply(REPLY_MODULE, g_string_prepend(functions, llc_print_mir_module(worker.module))->str);
    for (LLVMValueRef at = LLVMGetFirstFunction(worker.module); at; at = LLVMGetNextFunction(at))
        complaint = complaint || !find_body(at) ? complaint : machine_dup_complaint(find_body(at));
    send_reply(REPLY_VERDICT, complaint ?: "");
    worker_finish(NULL);
}

void llc_emit_output(void)
{
    gsize length = 0;
    const char *output = llc_get_output(&length);

    encode_reply(worker.out, REPLY_MODULE, 0, output, length);
    send_reply(REPLY_VERDICT, "");
    worker_finish(NULL);
}
