/* Where does one rewrite end and the next begin? In order of trust:
 *
 * 1. An explained pass says so.
 * 2. One call of an action in hooks.def is one rewrite.
 * 3. Some passes pace themselves: they ask whether an instruction is dead before each visit.
 * 4. Otherwise event-order.h guesses from the order of events.
 *
 * LLVM sets operands without a call that could be hooked. What it changed so in the gap between two
 * steps is found by a scan, and is a step of its own unless it prepares the next one.
 */
#include "worker/steps/boundaries.h"

#include "worker/mirror/mentions.h"
#include "worker/mirror/scan.h"
#include "worker/steps/running-pass.h"
#include "worker/steps/visits.h"

static struct {
    bool is_narrated;
    bool is_paced;
    const char *visitor;
    gboolean (*continues)(const Event *event, const Stack *stack);
    guint call_depth;
    guint action_depth;
    guint rewrite_depth; /* that of the action that is the open step, or 0 */
    bool is_grouped;     /* inside an ACTION_GROUPS */
    bool is_spinning;    /* a step would not end, so the pass gets small ones */
    bool has_ended;      /* the open step is over, and closes at the next event */
    bool may_erase_more; /* the latest erasure is one of a series */
    EventKind last_event;
    guint scanned_at; /* the count of steps, plus 1, when a gap was last scanned */
} pass;

void boundaries_switch_pass(gboolean narrated)
{
    step_close();
    memset(&pass, 0, sizeof pass);
    pass.is_narrated = narrated;
    pass.is_paced = !bridge_is_hooked; /* by boundaries_note_destruction() */
}

static void open_step_in_context(void)
{
    open_step.is_bracketed = pass.is_paced || pass.is_grouped || pass.continues;
    open_step.visitor = pass.visitor;
}

static void close_step(void)
{
    if (!step_joins_next())
        step_close();
    pass.has_ended = false;
    open_step_in_context();
}

void boundaries_set_order(gboolean (*continues)(const Event *event, const Stack *stack))
{
    pass.continues = continues;
    open_step_in_context();
}

void boundaries_close_rewrite(void)
{
    if (open_step.n_events > 0) {
        close_step();
    } else if (pass.continues && scan_budget_is_fresh()) {
        step_scan_gap(NULL);
        step_close_unhooked();
        open_step_in_context();
    }
}

/* Something better than the order of events will say where the open step ends. */
static gboolean is_held_open(void)
{
    return pass.is_narrated || pass.is_paced || pass.rewrite_depth > 0 ||
           (open_step.superseded && open_step.superseded->object);
}

static gboolean follows_event_order(void)
{
    return !is_held_open() && !pass.is_grouped && !pass.continues;
}

gboolean boundaries_step_has_title(void)
{
    return pass.is_narrated || pass.rewrite_depth > 0;
}

void boundaries_end_rewrite(void)
{
    pass.has_ended = true;
}

gboolean boundaries_rewrite_has_ended(void)
{
    return pass.has_ended;
}

/* ---- The gap between two steps ---- */

/* Dead rows that use each other all lose their operands first. Poison is given to one at a time. */
static gboolean is_dismantled_with(const Entity *row, const Entity *erased)
{
    return !(running_pass()->traits & POISONS_DEAD_ROWS) && row->dialect->is_dismantled(row) &&
           erased->dialect->is_dismantled(erased);
}

/* Whether the row was changed for the sake of the coming event. */
static gboolean prepares(const Entity *row, const Event *event)
{
    if (row == event->entity && event->kind == EVENT_CREATE)
        return TRUE;
    if (!row->is_recorded || !row->object || row->stale & STALE_PLACE)
        return FALSE;
    if (row == event->entity)
        return TRUE;
    return event->kind == EVENT_ERASE && event->entity &&
           (entity_mentions(row, event->entity) || is_dismantled_with(row, event->entity));
}

static void set_deferred(const Event *event)
{
    for (guint i = 0; i < stale_entities->len; i++) {
        Entity *row = stale_entities->pdata[i];
        row->is_deferred = event && prepares(row, event);
    }
}

/* `event` may be NULL. What often turns out to change nothing gets one scan for each step. */
static void close_gap(const Event *event, Entity *function)
{
    gboolean is_often_idle =
        !event || event->kind & (EVENT_FOLLOW_EDGE | EVENT_ANNOTATE | EVENT_START_SSA);

    if (open_step.n_events > 0 || open_step.is_joined)
        return;
    if (!is_often_idle || pass.scanned_at != step_count() + 1)
        step_scan_gap(function);
    set_deferred(event);
    open_step.visitor = NULL;
    step_close_unhooked();
    set_deferred(NULL);
    open_step_in_context();
    pass.scanned_at = step_count() + 1;
}

