#include "worker/machine/rewrite.h"

#include "worker/llvm-ir/source-lines.h"
#include "worker/steps/boundaries.h"
#include "worker/steps/running-pass.h"

/* Passes that work out one answer for the whole function, and then write it down. */
static const char *const whole_passes[][2] = {
    {"bbsections-prepare", N_("Sort the blocks into sections")},
    {"block-placement", N_("Lay out the blocks")},
    {"cfi-fixup", N_("Repair the unwinding information")},
    {"cfi-instr-inserter", N_("Repair the unwinding information")},
    {"livedebugvalues", N_("Follow variables for the debugger")},
    {"livedebugvars", N_("Set debug values aside until registers are assigned")},
    {"liveintervals", N_("Update flags from the live intervals")},
    {"livevars", N_("Mark last uses and unused results")},
    {"stack-coloring", N_("Let locals share stack slots, and drop their lifetime markers")},
    {"stack-slot-coloring", N_("Renumber the spill slots, sharing those that can be")},
    {"virtregrewriter", N_("Replace virtual registers with those assigned to them")},
};

static const char *pass_title;

/* Of the event that is being added. */
static MirInstr *event_instr;
static Entity *event_block;

gboolean stack_has_frame(const Stack *stack, const char *pattern)
{
    static GHashTable *answers;
    guint64 key = hash_mix(GPOINTER_TO_SIZE(stack), GPOINTER_TO_SIZE(pattern) << 20);
    gpointer answer = NULL;

    answers = answers ?: g_hash_table_new(g_int64_hash, g_int64_equal);
    if (!g_hash_table_lookup_extended(answers, &key, NULL, &answer)) {
        for (guint i = 0; stack && i < stack->depth && !answer; i++)
            answer = GINT_TO_POINTER(g_pattern_match_simple(pattern, stack->frames[i]));
        g_hash_table_insert(answers, g_memdup2(&key, sizeof key), answer);
    }
    return answer != NULL;
}

MachineRewrite *rewrite_get(void)
{
    static MachineRewrite rewrite;

    if (rewrite.serial != open_step.serial)
        rewrite = (MachineRewrite){open_step.serial};
    return &rewrite;
}

