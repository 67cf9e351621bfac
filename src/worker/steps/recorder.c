/* Where does one rewrite end and the next begin? In order of trust:
 *
 * 1. An explained pass says so.
 * 2. One call of an action in hooks.def is one rewrite.
 * 3. Some passes pace themselves: they ask whether an instruction is dead before each visit.
 * 4. Otherwise story.h guesses from the order of events.
 */
#include "worker/steps/recorder.h"

#include "worker/mirror/labels.h"
#include "worker/mirror/links.h"
#include "worker/mirror/templates.h"
#include "worker/steps/emit.h"
#include "worker/steps/runs.h"
#include "worker/steps/story.h"

static struct {
    bool is_narrated;
    bool is_paced;
    LLVMValueRef visited; /* by a paced pass; may be gone if the open step has events */
    guint64 visited_fingerprint;
    bool has_visitors;
    const char *visitor;
    guint action_depth;
    guint rewrite_depth; /* that of the action that is the open step, or 0 */
    bool is_grouped;     /* inside an ACTION_GROUPS */
    bool is_spinning;    /* a step would not end, so the pass gets small ones */
    bool is_lingering;   /* the open step is over, and ends at the next event */
    Entity *superseded;  /* a function whose name and identity a new one has taken */
    LLVMValueRef erasing;
} pass;

void recorder_switch_pass(gboolean narrated)
{
    steps_close();
    memset(&pass, 0, sizeof pass);
    pass.is_narrated = narrated;
    pass.is_paced = !bridge_is_hooked; /* by event_erased() */
}

/* ---- Whether an event starts a step ---- */

static void close_step(void)
{
    if (!steps_join_next())
        steps_close();
    pass.is_lingering = false;
    open_step.is_bracketed = pass.is_paced || pass.is_grouped;
    open_step.visitor = pass.visitor;
}

static gboolean is_held_open(void)
{
    return pass.is_narrated || pass.is_paced || pass.rewrite_depth > 0 ||
           (pass.superseded && pass.superseded->value);
}

static void note_source(LLVMValueRef value)
{
    unsigned length = 0;

    if (open_step.source_line || !LLVMIsAInstruction(value) || !LLVMGetDebugLocLine(value))
        return;
    const char *file = LLVMGetDebugLocFilename(value, &length);
    open_step.source_file = length > 0 ? file : NULL; /* LLVM keeps it for good, with a NUL */
    open_step.source_line = LLVMGetDebugLocLine(value);
}

static void keep_better_stack(Event event, Stack *stack)
{
    int rank = stack->is_exact * EVENT_REPLACE + event;

    open_step.first_stack = open_step.first_stack ?: stack;
    if (rank > open_step.stack_rank || (rank == open_step.stack_rank && event == EVENT_CREATE)) {
        open_step.stack = stack;
        open_step.stack_rank = rank;
    }
}