/* What was done to a row only to erase it is no part of the step before. */
static void close_step_before(const Event *event)
{
    Entity *doomed = event->kind == EVENT_ERASE ? event->entity : NULL;

    if (doomed && !(doomed->stale & STALE_PLACE) && doomed->dialect->is_dismantled(doomed))
        doomed->is_deferred = true;
    close_step();
    if (doomed)
        doomed->is_deferred = false;
}

/* ---- Events ---- */

/* An exact rule outranks a vague one, whatever the events. */
static guint rank_of(EventKind kind, gboolean is_exact)
{
    return is_exact ? kind + ANY_EVENT : kind;
}

/* Of several creations, the last is the one that the others are operands of. */
static gboolean outranks_stack(EventKind kind, gboolean is_exact)
{
    guint rank = rank_of(kind, is_exact);
    return rank > open_step.stack_rank || (rank == open_step.stack_rank && kind == EVENT_CREATE);
}

/* Unwinding is the dearest part of recording, so it is skipped where it would decide nothing. */
static gboolean needs_stack(const Event *event)
{
    if (pass.is_narrated)
        return FALSE;
    if (!open_step.stack)
        return TRUE;
    if (pass.rewrite_depth > 0 || pass.call_depth > 0 || open_step.rebuilt)
        return FALSE;
    if (pass.is_grouped)
        return !open_step.stack->is_exact;
    if (pass.is_paced || (took_part(event->entity) && open_step.events != EVENT_ANNOTATE))
        return outranks_stack(event->kind, TRUE);
    return TRUE;
}

/* Laps within one step would never be seen as a cycle. */
static void break_up_endless_step(void)
{
    pass.is_spinning = true;
    pass.is_paced = pass.is_grouped = false;
    pass.rewrite_depth = 0;
    close_step();
}

static gboolean starts_step(const Event *event, const Stack *stack)
{
    if (pass.has_ended)
        return TRUE;
    if (!open_step.stack || is_held_open() || pass.call_depth > 0)
        return FALSE;
    if (pass.is_spinning && event->kind != EVENT_ERASE && took_part(event->entity))
        return !step_is_unsettled();
    if (pass.continues)
        return stack && !pass.continues(event, stack);
    return stack && !pass.is_grouped && !continues_step(event, stack) && !step_is_unsettled();
}

void boundaries_add_event(const Event *event)
{
    if (bridge_is_hooked && !pass.is_narrated && step_is_going_nowhere())
        break_up_endless_step();

    Stack *stack = needs_stack(event) ? stack_capture(event->kind) : NULL;
    if (starts_step(event, stack)) {
        close_step_before(event);
        stack = stack ?: needs_stack(event) ? stack_capture(event->kind) : NULL;
    }
    if (open_step.n_events == 0 && follows_event_order()) {
        close_gap(event, entity_function(event->entity));
        open_step.is_bracketed = stack->bulk != NULL;
    }
    if (stack && outranks_stack(event->kind, stack->is_exact)) {
        open_step.first_stack = open_step.first_stack ?: stack;
        open_step.stack = stack;
        open_step.stack_rank = rank_of(event->kind, stack->is_exact);
    }
    open_step.n_events++;
    open_step.events |= pass.last_event = event->kind;
    if (!event->entity)
        return;
    if (event->kind == EVENT_REPLACE)
        open_step.n_unerased++;
    if (event->kind == EVENT_ERASE) {
        open_step.n_unerased -= took_part(event->entity) && open_step.n_unerased > 0;
        pass.may_erase_more = is_erased_in_series(event->entity);
    }
    event->entity->acted_in = open_step.serial;
    open_step.function = open_step.function ?: entity_function(event->entity);
}

void boundaries_note_freed(Entity *operand)
{
    operand->freed_in = open_step.serial;
    pass.may_erase_more = true;
}

/* Closing at once keeps out what the pass goes on to change in place. */
static gboolean has_erased_its_last(void)
{
    return pass.last_event == EVENT_ERASE && !pass.may_erase_more && open_step.n_unerased == 0 &&
           !(open_step.events & EVENT_CREATE) && !open_step.first_stack->bulk &&
           !step_is_unsettled();
}

void boundaries_enter_call(void)
{
    pass.call_depth++;
}

