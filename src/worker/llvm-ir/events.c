/* Turns what the hooks see into stale entities for the mirror, and events for boundaries.c. */
#include "worker/llvm-ir/events.h"

#include "worker/facts/facts.h"
#include "worker/llvm-ir/focus.h"
#include "worker/llvm-ir/remarks.h"
#include "worker/llvm-ir/source-lines.h"
#include "worker/llvm-ir/text/labels.h"
#include "worker/llvm-ir/text/templates.h"
#include "worker/mirror/links.h"
#include "worker/steps/boundaries.h"
#include "worker/steps/running-pass.h"

static LLVMValueRef being_erased;

static void note_source(LLVMValueRef value)
{
    if (open_step.source_line || !LLVMIsAInstruction(value))
        return;

    SourceLine source = source_line_of(value);
    open_step.source_file = source.file;
    open_step.source_line = source.line;
}

static void add_event(EventKind kind, Entity *entity)
{
    boundaries_add_event(&(Event){kind, entity});
    remarks_follow_event();
    /* What is left unused may be erased long after, when the pass has asked about other things. */
    if (kind != EVENT_ERASE || open_step.n_events == 1)
        facts_claim();
    if (entity)
        note_source(entity->object);
}

static gboolean step_has_trait(FunctionTraits trait)
{
    return open_step.stack && open_step.stack->traits & trait;
}

static void mark_text(LLVMValueRef value)
{
    Entity *entity = value_find_entity(value);

    if (entity && entity->label)
        entity_mark(entity, STALE_TEXT);
}

/* A scan of the function sees neither names, nor attachments, nor what lies outside it. */
static void note_muted_call(CallEvent event, gpointer first, gpointer second)
{
    focus_count_call();
    if (event == event_annotate || event == event_rename || event == event_take_name)
        mark_text(first);
    if (event == event_take_name)
        mark_text(second);
    else if (event == event_annotate && LLVMIsAArgument(first))
        mark_text(LLVMGetParamParent(first));
    else if (event == event_replace && LLVMIsAConstant(first))
        value_mark_users(first, STALE_MAYBE);
    else if (event == event_rename_type)
        event(first, second);
}

void event_call(CallEvent event, gpointer first, gpointer second)
{
    if (bridge_hooks_are_muted) {
        note_muted_call(event, first, second);
        return;
    }
    event(first, second);
    boundaries_enter_call();
}

void event_done(void)
{
    boundaries_leave_call();
}

/* ---- Coming and going ---- */

void event_create(void)
{
    add_event(EVENT_CREATE, NULL);
}

void event_clone(LLVMValueRef original, LLVMValueRef copy)
{
    Entity *entity = value_find_entity(original);

    if (entity)
        value_entity(copy)->origin = entity->is_recorded ? entity_id(entity) : entity->origin;
}

/* SROA also rewrites calls that store, and a coroutine's reload is a rewrite as its spill is. */
static gboolean completes_access(LLVMValueRef value)
{
    if (step_has_trait(SPILLS))
        return LLVMIsALoadInst(value) || LLVMIsAStoreInst(value);
    return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMVoidTypeKind;
}

void event_insert(LLVMValueRef value)
{
    Entity *entity = value_entity(value);

    if (bridge_hooks_are_muted) {
        entity_mark(entity, STALE_PLACE);
        return;
    }
    if (entity->is_recorded)
        add_event(EVENT_MOVE, entity);
    else if (entity->level >= PHISTEP_LEVEL_FUNCTION) /* their creation is no event */
        boundaries_add_event(&(Event){EVENT_CREATE, entity});
    else if (!entity->is_dismantled &&
             (!(open_step.events & EVENT_CREATE) || boundaries_rewrite_has_ended()))
        add_event(EVENT_CREATE, NULL);
    entity->acted_in = open_step.serial;
    entity_mark(entity, STALE_PLACE);
    open_step.is_built = step_has_trait(ENDS_AT_STORE) && completes_access(value);
    if (step_has_trait(PLACES_PHIS) && LLVMIsAPHINode(value) && !boundaries_step_has_title()) {
        bridge_follows_edges = true;
        boundaries_end_rewrite();
    }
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
    Entity *entity = value_entity(value);

    if (starts_range && entity->is_recorded) {
        add_event(EVENT_MOVE, entity);
        if (open_step.n_events == 1 && step_has_trait(ENDS_AT_MOVE))
            boundaries_end_rewrite();
    }
    mark_old_neighbours(value);
    entity_mark(entity, STALE_PLACE);
}

static gboolean has_only_user(LLVMValueRef value, LLVMValueRef user)
{
    LLVMUseRef use = LLVMGetFirstUse(value);

    while (use && LLVMGetUser(use) == user)
        use = LLVMGetNextUse(use);
    return !use;
}

