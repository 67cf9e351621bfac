#include "worker/llvm-ir/values.h"

static int level_of(LLVMValueRef value)
{
    switch (LLVMGetValueKind(value)) {
    case LLVMInstructionValueKind: /* also any constant that LLVM-C has no kind for */
        return LLVMIsAInstruction(value) ? PHISTEP_LEVEL_INSTRUCTION : -1;
    case LLVMBasicBlockValueKind:
        return PHISTEP_LEVEL_BLOCK;
    case LLVMFunctionValueKind:
        return PHISTEP_LEVEL_FUNCTION;
    case LLVMGlobalVariableValueKind:
    case LLVMGlobalAliasValueKind:
    case LLVMGlobalIFuncValueKind:
        return PHISTEP_LEVEL_GLOBAL;
    case LLVMArgumentValueKind:
        return LEVEL_ARGUMENT;
    default:
        return -1;
    }
}

gboolean value_has_identity(LLVMValueRef value)
{
    return level_of(value) >= 0;
}

Entity *value_find_entity(LLVMValueRef value)
{
    return bridge_find_watched(value);
}

Entity *value_find_recorded(LLVMValueRef value)
{
    Entity *entity = value ? value_find_entity(value) : NULL;
    return entity && entity->is_recorded ? entity : NULL;
}

Entity *value_entity(gpointer value)
{
    Entity *entity = value_find_entity(value);

    if (!entity) {
        entity = entity_new(function_root.dialect, value, level_of(value));
        bridge_watch(value, entity);
    }
    return entity;
}

void entity_swap_values(Entity *first, Entity *second)
{
    LLVMValueRef value = first->object;

    bridge_watch(first->object = second->object, first);
    bridge_watch(second->object = value, second);
}

LLVMValueRef value_function(LLVMValueRef value)
{
    LLVMBasicBlockRef block = NULL;

    switch (level_of(value)) {
    case PHISTEP_LEVEL_INSTRUCTION:
        block = LLVMGetInstructionParent(value);
        value = block ? LLVMGetBasicBlockParent(block) : NULL;
        break;
    case PHISTEP_LEVEL_BLOCK:
        value = LLVMGetBasicBlockParent(LLVMValueAsBasicBlock(value));
        break;
    case LEVEL_ARGUMENT:
        value = LLVMGetParamParent(value);
        break;
    case PHISTEP_LEVEL_FUNCTION:
        break;
    default:
        return NULL;
    }
    return value && LLVMGetGlobalParent(value) == worker.module ? value : NULL;
}

guint terminator_count_edges(gpointer terminator, gpointer target)
{
    guint count = 0;

    for (int i = 0; i < LLVMGetNumOperands(terminator); i++)
        count += LLVMGetOperand(terminator, i) == target;
    return count;
}

/* ---- Staleness ---- */

void value_mark(LLVMValueRef value, Staleness staleness)
{
    Entity *entity = value_find_recorded(value);

    if (entity)
        entity_mark(entity, staleness);
}

/* The records' hash holds addresses, which a rename leaves as they were. */
static void mark_debug_user(LLVMValueRef instruction)
{
    Entity *entity = value_find_recorded(instruction);

    if (entity) {
        entity->records_hash = 1;
        entity_mark(entity, STALE_MAYBE);
    }
}

void value_mark_debug_users(LLVMValueRef value)
{
    bridge_visit_debug_users(value, mark_debug_user);
}

void value_mark_users(LLVMValueRef value, Staleness staleness)
{
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (value_has_identity(user))
            value_mark(user, staleness);
        else if (LLVMIsAConstant(user))
            value_mark_users(user, STALE_TEXT); /* a constant can change without moving */
    }
    if (staleness & STALE_TEXT)
        value_mark_debug_users(value);
}

void block_mark_phis(LLVMValueRef block, Staleness staleness)
{
    for (LLVMValueRef phi = LLVMGetFirstInstruction(LLVMValueAsBasicBlock(block));
         LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi))
        value_mark(phi, staleness);
}

void terminator_mark_phis(LLVMValueRef instruction, Staleness staleness)
{
    gboolean is_terminator = instruction && LLVMIsATerminatorInst(instruction);
    int n_operands = is_terminator ? LLVMGetNumOperands(instruction) : 0;

    for (int i = 0; i < n_operands; i++) {
        if (LLVMIsABasicBlock(LLVMGetOperand(instruction, i)))
            block_mark_phis(LLVMGetOperand(instruction, i), staleness);
    }
}
