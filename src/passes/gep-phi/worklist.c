/* The worklist. It is a stack, so that one rewrite's consequences are told before the next. */
#include "passes/common/ir-extras.h"
#include "passes/common/values.h"
#include "passes/gep-phi/gep-phi.h"

Combiner *combiner_new(LLVMValueRef function, bool before_fix)
{
    Combiner *combiner = g_new(Combiner, 1);
    *combiner = (Combiner){
        .before_fix = before_fix,
        .flow = flow_new(function),
        .waiting = G_QUEUE_INIT,
        .links = g_hash_table_new(NULL, NULL),
        .declined = g_hash_table_new(NULL, NULL),
    };
    return combiner;
}

void combiner_free(Combiner *combiner)
{
    flow_free(combiner->flow);
    g_queue_clear(&combiner->waiting);
    g_hash_table_unref(combiner->links);
    g_hash_table_unref(combiner->declined);
    g_free(combiner);
}

static void withdraw(Combiner *combiner, LLVMValueRef instruction)
{
    gpointer link;
    if (g_hash_table_steal_extended(combiner->links, instruction, NULL, &link))
        g_queue_delete_link(&combiner->waiting, link);
}

void combiner_push(Combiner *combiner, LLVMValueRef value)
{
    /* Unreachable code may define a value in terms of itself, which no rule is ready for. */
    if (!LLVMIsAInstruction(value) ||
        !flow_reaches(combiner->flow, LLVMGetInstructionParent(value)))
        return;
    withdraw(combiner, value);
    g_queue_push_head(&combiner->waiting, value);
    g_hash_table_insert(combiner->links, value, combiner->waiting.head);
}

/* A user that is waiting anyway keeps its turn, so the function is worked through from the top. */
static void push_users(Combiner *combiner, LLVMValueRef value)
{
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use))
        if (!g_hash_table_contains(combiner->links, LLVMGetUser(use)))
            combiner_push(combiner, LLVMGetUser(use));
}

void combiner_push_changed(Combiner *combiner, LLVMValueRef value)
{
    if (LLVMIsAInstruction(value))
        push_users(combiner, value);
    combiner_push(combiner, value);
}

void combiner_push_released(Combiner *combiner, LLVMValueRef value)
{
    if (LLVMIsAInstruction(value) && (!LLVMGetFirstUse(value) || value_only_user(value)))
        combiner_push_changed(combiner, value);
}

LLVMValueRef combiner_pop(Combiner *combiner)
{
    LLVMValueRef next = g_queue_peek_head(&combiner->waiting);
    withdraw(combiner, next);
    return next;
}

void combiner_erase(Combiner *combiner, LLVMValueRef instruction)
{
    g_autoptr(GPtrArray) operands = g_ptr_array_new();
    for (int i = LLVMGetNumOperands(instruction); i-- > 0;)
        if (LLVMGetOperand(instruction, i) != instruction)
            g_ptr_array_add(operands, LLVMGetOperand(instruction, i));

    withdraw(combiner, instruction);
    g_hash_table_remove(combiner->declined, instruction);
    ir_erase(instruction);
    for (guint i = 0; i < operands->len; i++)
        combiner_push_released(combiner, operands->pdata[i]);
}

void combiner_replace(Combiner *combiner, LLVMValueRef old, LLVMValueRef replacement)
{
    push_users(combiner, old);
    combiner_push(combiner, replacement);
    LLVMReplaceAllUsesWith(old, replacement);
    combiner_erase(combiner, old);
}

bool combiner_decline(Combiner *combiner, const Narration *narration)
{
    LLVMValueRef instruction = narration->subjects[0];
    if (g_hash_table_lookup(combiner->declined, instruction) != narration->why)
        narrate(narration);
    g_hash_table_insert(combiner->declined, instruction, (gpointer)narration->why);
    combiner->any_declined = true;
    return false;
}