/* Unwinding is the dearest part of recording, so it is skipped where it would decide nothing. */
static gboolean needs_stack(Event event, const Entity *entity)
{
    if (pass.is_narrated)
        return FALSE;
    if (!open_step.stack)
        return TRUE;
    if (pass.rewrite_depth > 0)
        return FALSE;
    if (pass.is_grouped)
        return !open_step.stack->is_exact;
    if (pass.is_paced || took_part(entity))
        return (int)event + EVENT_REPLACE > open_step.stack_rank || event == EVENT_CREATE;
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

/* `value` and `replacement` may be NULL. Returns the value's entity. */
static Entity *join_step(Event event, LLVMValueRef value, LLVMValueRef replacement)
{
    if (pass.is_lingering)
        close_step();
    if (bridge_is_hooked && !pass.is_narrated && is_going_nowhere())
        break_up_endless_step();

    Entity *entity = value ? entity_get(value) : NULL;
    if (pass.is_spinning && event != EVENT_ERASE && took_part(entity) && !is_held_open() &&
        !is_unsettled())
        close_step();
    if (needs_stack(event, entity)) {
        Stack *stack = stack_capture();
        if (open_step.stack && !is_held_open() && !pass.is_grouped &&
            !continues_step(event, entity, replacement ? entity_find(replacement) : NULL, stack) &&
            !is_unsettled())
            close_step();
        keep_better_stack(event, stack);
    }
    open_step.n_events++;
    open_step.has_created |= event == EVENT_CREATE;
    open_step.has_replaced |= event == EVENT_REPLACE;
    open_step.has_moved |= event == EVENT_MOVE;
    open_step.has_erased |= event == EVENT_ERASE;
    if (entity) {
        entity->acted_in = open_step.serial;
        open_step.function = open_step.function ?: entity_function(entity);
        note_source(value);
    }
    return entity;
}

/* ---- Events ---- */

static Entity *find_recorded(LLVMValueRef value)
{
    Entity *entity = entity_find(value);
    return entity && entity->is_recorded ? entity : NULL;
}

void event_create(void)
{
    join_step(EVENT_CREATE, NULL, NULL);
}

void event_insert(LLVMValueRef value)
{
    if (find_recorded(value))
        join_step(EVENT_MOVE, value, NULL);
    else if (!open_step.has_created || pass.is_lingering)
        join_step(EVENT_CREATE, NULL, NULL);

    Entity *entity = entity_get(value);
    entity->acted_in = open_step.serial;
    entity_mark(entity, STALE_PLACE);
    open_step.made_access = LLVMIsALoadInst(value) || LLVMIsAStoreInst(value);
}

/* Its debug records pass to the next instruction, and PHIs may lose an input. */
static void mark_old_neighbours(LLVMValueRef value)
{
    if (LLVMIsAInstruction(value)) {
        value_mark(LLVMGetNextInstruction(value), STALE_MAYBE);
        terminator_mark_phis(value, STALE_MAYBE);
    }
}

void event_move(LLVMValueRef value, bool starts_range)
{
    if (starts_range && find_recorded(value)) {
        join_step(EVENT_MOVE, value, NULL);
        /* InstCombine sinks an instruction and then visits it, which is another rewrite. */
        pass.is_lingering = pass.visitor && open_step.n_events == 1 &&
                            g_strcmp0(open_step.stack->rule, "tryToSinkInstruction") == 0;
    }
    mark_old_neighbours(value);
    entity_mark(entity_get(value), STALE_PLACE);
}

void event_erase(LLVMValueRef instruction, gpointer unused)
{
    if (!find_recorded(instruction))
        return;

    join_step(EVENT_ERASE, instruction, NULL);
    pass.erasing = instruction;
    if (pass.rewrite_depth > 0)
        return;

    for (int i = 0; !pass.is_paced && i < LLVMGetNumOperands(instruction); i++) {
        Entity *operand = entity_find(LLVMGetOperand(instruction, i));
        if (operand)
            operand->freed_in = open_step.serial;
    }
    value_mark_debug_users(instruction);
}

void event_remove(LLVMValueRef value)
{
    Entity *entity = find_recorded(value);

    if (!entity)
        return;
    /* A block that is being destroyed must not be read. */
    if (entity->level == PHISTEP_LEVEL_GLOBAL || value_function(value)) {
        if (value != pass.erasing)
            join_step(LLVMIsAInstruction(value) ? EVENT_MOVE : EVENT_ERASE, value, NULL);
        mark_old_neighbours(value);
    }
    pass.erasing = NULL;
    entity_mark(entity, STALE_PLACE);
}

void event_erased(gpointer data)
{
    Entity *entity = data;
    Entity *parent = entity->parent;

    /* The parts of a block or function go before it does, in the same step. */
    if (pass.is_narrated || !parent ||
        (entity->level < PHISTEP_LEVEL_FUNCTION && !entity_real_parent(parent)))
        return;
    join_step(EVENT_ERASE, NULL, NULL);
    open_step.function = open_step.function ?: entity_function(entity);
    if (!is_unsettled() && steps_can_afford_scan())
        close_step();
}

static void note_replacement(Entity *entity, LLVMValueRef replacement)
{
    if (open_step.replaced->len > 0 || pass.rewrite_depth > 0 || pass.is_narrated)
        return;
    g_string_append(open_step.replaced, entity_label(entity));
    if (LLVMIsAInstruction(replacement) && !find_recorded(replacement))
        open_step.new_replacement = entity_get(replacement);
    else
        print_operand(replacement, open_step.replacement);
}

void event_replace(LLVMValueRef value, gpointer replacement)
{
    Entity *entity = entity_find(value);

    /* MemorySSA's nodes are values too. */
    if (!value_has_identity(value) && !LLVMIsAConstant(value))
        return;

    if (entity && (entity->is_recorded || entity->level == LEVEL_ARGUMENT)) {
        join_step(EVENT_REPLACE, value, replacement);
        /* What is about to be deleted often gets poison for its uses, which is not the story. */
        if (LLVMGetFirstUse(value))
            note_replacement(entity, replacement);
    }
    if (entity && LLVMGetFirstUse(value))
        links_note_replacement(entity, replacement);
    value_mark_users(value, STALE_MAYBE);
    value_mark(replacement, STALE_MAYBE);
    value_mark_debug_users(value);
    if (LLVMIsABasicBlock(value))
        terminator_mark_phis(LLVMGetLastInstruction(LLVMValueAsBasicBlock(value)), STALE_MAYBE);
}

void event_rename(LLVMValueRef value, gpointer unused)
{
    Entity *entity = entity_find(value);

    if (entity && entity->label)
        entity_mark(entity, STALE_TEXT);
}

void event_rename_type(LLVMValueRef type, gpointer unused)
{
    templates_expire();
}

/* LLVM cannot change a function's type, so it makes a new one that takes the old one's name and
 * body. To a reader that is the same function. */
void event_take_name(LLVMValueRef value, gpointer donor)
{
    Entity *old = LLVMIsAFunction(donor) ? find_recorded(donor) : NULL;

    if (old && LLVMIsAFunction(value) && !find_recorded(value)) {
        pass.superseded = entity_get(value);
        entity_swap_values(old, pass.superseded);
        entity_mark(old, STALE_PLACE);
        entity_mark(pass.superseded, STALE_PLACE);
    }
    event_rename(value, NULL);
    event_rename(donor, NULL);
}

void event_touch(LLVMValueRef value, gpointer unused)
{
    /* An instruction's destructor clears its metadata. */
    if (value_function(value) && find_recorded(value))
        entity_mark(join_step(EVENT_TOUCH, value, NULL), STALE_TEXT);
}

void event_touch_user(LLVMValueRef use, gpointer unused)
{
    event_touch(LLVMGetUser((LLVMUseRef)use), NULL);
}

void event_touch_phis(LLVMValueRef block, gpointer unused)
{
    if (find_recorded(block) &&
        LLVMIsAPHINode(LLVMGetFirstInstruction(LLVMValueAsBasicBlock(block)))) {
        join_step(EVENT_TOUCH, block, NULL);
        block_mark_phis(block, STALE_MAYBE);
    }
}

void event_done(void)
{
    if (!is_held_open() && !pass.is_grouped)
        emit_consider_moment();
}

/* A rule that changes an instruction in place fires no hook, and may change its operands too. */
static void mark_around_visited(void)
{
    Entity *visited = find_recorded(pass.visited);

    if (!visited || !LLVMIsAInstruction(visited->value))
        return;
    entity_mark(visited, STALE_MAYBE);
    note_source(visited->value);
    value_mark_users(visited->value, STALE_MAYBE);
    for (int i = 0; i < LLVMGetNumOperands(visited->value); i++)
        value_mark(LLVMGetOperand(visited->value, i), STALE_MAYBE);
}

void event_dead_check(LLVMValueRef instruction, bool is_dead, gconstpointer caller)
{
    if (pass.action_depth > 0 || !frame_at(caller)->paces_steps)
        return;
    if (!pass.is_paced)
        pass.has_visitors = g_str_equal(runs_pass_name(), "instcombine");
    pass.is_paced = true;
    /* A rewrite that has just made it useless goes on to erase it. */
    if (is_dead && open_step.has_replaced && took_part(entity_find(instruction)))
        return;

    /* Most visits change nothing. InstCombine asks again about what it has changed in place. */
    gboolean is_suspect =
        instruction == pass.visited || open_step.n_events > 0 || stale_entities->len > 0 ||
        (pass.visited && bridge_fingerprint(pass.visited) != pass.visited_fingerprint);
    if (is_suspect) {
        mark_around_visited();
        close_step();
    }
    pass.visited = instruction;
    pass.visited_fingerprint = bridge_fingerprint(instruction);
    open_step.is_bracketed = true;
    if (pass.has_visitors)
        open_step.visitor = pass.visitor = bridge_visitor_name(instruction);
}

/* ---- Actions ---- */

static LLVMValueRef find_subject(Subject subject, gpointer argument)
{
    switch (subject) {
    case SUBJECT_VALUE:
        return argument;
    case SUBJECT_BLOCK_OF:
        return LLVMBasicBlockAsValue(LLVMGetInstructionParent(argument));
    case SUBJECT_CALLEE:
        return LLVMGetCalledValue(argument);
    case SUBJECT_LOOP:
        return bridge_loop_header(argument);
    default:
        return NULL;
    }
}

static gboolean is_inside_rewrite(void)
{
    if (is_held_open() || (pass.is_grouped && open_step.n_events > 0))
        return TRUE;
    if (open_step.first_stack && open_step.first_stack->bulk)
        return stack_capture()->bulk == open_step.first_stack->bulk;
    return is_unsettled();
}

void event_action_begin(const Action *action, gpointer argument)
{
    pass.action_depth++;
    if (pass.is_lingering)
        close_step();
    if (is_inside_rewrite())
        return;
    if (open_step.n_events > 0)
        close_step();
    open_step.is_bracketed = true;
    if (action->kind == ACTION_GROUPS) {
        pass.is_grouped = true;
        return;
    }
    LLVMValueRef subject = find_subject(action->subject, argument);
    pass.rewrite_depth = pass.action_depth;
    open_step.action = action;
    open_step.subject = subject && value_has_identity(subject) ? entity_get(subject) : NULL;
    if (open_step.subject)
        entity_label(open_step.subject);
    if (action->subject == SUBJECT_CALLEE)
        note_source(argument);
}

void event_action_end(const Action *action, bool result)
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
        open_step.is_bracketed = pass.is_grouped;
    } else if (action->kind == ACTION_LINGERS) {
        pass.is_lingering = true;
    } else {
        close_step();
    }
}

void recorder_add_remark(const char *pass_name, const char *text)
{
    static const char *const remark_first[] = {"licm", "loop-delete", "slp-vectorizer",
                                               "tailcallelim", NULL};

    if (!is_held_open() && open_step.n_events > 0 && g_strv_contains(remark_first, pass_name) &&
        !is_unsettled())
        close_step();
    g_ptr_array_add(open_step.remarks, g_strdup(text));
}
