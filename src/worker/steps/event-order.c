#include "worker/steps/event-order.h"

#include "worker/steps/running-pass.h"

enum {
    EVENTS_IN_A_SMALL_STEP = 6,
    MOST_EVENTS_WHILE_UNSETTLED = 64,
    FEWEST_EVENTS_GOING_NOWHERE = 65536,
    MOST_EVENTS_PER_EDIT = 64,
};

static gboolean keeps_lost_edge(void)
{
    const Entity *terminator = open_step.lost_edge.terminator;

    return terminator && terminator->object &&
           terminator->dialect->count_edges(
               terminator->object, open_step.lost_edge.target->object) == open_step.lost_edge.count;
}

gboolean step_is_unsettled(void)
{
    if (open_step.n_events >= MOST_EVENTS_WHILE_UNSETTLED)
        return FALSE;
    for (guint i = 0; i < stale_entities->len; i++) {
        const Entity *entity = stale_entities->pdata[i];
        const Entity *block = entity->level == PHISTEP_LEVEL_BLOCK ? entity : entity->parent;
        if (entity->level > PHISTEP_LEVEL_BLOCK)
            continue;
        if (entity->stale & STALE_TEXT && entity->object &&
            entity->level == PHISTEP_LEVEL_INSTRUCTION && entity->dialect->is_half_changed(entity))
            return TRUE;
        if (!(entity->stale & STALE_PLACE))
            continue;
        if (entity->object && entity->is_recorded && !entity->dialect->parent(entity) &&
            !entity->dialect->is_dismantled(entity))
            return TRUE;
        if (block && entity_real_parent(block) && block->dialect->is_half_changed(block))
            return TRUE;
    }
    return keeps_lost_edge();
}

gboolean step_is_going_nowhere(void)
{
    guint n_events = open_step.n_events;
    guint n_lasting = 1;

    if (n_events < FEWEST_EVENTS_GOING_NOWHERE || (n_events & (n_events - 1)) != 0)
        return FALSE;
    for (guint i = 0; i < stale_entities->len; i++) {
        const Entity *entity = stale_entities->pdata[i];
        n_lasting += entity->object || entity->is_recorded;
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
    return entity->level != PHISTEP_LEVEL_INSTRUCTION || took_part(entity_real_previous(entity)) ||
           took_part(entity_real_next(entity));
}

static gboolean has_had(EventKind kinds)
{
    return (open_step.events & kinds) != 0;
}

static gboolean is_small(void)
{
    return open_step.n_events < EVENTS_IN_A_SMALL_STEP;
}

gboolean is_erased_in_series(const Entity *entity)
{
    return running_pass()->traits & DISMANTLES_IN_SETS && entity->dialect->is_dismantled(entity);
}

static gboolean continues_erasing(const Entity *entity, const Stack *stack)
{
    if (entity->freed_in == open_step.serial && is_small())
        return TRUE;
    return stack == open_step.first_stack && is_erased_in_series(entity);
}

gboolean continues_step(const Event *event, const Stack *stack)
{
    const Stack *first = open_step.first_stack;
    gboolean is_building = !has_had(EVENT_REPLACE | EVENT_ERASE | EVENT_MOVE);
    gboolean same_rule = stack->rule == open_step.stack->rule || stack->rule == first->rule;

    if (first->bulk || stack->bulk)
        return first->bulk == stack->bulk && !(stack == first && first->bulk->traits & STARTS_ONCE);
    if (took_part(event->entity))
        return same_rule || event->kind != EVENT_ANNOTATE || open_step.events != EVENT_ANNOTATE;
    if (event->kind == EVENT_ERASE && continues_erasing(event->entity, stack))
        return TRUE;
    if (has_had(EVENT_START_SSA) && event->kind & (EVENT_CREATE | EVENT_REWIRE))
        return is_building && same_rule;
    if (stack == first) /* the pass has come round its loop */
        return FALSE;
    if (event->kind == EVENT_REPLACE)
        return is_building &&
               (took_part(event->replacement) || (same_rule && open_step.events == EVENT_REWIRE));
    if (open_step.events == EVENT_ANNOTATE)
        return FALSE;

    switch (event->kind) {
    case EVENT_ERASE:
        return !has_had(EVENT_ERASE) && same_rule &&
               (has_had(EVENT_CREATE) ? has_new_neighbour(event->entity) : is_building);
    case EVENT_CREATE:
        return is_building && !open_step.is_built &&
               (same_rule || (is_small() && has_had(EVENT_CREATE) && !stack->is_exact));
    case EVENT_REWIRE:
    case EVENT_MOVE:
        return is_building && same_rule;
    default:
        return FALSE;
    }
}
