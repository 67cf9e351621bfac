#include "worker/llvm-ir/verify.h"

#include "worker/guard.h"
#include "worker/llvm-ir/bridge/verify.h"
#include "worker/llvm-ir/focus.h"
#include "worker/llvm-ir/values.h"
#include "worker/steps/running-pass.h"

/* A complaint about a global or a declaration has a line that ends with its name. */
static LLVMValueRef find_quoted_global(const char *complaint)
{
    for (const Entity *root = &global_root; root;
         root = root == &global_root ? &function_root : NULL) {
        for (const Entity *entity = root->first_child; entity; entity = entity->next) {
            g_autofree char *line_end = g_strconcat(" ", entity->label, "\n", NULL);
            if (strstr(complaint, line_end))
                return entity->object;
        }
    }
    return NULL;
}

static G_NORETURN void report_malformed(Entity *function, const char *complaint)
{
    g_autofree char *first_line = g_strndup(complaint, strcspn(complaint, "\n"));
    LLVMValueRef quoted =
        function ? bridge_find_quoted(function->object, complaint) : find_quoted_global(complaint);

    running_pass_announce();
    worker_finish(&(EncodedFault){
        .kind = PHISTEP_FAULT_MALFORMED,
        .function = entity_id(function),
        .row = quoted ? entity_id(value_entity(quoted)) : 0,
        .message = PHRASE(N_("LLVM's verifier refuses the IR: {0}"), first_line),
        .details = complaint,
    });
}

void verify_function(Entity *function)
{
    if (!function->object || !function->is_recorded || LLVMIsDeclaration(function->object))
        return;

    guard_note_verifying(entity_id(function));
    g_autofree char *complaint = bridge_verify_function(function->object);
    guard_note_verifying(0);
    if (complaint)
        report_malformed(function, complaint);
}

void verify_report_module(const char *complaint)
{
    for (Entity *function = function_root.first_child; function; function = function->next)
        verify_function(function);
    report_malformed(NULL, complaint);
}

void verify_after_pass(Entity *function)
{
    if (!focus_passes_over(function))
        verify_function(function);
}
