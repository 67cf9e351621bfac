/* The rules that clear away what the others leave: dead code, and PHIs with nothing to choose. */
#include "passes/common/ir-extras.h"
#include "passes/common/values.h"
#include "passes/gep-phi/gep-phi.h"

/* Following longer cycles from every PHI would take quadratic time. */
enum { MAX_DEAD_CYCLE = 16 };

static bool is_removable(LLVMValueRef instruction)
{
    return LLVMGetTypeKind(LLVMTypeOf(instruction)) != LLVMVoidTypeKind &&
           ir_has_no_effects(instruction);
}

bool delete_if_dead(Combiner *combiner, LLVMValueRef instruction)
{
    bool unused = !LLVMGetFirstUse(instruction);
    if (!unused && !LLVMIsAPHINode(instruction))
        return false;

    g_autoptr(GPtrArray) group = g_ptr_array_new();
    g_ptr_array_add(group, instruction);
    if (!values_add_users(group, MAX_DEAD_CYCLE))
        return false;
    for (guint i = 0; i < group->len; i++)
        if (!is_removable(group->pdata[i]))
            return false;

    const char *names = say_all(group);
    for (guint i = group->len; i-- > 0;)
        combiner_erase(combiner, group->pdata[i]);
    narrate(&(Narration){
        .rule = "delete-dead",
        .summary = N_("Delete {0}"),
        .why = unused ? N_("Nothing uses {0}, and it has no other effect.")
                      : N_("This PHI is in use, but only by code that is itself never used and "
                           "has no other effect."),
        .words = {names},
    });
    return true;
}

bool fold_trivial_phi(Combiner *combiner, LLVMValueRef phi)
{
    if (!LLVMIsAPHINode(phi))
        return false;

    LLVMValueRef input = LLVMGetIncomingValue(phi, 0);
    for (guint i = 1; i < LLVMCountIncoming(phi); i++)
        if (LLVMGetIncomingValue(phi, i) != input)
            return false;

    Narration narration = {
        .rule = "fold-single-entry-phi",
        .summary = N_("Replace {0} with its only input, {1}"),
        .why = LLVMCountIncoming(phi) == 1
                   ? N_("Only one edge enters this block, so {0} has nothing to choose between.")
                   : N_("Every edge brings {1}, so {0} has nothing to choose between."),
        .words = {say(phi), say(input)},
    };
    combiner_replace(combiner, phi, input);
    narrate(&narration);
    return true;
}
