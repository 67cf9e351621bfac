#include "worker/steps/story.h"

enum {
    EVENTS_IN_A_SMALL_STEP = 6,
    MOST_EVENTS_WHILE_UNSETTLED = 64,
    FEWEST_EVENTS_GOING_NOWHERE = 65536,
    MOST_EVENTS_PER_EDIT = 64,
};

gboolean is_unsettled(void)
{
    if (open_step.n_events >= MOST_EVENTS_WHILE_UNSETTLED)
        return FALSE;
    for (guint i = 0; i < stale_entities->len; i++) {
        const Entity *entity = stale_entities->pdata[i];
        const Entity *block = entity->level == PHISTEP_LEVEL_BLOCK ? entity : entity->parent;
        if (!(entity->stale & STALE_PLACE) || entity->level > PHISTEP_LEVEL_BLOCK)
            continue;
        if (entity->value && entity->is_recorded && !value_function(entity->value))
            return TRUE;
        if (block && block->value && value_function(block->value) &&
            !LLVMGetBasicBlockTerminator(LLVMValueAsBasicBlock(block->value)))
            return TRUE;
    }
    return FALSE;
}

gboolean is_going_nowhere(void)
{
    guint n_events = open_step.n_events;
    guint n_lasting = 1;

    if (n_events < FEWEST_EVENTS_GOING_NOWHERE || (n_events & (n_events - 1)) != 0)
        return FALSE;
    for (guint i = 0; i < stale_entities->len; i++) {
        const Entity *entity = stale_entities->pdata[i];
        n_lasting += entity->value || entity->is_recorded;
    }
    return n_events / n_lasting > MOST_EVENTS_PER_EDIT;
}

gboolean took_part(const Entity *entity)
{
    return entity && entity->acted_in == open_step.serial;
}

/* What stands in for an instruction is put next to it. */
static gboolean has_new_neighbour(const Entity *entity)
{
    return entity->level != PHISTEP_LEVEL_INSTRUCTION ||
           took_part(entity_find(LLVMGetPreviousInstruction(entity->value))) ||
           took_part(entity_find(LLVMGetNextInstruction(entity->value)));
}

gboolean continues_step(Event event, const Entity *entity, const Entity *replacement,
                        const Stack *stack)
{
    const Stack *first = open_step.first_stack;
    gboolean is_small = open_step.n_events < EVENTS_IN_A_SMALL_STEP;
    gboolean is_building = !open_step.has_replaced && !open_step.has_erased && !open_step.has_moved;
    gboolean same_rule = stack->rule == open_step.stack->rule || stack->rule == first->rule;

    if (first->bulk || stack->bulk)
        return first->bulk == stack->bulk && !(stack == first && first->bulk->starts_once);
    if (took_part(entity))
        return TRUE;
    if (event == EVENT_CREATE && stack->builds_frame && open_step.made_access)
        return FALSE;
    if (event == EVENT_ERASE && entity->freed_in == open_step.serial && is_small)
        return TRUE;
    if (stack == first) /* the pass has come round its loop */
        return FALSE;
    if (event == EVENT_ERASE)
        return !open_step.has_erased && same_rule &&
               (open_step.has_created ? has_new_neighbour(entity) : is_building);
    if (!is_building)
        return FALSE;
    if (event == EVENT_CREATE)
        return same_rule || (is_small && open_step.has_created);
    return same_rule || took_part(replacement);
}
