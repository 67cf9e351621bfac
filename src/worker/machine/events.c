/* Turns what the hooks see into stale entities for the mirror, and events for rewrite.c. */
#include "worker/machine/events.h"

#include "worker/machine/rewrite.h"
#include "worker/mirror/scan.h"
#include "worker/steps/boundaries.h"
#include "worker/steps/running-pass.h"

static MachineBody *rewritten; /* all over, by the action that is open */

void machine_event_nothing(gpointer first, gpointer second, gpointer third)
{
}

/* GlobalISel has given up, and leaves the function to SelectionDAG. */
void machine_event_clear(gpointer function, gpointer second, gpointer third)
{
    MachineBody *body = machine_body_find(function);

    if (!body)
        return;
    boundaries_close_rewrite();
    boundaries_add_event(&(Event){EVENT_ERASE, body->function});
    machine_body_clear(body);
}

/* ---- Instructions ---- */

static gboolean is_watched(MirInstr *instr)
{
    return machine_body_count() > 0 && instr && machine_body_of_block(mir_instr_get_block(instr));
}

static Entity *find_recorded(MirInstr *instr)
{
    Entity *entity = object_find_entity(instr, OBJECT_INSTR);
    return entity && entity->is_recorded && mir_instr_get_block(instr) ? entity : NULL;
}

static void mark_instr(MirInstr *instr, Staleness staleness)
{
    entity_mark(object_entity(object_new(instr, OBJECT_INSTR)), staleness);
    if (mir_instr_get_traits(instr) &
        MIR_TERMINATOR) /* it decides whether the block falls through */
        object_mark(mir_instr_get_block(instr), OBJECT_SUCCESSORS, STALE_MAYBE);
}

void machine_event_insert(gpointer function, gpointer instr, gpointer third)
{
    if (!is_watched(instr))
        return;
    /* What was taken out and comes back has moved. */
    if (find_recorded(instr))
        open_step.events = (open_step.events & ~EVENT_ERASE) | EVENT_MOVE;
    else
        rewrite_add_instr_event(EVENT_CREATE, instr, 0);
    mark_instr(instr, STALE_PLACE);
}

void machine_event_remove(gpointer function, gpointer instr, gpointer third)
{
    if (!is_watched(instr))
        return;
    rewrite_add_instr_event(EVENT_ERASE, instr, 0);
    mark_instr(instr, STALE_PLACE);
}

void machine_event_destroy(gpointer function, gpointer instr, gpointer third)
{
    object_destroy(instr, OBJECT_INSTR);
}

void machine_event_set_operand(MirInstr *instr, MirRegister old)
{
    const Entity *entity = find_recorded(instr);

    /* Removing an instruction takes its operands out of their lists. */
    if (!entity || entity->stale & STALE_PLACE)
        return;
    rewrite_add_instr_event(EVENT_REWIRE, instr, old);
    mark_instr(instr, STALE_MAYBE);
}

void machine_event_change(gpointer instr, gpointer second, gpointer third)
{
    machine_event_set_operand(instr, 0);
}

void machine_event_change_second(gpointer observer, gpointer instr, gpointer third)
{
    machine_event_set_operand(instr, 0);
}

void machine_event_move_in_range(MirInstr *instr, bool is_first)
{
    if (!is_watched(instr))
        return;
    if (is_first)
        rewrite_add_instr_event(EVENT_MOVE, instr, 0);
    mark_instr(instr, STALE_PLACE);
}

/* A bundle moves as a whole. */
void machine_event_move(gpointer first, gpointer second, gpointer third)
{
    for (MirInstr *instr = first; instr;
         instr = mir_instr_get_traits(instr) & MIR_BUNDLED_WITH_NEXT ? mir_instr_next(instr) : NULL)
        machine_event_move_in_range(instr, instr == first);
}

void machine_event_clone(gpointer original, gpointer copy)
{
    Entity *entity = object_find_entity(original, OBJECT_INSTR);

    if (entity)
        object_entity(object_new(copy, OBJECT_INSTR))->origin =
            entity->is_recorded ? entity_id(entity) : entity->origin;
}

void machine_event_dead_check(gpointer instr, gpointer second, gpointer third)
{
    const Stack *stack = is_watched(instr) ? stack_capture(NO_EVENT) : NULL;
    const char *caller = stack && stack->depth > 0 ? stack->frames[0] : "";
    gboolean is_combiner =
        g_str_has_prefix(caller, "Combiner::") || g_str_has_prefix(caller, "WorkListMaintainer");

    if (!is_combiner && !g_str_has_prefix(caller, "InstructionSelect::") &&
        !g_str_has_prefix(caller, "Legalizer::"))
        return;
    boundaries_close_rewrite();
    /* Some combiners ask only while they fill their worklist, and not again between combines. */
    rewrite_get()->is_held = !is_combiner || stack_has_frame(stack, "*appliedCombine*");
}