void boundaries_leave_call(void)
{
    pass.call_depth -= pass.call_depth > 0;
    if (pass.call_depth > 0 || open_step.n_events == 0 || pass.is_narrated ||
        pass.rewrite_depth > 0)
        return;
    if (follows_event_order() && open_step.first_stack && has_erased_its_last())
        close_step();
    else if (!open_step.is_bracketed)
        visits_consider_moment(step_count() + 1);
}

void boundaries_note_destruction(Entity *entity)
{
    Entity *parent = entity->parent;

    /* The parts of a block or function go before it does, in the same step. */
    if (pass.is_narrated || !parent ||
        (entity->level < PHISTEP_LEVEL_FUNCTION && !entity_real_parent(parent)))
        return;
    boundaries_add_event(&(Event){EVENT_ERASE});
    open_step.function = open_step.function ?: entity_function(entity);
    if (!step_is_unsettled() && step_can_afford_scan())
        close_step();
}

/* ---- Passes that pace themselves ---- */

gboolean boundaries_is_in_action(void)
{
    return pass.action_depth > 0;
}

void boundaries_pace(gboolean may_have_changed, const char *visitor)
{
    Entity *function = running_pass_function();

    pass.is_paced = true;
    pass.visitor = visitor;
    if (may_have_changed) {
        close_step();
        if (function && function->is_unscanned)
            close_gap(NULL, function);
    }
    open_step_in_context();
}

/* ---- Actions ---- */

static gboolean is_inside_rewrite(const Action *action)
{
    if (is_held_open() || pass.call_depth > 0 ||
        (pass.is_grouped && open_step.n_events > 0 && action->kind != ACTION_ALONE))
        return TRUE;
    if (open_step.first_stack && open_step.first_stack->bulk)
        return stack_capture(EVENT_CREATE)->bulk == open_step.first_stack->bulk;
    /* These two are rare enough to unwind for, and may be the first that a bulk rewrite does. */
    if ((action->kind == ACTION_DROPS_BODY || action->kind == ACTION_ERASES) &&
        stack_capture(EVENT_CREATE)->bulk)
        return TRUE;
    return !pass.continues && step_is_unsettled();
}

/* The open step has just taken the last use of the action's subject. */
static gboolean leads_to_clean_up(const Entity *subject)
{
    return subject && open_step.n_events > 0 &&
           (took_part(subject) || subject->freed_in == open_step.serial);
}

gboolean boundaries_begin_action(const Action *action, Entity *subject)
{
    pass.action_depth++;
    if (pass.has_ended)
        close_step();
    if (is_inside_rewrite(action))
        return FALSE;
    if (action->kind == ACTION_CLEANS_UP && (pass.is_grouped || leads_to_clean_up(subject))) {
        pass.rewrite_depth = pass.is_grouped ? 0 : pass.action_depth;
        return FALSE;
    }
    if (open_step.n_events > 0)
        close_step();
    if (!pass.is_grouped)
        close_gap(NULL, entity_function(subject));
    open_step.is_bracketed = true;
    if (action->kind == ACTION_GROUPS) {
        pass.is_grouped = true;
        return FALSE;
    }
    pass.rewrite_depth = pass.action_depth;
    open_step.action = action;
    open_step.subject = subject;
    return TRUE;
}

void boundaries_end_action(const Action *action, bool result)
{
    gboolean ends_group =
        action->kind == ACTION_GROUPS && pass.is_grouped && pass.action_depth == 1;
    gboolean ends_rewrite = pass.rewrite_depth == pass.action_depth;

    pass.action_depth -= pass.action_depth > 0;
    if (ends_rewrite)
        pass.rewrite_depth = 0;
    if (ends_group) {
        pass.is_grouped = false;
        open_step.n_events += result; /* it may have changed things in place only */
    }
    if (!ends_rewrite && !ends_group)
        return;
    if (open_step.n_events == 0) {
        open_step.action = NULL;
        open_step.subject = NULL;
        open_step.is_bracketed = pass.is_grouped || pass.continues;
    } else if (action->kind == ACTION_LINGERS) {
        pass.has_ended = true;
        visits_consider_moment(step_count() + 1);
    } else {
        close_step();
    }
}

void boundaries_add_remark(const char *text)
{
    if (!is_held_open() && open_step.n_events > 0 && running_pass()->traits & REMARKS_FIRST &&
        !step_is_unsettled())
        close_step();
    g_ptr_array_add(open_step.remarks, g_strdup(text));
}
