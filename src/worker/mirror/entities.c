#include "worker/mirror/entities.h"

#include "trace/arena.h"
#include "worker/events.h"

Entity function_root = {.is_recorded = true};
Entity global_root = {.is_recorded = true};
GPtrArray *stale_entities;

static PhistepId last_id;

/* Kept out of LLVM's heap, so that both they and the IR lie close together. */
static Arena pool;
static Entity *spare_entities;

void entities_init(void)
{
    stale_entities = g_ptr_array_new();
}

static int level_of(LLVMValueRef value)
{
    switch (LLVMGetValueKind(value)) {
    case LLVMInstructionValueKind:
        return PHISTEP_LEVEL_INSTRUCTION;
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

void event_destroy(gpointer data)
{
    Entity *entity = data;

    entity->value = NULL;
    entity_mark(entity, STALE_PLACE);
}

static void bind_value(Entity *entity, LLVMValueRef value)
{

    entity->value = value;
    bridge_watch(value, entity);
}

Entity *entity_find(LLVMValueRef value)
{
    return bridge_find_watched(value);
}

Entity *entity_get(LLVMValueRef value)
{
    Entity *entity = entity_find(value);

    if (!entity) {
        entity = spare_entities ?: arena_new(&pool, Entity, 1);
        spare_entities = entity->next;
        *entity = (Entity){.level = level_of(value)};
        bind_value(entity, value);
    }
    return entity;
}

void entity_swap_values(Entity *first, Entity *second)
{
    LLVMValueRef value = first->value;

    bind_value(first, second->value);
    bind_value(second, value);
}

static gboolean is_root(const Entity *entity)
{
    return entity == &function_root || entity == &global_root;
}

PhistepId entity_id(Entity *entity)
{
    if (!entity || is_root(entity))
        return 0;
    if (!entity->id)
        entity->id = ++last_id;
    return entity->id;
}

Entity *entity_function(Entity *entity)
{
    while (entity && entity->level < PHISTEP_LEVEL_FUNCTION)
        entity = entity->parent;
    return entity && entity->level == PHISTEP_LEVEL_FUNCTION ? entity : NULL;
}

/* ---- The real module ---- */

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

Entity *entity_real_parent(const Entity *entity)
{
    if (!entity->value)
        return NULL;
    if (entity->level == PHISTEP_LEVEL_GLOBAL)
        return LLVMGetGlobalParent(entity->value) == worker.module ? &global_root : NULL;

    LLVMValueRef parent = value_function(entity->value);
    if (!parent)
        return NULL;
    if (entity->level == PHISTEP_LEVEL_FUNCTION)
        return &function_root;
    if (entity->level == PHISTEP_LEVEL_INSTRUCTION)
        parent = LLVMBasicBlockAsValue(LLVMGetInstructionParent(entity->value));
    return entity->parent && entity->parent->value == parent ? entity->parent : entity_get(parent);
}

/* The trace keeps no order among globals. */
LLVMValueRef value_previous(LLVMValueRef value, PhistepLevel level)
{
    if (level == PHISTEP_LEVEL_INSTRUCTION)
        return LLVMGetPreviousInstruction(value);
    if (level == PHISTEP_LEVEL_BLOCK)
        return LLVMBasicBlockAsValue(LLVMGetPreviousBasicBlock(LLVMValueAsBasicBlock(value)));
    return level == PHISTEP_LEVEL_FUNCTION ? LLVMGetPreviousFunction(value) : NULL;
}

LLVMValueRef value_next(LLVMValueRef value, PhistepLevel level)
{
    if (level == PHISTEP_LEVEL_INSTRUCTION)
        return LLVMGetNextInstruction(value);
    if (level == PHISTEP_LEVEL_BLOCK)
        return LLVMBasicBlockAsValue(LLVMGetNextBasicBlock(LLVMValueAsBasicBlock(value)));
    if (level == PHISTEP_LEVEL_FUNCTION)
        return LLVMGetNextFunction(value);
    return bridge_next_global(worker.module, value);
}

PhistepLevel entity_child_level(const Entity *parent)
{
    if (is_root(parent))
        return parent == &function_root ? PHISTEP_LEVEL_FUNCTION : PHISTEP_LEVEL_GLOBAL;
    return parent->level - 1;
}

LLVMValueRef value_first_child(const Entity *parent)
{
    if (parent == &function_root)
        return LLVMGetFirstFunction(worker.module);
    if (parent == &global_root)
        return bridge_next_global(worker.module, NULL);
    if (parent->level == PHISTEP_LEVEL_FUNCTION)
        return LLVMBasicBlockAsValue(LLVMGetFirstBasicBlock(parent->value));
    if (parent->level == PHISTEP_LEVEL_BLOCK)
        return LLVMGetFirstInstruction(LLVMValueAsBasicBlock(parent->value));
    return NULL;
}

gboolean value_is_dismantled(LLVMValueRef value)
{
    int n_operands = LLVMIsAInstruction(value) ? LLVMGetNumOperands(value) : 0;

    if (LLVMIsAGlobalVariable(value) && LLVMIsDeclaration(value))
        return LLVMGetLinkage(value) != LLVMExternalLinkage &&
               LLVMGetLinkage(value) != LLVMExternalWeakLinkage;

    for (int i = 0; i < n_operands; i++) {
        if (!LLVMGetOperand(value, i))
            return TRUE;
    }
    return FALSE;
}

/* ---- The mirror ---- */

void entity_link(Entity *entity, Entity *parent, Entity *previous)
{
    Entity **link = previous ? &previous->next : &parent->first_child;

    entity->parent = parent;
    entity->previous = previous;
    entity->next = *link;
    *link = entity;
    if (entity->next)
        entity->next->previous = entity;
}

void entity_unlink(Entity *entity)
{
    *(entity->previous ? &entity->previous->next : &entity->parent->first_child) = entity->next;
    if (entity->next)
        entity->next->previous = entity->previous;
    entity->parent = entity->previous = entity->next = NULL;
}

/* ---- Staleness ---- */

void entity_mark(Entity *entity, Staleness staleness)
{
    if (!entity->stale)
        g_ptr_array_add(stale_entities, entity);
    entity->stale |= staleness;
}

void value_mark(LLVMValueRef value, Staleness staleness)
{
    Entity *entity = value ? entity_find(value) : NULL;

    if (entity && entity->is_recorded)
        entity_mark(entity, staleness);
}

/* The records' hash holds addresses, which a rename leaves as they were. */
static void mark_debug_user(LLVMValueRef instruction)
{
    Entity *entity = entity_find(instruction);

    if (entity && entity->is_recorded) {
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

void entities_settle(void)
{
    for (guint i = 0; i < stale_entities->len; i++) {
        Entity *entity = stale_entities->pdata[i];
        entity->stale = entity->spread = 0;
        entity->is_leaving = false;
        /* Functions stay: the passes that are running refer to them. */
        if (!entity->value && entity->level != PHISTEP_LEVEL_FUNCTION) {

            g_free(entity->label);
            g_free(entity->text);
            entity->next = spare_entities;
            spare_entities = entity;
        }
    }
    g_ptr_array_set_size(stale_entities, 0);
}