/* A combiner that tries a rule is done with the last, unless that one is asking. */
void machine_event_match(gpointer helper, gpointer second, gpointer third)
{
    if (open_step.n_events > 0 && !stack_has_frame(stack_capture(NO_EVENT), "*apply*"))
        boundaries_close_rewrite();
}

/* ---- Blocks ---- */

static void place_block(EventKind kind, MirBlock *block)
{
    if (!machine_body_of_block(block))
        return;
    rewrite_add_block_event(kind, block);
    entity_mark(object_entity(object_new(block, OBJECT_BLOCK)), STALE_PLACE);
    if (kind != EVENT_CREATE && mir_block_get_number(block) >= 0) {
        object_mark(block, OBJECT_SUCCESSORS, STALE_MAYBE);
        object_mark(mir_block_previous(block), OBJECT_SUCCESSORS, STALE_MAYBE);
    }
}

void machine_event_place_second(gpointer list, gpointer block, gpointer third)
{
    place_block(EVENT_CREATE, block);
}

void machine_event_remove_block(gpointer block, gpointer second, gpointer third)
{
    place_block(EVENT_ERASE, block);
}

void machine_event_remove_second(gpointer list, gpointer block, gpointer third)
{
    place_block(EVENT_ERASE, block);
}

void machine_event_move_block(gpointer block, gpointer second, gpointer third)
{
    place_block(EVENT_MOVE, block);
}

void machine_event_destroy_block(gpointer block, gpointer second, gpointer third)
{
    for (ObjectKind kind = OBJECT_BLOCK; kind <= OBJECT_LIVE_INS; kind++)
        object_destroy(block, kind);
}

void machine_event_destroy_second(gpointer function, gpointer block, gpointer third)
{
    machine_event_destroy_block(block, NULL, NULL);
}

/* Branches and PHIs get their blocks without a call. */
static void mark_edges(MirBlock *block)
{
    entity_mark(object_entity(object_new(block, OBJECT_SUCCESSORS)), STALE_PLACE);
    for (MirInstr *instr = mir_block_last_instr(block);
         instr && mir_instr_get_traits(instr) & MIR_TERMINATOR; instr = mir_instr_previous(instr))
        object_mark(instr, OBJECT_INSTR, STALE_MAYBE);
}

static void mark_phis(MirBlock *block)
{
    for (MirInstr *instr = mir_block_first_instr(block);
         instr && mir_instr_get_traits(instr) & MIR_PHI; instr = mir_instr_next(instr))
        object_mark(instr, OBJECT_INSTR, STALE_MAYBE);
}

void machine_event_edges(gpointer block, gpointer second, gpointer third)
{
    if (!machine_body_of_block(block))
        return;
    rewrite_add_block_event(EVENT_REWIRE, block);
    mark_edges(block);
}

void machine_event_transfer_edges(gpointer block, gpointer donor, gpointer third)
{
    if (!machine_body_of_block(block))
        return;
    machine_event_edges(block, NULL, NULL);
    mark_edges(donor);
    for (guint i = 0; i < mir_block_count_successors(donor); i++)
        mark_phis(mir_block_get_successor(donor, i, &(guint32){0}));
}

/* ---- Calls that are one step ---- */

static const char *name_block(MirBlock *block)
{
    g_autofree char *name = g_strdup_printf("%%bb.%d", mir_block_get_number(block));
    return g_intern_string(name);
}

void machine_event_split_edge(gpointer source, gpointer target, gpointer third)
{
    if (!machine_body_of_block(source))
        return;
    rewrite_add_block_event(EVENT_REWIRE, source);
    mark_edges(source);
    mark_phis(target);
    rewrite_get()->edge[0] = name_block(source);
    rewrite_get()->edge[1] = name_block(target);
}

static void rewrite_all(MachineBody *body)
{
    rewritten = body;
    if (body)
        boundaries_add_event(&(Event){EVENT_REWIRE, body->function});
}

void machine_event_renumber(gpointer function, gpointer second, gpointer third)
{
    rewrite_all(machine_body_find(function));
}

void machine_event_drop_types(gpointer registers, gpointer second, gpointer third)
{
    rewrite_all(machine_body_of_function(running_pass_function()));
}

void machine_event_enter_call(void)
{
    boundaries_enter_call();
}

void machine_event_leave_call(void)
{
    boundaries_leave_call();
}

void machine_event_begin_action(const Action *action)
{
    if (machine_body_count() > 0)
        boundaries_begin_action(action, NULL);
}

void machine_event_end_action(const Action *action)
{
    if (rewritten)
        scan_within(g_steal_pointer(&rewritten)->function, FALSE);
    if (machine_body_count() > 0)
        boundaries_end_action(action, FALSE);
}