static gboolean names_erased_register(MirInstr *instr)
{
    const MachineRewrite *rewrite = rewrite_get();

    for (guint i = 0; instr && i < mir_instr_count_operands(instr); i++) {
        for (gsize j = 0; j < G_N_ELEMENTS(rewrite->erased) && rewrite->erased[j]; j++) {
            if (rewrite->erased[j] == mir_instr_get_register(instr, i))
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean has_had(EventKind kinds)
{
    return (open_step.events & kinds) != 0;
}

static gboolean is_beside_step(const Entity *row)
{
    return took_part(row->previous) || took_part(row->next) ||
           (entity_real_parent(row) &&
            (took_part(entity_real_previous(row)) || took_part(entity_real_next(row))));
}

static gboolean is_pass(const char *name)
{
    return g_str_equal(running_pass()->name, name);
}

/* A PHI is taken out first. Then come the copies, and last the undefined inputs go. */
static gboolean continues_lowering(const Event *event)
{
    return event->kind != EVENT_ERASE;
}

/* The fast allocator goes through the instructions, and spills and reloads on its way. */
static gboolean continues_fast_allocation(const Event *event)
{
    return event->kind == EVENT_REWIRE && !event_instr;
}

/* The copies go first, and then one register's operands change to the other. */
static gboolean continues_coalescing(const Event *event, const Stack *stack)
{
    EventKind last = rewrite_get()->last_event;

    if (event->kind == EVENT_REWIRE)
        return names_erased_register(event_instr) || !has_had(EVENT_ERASE);
    if (event->kind == EVENT_ERASE)
        return !has_had(EVENT_ERASE) || (last == EVENT_ERASE && names_erased_register(event_instr));
    return FALSE;
}

/* An instruction may be commuted or moved. Then it gets its copies, or is replaced. */
static gboolean continues_two_address(const Event *event)
{
    return rewrite_get()->last_event == EVENT_CREATE && event->kind != EVENT_MOVE;
}

/* To compare the ends of blocks, the branch folder takes their branches away for a while. */
static gboolean merges_tails(const Stack *stack)
{
    return stack_has_frame(stack, "BranchFolder::TailMergeBlocks");
}

/* An epilogue may begin with a loop, but stays within its block. */
static gboolean starts_again(const Stack *stack)
{
    if (!(stack->bulk->traits & STARTS_ONCE))
        return FALSE;
    return is_pass("prologepilog") ? event_block != rewrite_get()->last_block
                                   : stack == open_step.first_stack;
}

static gboolean is_combining(const Stack *stack)
{
    return stack_has_frame(stack, "CombinerHelper::apply*");
}

static gboolean continues_in_general(const Event *event, const Stack *stack)
{
    const MachineRewrite *rewrite = rewrite_get();
    const Stack *first = open_step.first_stack;
    gboolean same_rule = stack->rule == open_step.stack->rule || stack->rule == first->rule;
    gboolean is_done = rewrite->last_event == EVENT_ERASE && has_had(~EVENT_ERASE);

    if (!event_instr)
        return stack != first && (same_rule || took_part(event_block));
    /* The combiner inserts a whole sequence, and then erases another. */
    if (is_pass("machine-combiner"))
        return !is_done || event->kind == EVENT_ERASE;
    if (event->kind == EVENT_ERASE && event_block == rewrite->last_block &&
        stack_has_frame(stack, "*::removeBranch"))
        return same_rule;
    if (stack == first) /* the pass has come round its loop */
        return FALSE;
    if (event->kind == EVENT_CREATE && mir_instr_get_traits(event_instr) & MIR_TERMINATOR)
        return same_rule && event_block == rewrite->last_block;
    if (event->kind == EVENT_CREATE)
        return !is_done && same_rule && event_block == rewrite->last_block;
    if (event->kind == EVENT_ERASE && has_had(EVENT_ERASE))
        return same_rule && (names_erased_register(event_instr) ||
                             (has_had(EVENT_CREATE) && stack != rewrite->last_stack));
    if (event->kind == EVENT_ERASE)
        return same_rule || is_beside_step(event->entity);
    if (rewrite->last_event == EVENT_CREATE && same_rule)
        return TRUE;
    return !is_done && (is_beside_step(event->entity) ? same_rule || has_had(EVENT_CREATE)
                                                      : same_rule && !has_had(EVENT_CREATE));
}

static gboolean continues_rewrite(const Event *event, const Stack *stack)
{
    const MachineRewrite *rewrite = rewrite_get();
    const Stack *first = open_step.first_stack;

    if (rewrite->is_held || !event->entity || event->entity->dialect == function_root.dialect ||
        (rewrite->newest && mir_instr_get_traits(rewrite->newest) & MIR_UNFINISHED))
        return TRUE;
    if (first->bulk || stack->bulk)
        return first->bulk == stack->bulk && !starts_again(stack);
    /* Between two combines comes machine_event_match(). */
    if (is_combining(first) && is_combining(stack))
        return TRUE;
    if (is_pass("phi-node-elimination"))
        return continues_lowering(event);
    if (is_pass("regallocfast"))
        return continues_fast_allocation(event);
    if (is_pass("register-coalescer"))
        return continues_coalescing(event, stack);
    if (is_pass("twoaddressinstruction"))
        return continues_two_address(event);
    if (is_pass("branch-folder") && (merges_tails(first) || merges_tails(stack)))
        return merges_tails(first) && merges_tails(stack);
    if (is_pass("prologepilog") && event->kind == EVENT_REWIRE && event_instr)
        return rewrite->last_event == EVENT_CREATE && is_beside_step(event->entity);
    return continues_in_general(event, stack);
}

static gboolean decide_and_remember(const Event *event, const Stack *stack)
{
    gboolean continues = continues_rewrite(event, stack);

    rewrite_get()->last_stack = stack;
    return continues;
}

void rewrite_begin_pass(void)
{
    pass_title = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(whole_passes); i++)
        pass_title = is_pass(whole_passes[i][0]) ? whole_passes[i][1] : pass_title;
    boundaries_set_order(decide_and_remember);
    if (pass_title)
        boundaries_pace(FALSE, NULL);
}

const char *rewrite_get_pass_title(void)
{
    return pass_title;
}

/* Most events are sure to belong to the open step, and need no stack. */
static void add_event(EventKind kind, Entity *entity, MirBlock *block, gboolean is_sure)
{
    event_block = object_entity(object_new(block, OBJECT_BLOCK));
    if (!open_step.stack || !(is_sure || pass_title))
        boundaries_add_event(&(Event){kind, entity});
    open_step.events |= kind;
    open_step.function = machine_body_of_block(block)->function;
    entity->acted_in = open_step.serial;
    rewrite_get()->last_block = event_block;
}

static void note_erased_registers(MachineRewrite *rewrite, MirInstr *instr)
{
    gsize count = 0;

    memset(rewrite->erased, 0, sizeof rewrite->erased);
    for (guint i = 0; i < mir_instr_count_operands(instr); i++) {
        MirRegister reg = mir_instr_get_register(instr, i);
        if (mir_is_virtual(reg) && count < G_N_ELEMENTS(rewrite->erased))
            rewrite->erased[count++] = reg;
    }
}

void rewrite_add_instr_event(EventKind kind, MirInstr *instr, MirRegister reg)
{
    Entity *entity = object_entity(object_new(instr, OBJECT_INSTR));
    gboolean goes_through_uses =
        mir_is_virtual(reg) && reg == rewrite_get()->rewired && !is_pass("regallocfast");

    event_instr = instr;
    add_event(kind, entity, mir_instr_get_block(instr), took_part(entity) || goes_through_uses);

    MachineRewrite *rewrite = rewrite_get();
    rewrite->last_event = kind;
    rewrite->rewired = reg ?: rewrite->rewired;
    if (kind == EVENT_CREATE)
        rewrite->newest = instr;
    if (kind == EVENT_ERASE) {
        rewrite->newest = rewrite->newest == instr ? NULL : rewrite->newest;
        note_erased_registers(rewrite, instr);
    }
    if (!open_step.source_line) {
        SourceLine source = source_line_at(mir_instr_get_location(instr));
        open_step.source_file = source.file;
        open_step.source_line = source.line;
    }
}

void rewrite_add_block_event(EventKind kind, MirBlock *block)
{
    Entity *entity = object_entity(object_new(block, OBJECT_BLOCK));

    event_instr = NULL;
    add_event(kind, entity, block, took_part(entity));
}