void event_erase(gpointer instruction, gpointer unused)
{
    Entity *entity = value_find_recorded(instruction);

    if (!entity)
        return;
    add_event(EVENT_ERASE, entity);
    being_erased = instruction;
    if (boundaries_step_has_title())
        return;

    for (int i = 0; !open_step.is_bracketed && i < LLVMGetNumOperands(instruction); i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, i);
        if (LLVMIsAInstruction(operand) && has_only_user(operand, instruction))
            boundaries_note_freed(value_entity(operand));
    }
    value_mark_debug_users(instruction);
}

void event_remove(LLVMValueRef value)
{
    Entity *entity = value_find_recorded(value);

    if (!entity)
        return;
    /* A block that is being destroyed must not be read. */
    if (entity->level == PHISTEP_LEVEL_GLOBAL || value_function(value)) {
        gboolean may_return = LLVMIsAInstruction(value) && !bridge_has_null_operand(value);
        if (value != being_erased)
            add_event(may_return ? EVENT_MOVE : EVENT_ERASE, entity);
        mark_old_neighbours(value);
    }
    being_erased = NULL;
    entity_mark(entity, STALE_PLACE);
}

void event_destroy(gpointer data)
{
    Entity *entity = data;

    entity->object = NULL;
    entity->is_deferred = false;
    entity_mark(entity, STALE_PLACE);
}

void event_erased(gpointer data)
{
    boundaries_note_destruction(data);
}

/* The updater empties the block now, and may keep its shell until the pass ends. */
void event_condemn_block(gpointer updater, gpointer block)
{
    Entity *entity = value_find_recorded(block);

    if (entity) {
        add_event(EVENT_ERASE, entity);
        entity_condemn(entity);
    }
}

/* ---- Replacing and renaming ---- */

static void note_replacement(Entity *entity, LLVMValueRef replacement)
{
    /* Poison only stands in for what is being deleted, if the step replaces something else too. */
    if (boundaries_step_has_title() ||
        (open_step.replaced &&
         (LLVMIsPoison(replacement) || !g_str_equal(open_step.replacement_name->str, "poison"))))
        return;
    g_string_truncate(open_step.replaced_name, 0);
    g_string_truncate(open_step.replacement_name, 0);
    open_step.replaced = entity;
    g_string_append(open_step.replaced_name, entity_label(entity));
    if (LLVMIsAInstruction(replacement) && !value_find_recorded(replacement))
        open_step.new_replacement = value_entity(replacement);
    else
        print_operand(replacement, open_step.replacement_name);
}

static void link_replacement(Entity *entity, LLVMValueRef replacement)
{
    if (value_has_identity(replacement)) {
        links_note_replacement(entity, value_entity(replacement), NULL);
        return;
    }
    GString *constant = g_string_new(NULL);
    print_operand(replacement, constant);
    links_note_replacement(entity, NULL, g_string_free(constant, FALSE));
}

static void note_poisoned_users(LLVMValueRef value)
{
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAInstruction(user) &&
            !(LLVMIsACmpInst(user) && running_pass()->traits & POISONS_DEAD_COMPARES))
            value_entity(user)->got_poison = true;
    }
}

void event_replace(gpointer value, gpointer replacement)
{
    Entity *entity = value_find_entity(value);

    /* MemorySSA's nodes are values too. */
    if (!value_has_identity(value) && !LLVMIsAConstant(value))
        return;

    if (entity && (entity->is_recorded || entity->level == LEVEL_ARGUMENT)) {
        boundaries_add_event(&(Event){EVENT_REPLACE, entity, value_find_entity(replacement)});
        facts_claim();
        note_source(value);
        /* What has no uses and is about to be deleted is often replaced with poison first. */
        if (LLVMGetFirstUse(value))
            note_replacement(entity, replacement);
    }
    if (entity && LLVMGetFirstUse(value))
        link_replacement(entity, replacement);
    if (LLVMIsPoison(replacement) && running_pass()->traits & POISONS_DEAD_ROWS)
        note_poisoned_users(value);
    value_mark_users(value, STALE_MAYBE);
    value_mark(replacement, STALE_MAYBE);
    value_mark_debug_users(value);
    if (LLVMIsABasicBlock(value))
        terminator_mark_phis(LLVMGetLastInstruction(LLVMValueAsBasicBlock(value)), STALE_MAYBE);
}

void event_rename(gpointer value, gpointer unused)
{
    Entity *entity = value_find_entity(value);

    if (!entity || !entity->label)
        return;
    if (entity->is_recorded && open_step.n_events == 0)
        add_event(EVENT_ANNOTATE, entity);
    entity_mark(entity, STALE_TEXT);
}

void event_rename_type(gpointer type, gpointer unused)
{
    templates_expire();
}

/* LLVM cannot change a function's type, so it makes a new one that takes the old one's name and
 * body. To a reader that is the same function. */
void event_take_name(gpointer value, gpointer donor)
{
    Entity *old = LLVMIsAFunction(donor) ? value_find_recorded(donor) : NULL;

    if (old && LLVMIsAFunction(value) && !value_find_recorded(value)) {
        open_step.superseded = value_entity(value);
        open_step.rebuilt = old;
        entity_swap_values(old, open_step.superseded);
        entity_mark(old, STALE_PLACE);
        entity_mark(open_step.superseded, STALE_PLACE);
    }
    /* The donor is about to be replaced with a value from an earlier step. */
    if (value_find_recorded(donor) && value_find_recorded(value) && !old)
        add_event(EVENT_ANNOTATE, value_entity(donor));
    event_rename(value, NULL);
    event_rename(donor, NULL);
}

/* ---- Changing in place ---- */

/* To invert a branch, LLVM changes its compare in place. */
static void mark_condition(LLVMValueRef value)
{
    if (LLVMIsABranchInst(value))
        value_mark(LLVMGetOperand(value, 0), STALE_MAYBE);
}

static void change_in_place(EventKind kind, LLVMValueRef value)
{
    /* An instruction's destructor clears its metadata. */
    Entity *entity =
        value_function(value) || LLVMIsAGlobalVariable(value) ? value_find_recorded(value) : NULL;

    if (entity) {
        add_event(kind, entity);
        entity_mark(entity, STALE_TEXT);
        mark_condition(value);
    }
}

void event_annotate(gpointer value, gpointer unused)
{
    change_in_place(EVENT_ANNOTATE, LLVMIsAArgument(value) ? LLVMGetParamParent(value) : value);
}

void event_rewire(gpointer instruction, gpointer unused)
{
    change_in_place(EVENT_REWIRE, instruction);
}

void event_rewire_use(gpointer use, gpointer unused)
{
    change_in_place(EVENT_REWIRE, LLVMGetUser(use));
}

/* A visitor that changes something in place has what that touches visited again. */
void event_revisit(void)
{
    if (!open_step.visitor || open_step.hint || (open_step.stack && open_step.stack->is_exact) ||
        open_step.events & EVENT_ERASE)
        return;

    Stack *stack = stack_capture(EVENT_REWIRE);
    open_step.hint = stack->is_exact ? stack : NULL;
}

void event_start_ssa(gpointer updater, gpointer unused)
{
    add_event(EVENT_START_SSA, NULL);
}

void event_update_use(gpointer updater, gpointer use)
{
    event_rewire_use(use, NULL);
}

static LLVMValueRef find_first_phi(LLVMValueRef block)
{
    return LLVMIsAPHINode(LLVMGetFirstInstruction(LLVMValueAsBasicBlock(block)));
}

void event_rewire_phis(gpointer block, gpointer unused)
{
    Entity *entity = value_find_recorded(block);

    if (entity && find_first_phi(block)) {
        add_event(EVENT_REWIRE, entity);
        block_mark_phis(block, STALE_MAYBE);
    }
}

static guint count_inputs(LLVMValueRef phi, LLVMBasicBlockRef from)
{
    guint count = 0;

    for (guint i = 0; i < LLVMCountIncoming(phi); i++)
        count += LLVMGetIncomingBlock(phi, i) == from;
    return count;
}

/* LLVM tells a block's PHIs of a lost edge just before, or just after, it changes the branch. */
void event_remove_edge(gpointer block, gpointer predecessor)
{
    Entity *entity = value_find_recorded(block);
    Entity *terminator = value_find_recorded(LLVMGetBasicBlockTerminator(predecessor));

    if (!entity)
        return;
    add_event(EVENT_REWIRE, entity);
    block_mark_phis(block, STALE_MAYBE);
    if (!terminator)
        return;
    entity_mark(terminator, STALE_MAYBE);
    terminator->acted_in = open_step.serial;
    if (open_step.is_bracketed || !find_first_phi(block))
        return;

    guint n_edges = terminator_count_edges(terminator->object, block);
    if (n_edges >= count_inputs(find_first_phi(block), predecessor)) {
        open_step.lost_edge.terminator = terminator;
        open_step.lost_edge.target = entity;
        open_step.lost_edge.count = n_edges;
    }
}

void event_follow_edges(LLVMValueRef terminator, gconstpointer caller)
{
    gboolean reaches_phi = FALSE;

    if (!(frame_at(caller)->traits & PLACES_PHIS) || boundaries_step_has_title())
        return;
    for (int i = 0; !reaches_phi && i < LLVMGetNumOperands(terminator); i++) {
        LLVMValueRef operand = LLVMGetOperand(terminator, i);
        reaches_phi = LLVMIsABasicBlock(operand) && find_first_phi(operand);
    }
    if (reaches_phi) {
        add_event(EVENT_FOLLOW_EDGE, NULL);
        terminator_mark_phis(terminator, STALE_MAYBE);
        boundaries_end_rewrite();
    }
}

/* ---- Passes that pace themselves ---- */

/* What has one use is part of its user's expression, which a rule may change as a whole. */
static void mark_operands(LLVMValueRef instruction, guint depth)
{
    enum { DEEPEST = 6 };

    for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
        LLVMValueRef operand = LLVMIsAInstruction(LLVMGetOperand(instruction, i));
        value_mark(operand, STALE_MAYBE);
        if (operand && depth < DEEPEST && LLVMIsABinaryOperator(operand) &&
            !LLVMGetNextUse(LLVMGetFirstUse(operand)))
            mark_operands(operand, depth + 1);
    }
}

/* A rule that changes an instruction in place fires no hook. */
static void mark_around(LLVMValueRef instruction)
{
    Entity *entity = value_find_recorded(instruction);

    if (!entity || entity->level != PHISTEP_LEVEL_INSTRUCTION)
        return;
    entity_mark(entity, STALE_MAYBE);
    note_source(instruction);
    value_mark_users(instruction, STALE_MAYBE);
    mark_operands(instruction, 1);
}

static gboolean paces_steps(gconstpointer caller)
{
    static gconstpointer last_caller;
    static gboolean paces;

    if (caller != last_caller)
        paces = (frame_at(last_caller = caller)->traits & PACES_STEPS) != 0;
    return paces;
}

/* Looking it up would be mostly waiting for memory, and it is usually a neighbour of the last. */
static Entity *find_visited(LLVMValueRef instruction)
{
    static Entity *neighbours[2];
    Entity *entity = NULL;

    for (guint i = 0; i < 2 && !entity; i++)
        entity = neighbours[i] && neighbours[i]->object == instruction ? neighbours[i] : NULL;
    entity = entity ?: value_find_entity(instruction);
    for (guint i = 0; i < 2 && entity; i++) {
        if ((neighbours[i] = i ? entity->previous : entity->next)) {
            __builtin_prefetch(neighbours[i]);
            __builtin_prefetch(&neighbours[i]->id);
        }
    }
    return entity;
}

void event_dead_check(LLVMValueRef instruction, bool is_dead, gconstpointer caller)
{
    static LLVMValueRef visited; /* may be gone if the open step has events */
    static guint64 visited_fingerprint;
    static guint visited_in;

    if (boundaries_is_in_action() || !paces_steps(caller))
        return;
    if (visited_in != running_pass()->serial)
        visited = NULL;
    visited_in = running_pass()->serial;

    /* A rewrite that has just made it useless goes on to erase it. */
    Entity *entity = find_visited(instruction);
    if (is_dead && open_step.events & EVENT_REPLACE && took_part(entity))
        return;

    /* Most visits change nothing. InstCombine asks again about what it has changed in place. */
    guint64 fingerprint = bridge_fingerprint(instruction);
    if (entity && entity->is_recorded && entity->fingerprint != fingerprint)
        entity_mark(entity, STALE_MAYBE);

    gboolean may_have_changed = instruction == visited || open_step.n_events > 0 ||
                                stale_entities->len > 0 ||
                                (visited && bridge_fingerprint(visited) != visited_fingerprint);
    if (may_have_changed)
        mark_around(visited);
    visited = instruction;
    visited_fingerprint = fingerprint;
    boundaries_pace(may_have_changed, running_pass()->traits & HAS_VISITORS
                                          ? bridge_visitor_name(instruction)
                                          : NULL);
    open_step.hint = NULL;
    facts_forget();
}

/* ---- Actions ---- */

static Entity *find_subject(Subject subject, gpointer argument)
{
    LLVMValueRef value = NULL;

    if (subject == SUBJECT_VALUE)
        value = argument;
    else if (subject == SUBJECT_BLOCK_OF)
        value = LLVMBasicBlockAsValue(LLVMGetInstructionParent(argument));
    else if (subject == SUBJECT_CALLEE)
        value = LLVMGetCalledValue(argument);
    else if (subject == SUBJECT_LOOP)
        value = bridge_loop_header(argument);
    return value && value_has_identity(value) ? value_entity(value) : NULL;
}

void event_action_begin(const Action *action, Subject subject, gpointer argument)
{
    Entity *entity = find_subject(subject, argument);

    if (boundaries_begin_action(action, entity) && entity && action->title) {
        entity_label(entity);
        if (subject == SUBJECT_CALLEE)
            note_source(argument);
    }
    if (action->kind == ACTION_DROPS_BODY && entity->is_recorded &&
        running_pass()->traits & EMPTIES_DEAD_FUNCTIONS) {
        add_event(EVENT_ERASE, entity);
        entity_condemn(entity);
    }
}

void event_action_end(const Action *action, bool result)
{
    boundaries_end_action(action, result);
}
