#include "worker/llvm-ir/dialect.h"

#include "worker/facts/facts.h"
#include "worker/llvm-ir/coroutine-roles.h"
#include "worker/llvm-ir/text/labels.h"
#include "worker/llvm-ir/text/rows.h"
#include "worker/llvm-ir/text/titles.h"
#include "worker/llvm-ir/verify.h"
#include "worker/steps/open-step.h"
#include "worker/steps/running-pass.h"

/* ---- The tree ---- */

static gpointer find_parent(const Entity *entity)
{
    if (entity->level == PHISTEP_LEVEL_INSTRUCTION)
        return LLVMBasicBlockAsValue(LLVMGetInstructionParent(entity->object));
    if (entity->level == PHISTEP_LEVEL_BLOCK)
        return LLVMGetBasicBlockParent(LLVMValueAsBasicBlock(entity->object));
    return LLVMGetGlobalParent(entity->object);
}

static gpointer find_first_child(const Entity *parent)
{
    if (parent == &function_root)
        return LLVMGetFirstFunction(worker.module);
    if (parent == &global_root)
        return bridge_next_global(worker.module, NULL);
    if (parent->level == PHISTEP_LEVEL_FUNCTION)
        return LLVMBasicBlockAsValue(LLVMGetFirstBasicBlock(parent->object));
    if (parent->level == PHISTEP_LEVEL_BLOCK)
        return LLVMGetFirstInstruction(LLVMValueAsBasicBlock(parent->object));
    return NULL;
}

/* The trace keeps no order among globals. */
static gpointer find_previous(gpointer value, PhistepLevel level)
{
    if (level == PHISTEP_LEVEL_INSTRUCTION)
        return LLVMGetPreviousInstruction(value);
    if (level == PHISTEP_LEVEL_BLOCK)
        return LLVMBasicBlockAsValue(LLVMGetPreviousBasicBlock(LLVMValueAsBasicBlock(value)));
    return level == PHISTEP_LEVEL_FUNCTION ? LLVMGetPreviousFunction(value) : NULL;
}

static gpointer find_next(gpointer value, PhistepLevel level)
{
    if (level == PHISTEP_LEVEL_INSTRUCTION)
        return LLVMGetNextInstruction(value);
    if (level == PHISTEP_LEVEL_BLOCK)
        return LLVMBasicBlockAsValue(LLVMGetNextBasicBlock(LLVMValueAsBasicBlock(value)));
    if (level == PHISTEP_LEVEL_FUNCTION)
        return LLVMGetNextFunction(value);
    return bridge_next_global(worker.module, value);
}

static gboolean is_half_changed(const Entity *entity)
{
    LLVMValueRef value = entity->object;

    if (entity->level == PHISTEP_LEVEL_BLOCK)
        return !LLVMGetBasicBlockTerminator(LLVMValueAsBasicBlock(value));
    /* A compare is widened one operand at a time. */
    return LLVMIsACmpInst(value) && !bridge_has_null_operand(value) &&
           LLVMTypeOf(LLVMGetOperand(value, 0)) != LLVMTypeOf(LLVMGetOperand(value, 1));
}

/* ---- What has changed ---- */

static guint64 take_fingerprint(gpointer value)
{
    return bridge_fingerprint(value);
}

static guint64 fingerprint_rows(gpointer block, guint *n_rows)
{
    return bridge_fingerprint_rows(block, n_rows);
}

static guint64 hash_debug_records(gpointer instruction)
{
    return bridge_hash_debug_records(instruction);
}

static gboolean has_new_input(const Entity *phi)
{
    guint n_recorded = 0;

    for (const char *at = phi->text; (at = strstr(at, " ]")); at++)
        n_recorded++;
    return LLVMCountIncoming(phi->object) > n_recorded;
}

static gboolean was_given_poison(const Entity *instruction)
{
    LLVMValueRef value = instruction->object;

    if (instruction->got_poison || LLVMGetFirstUse(value) || LLVMIsATerminatorInst(value))
        return FALSE;
    if (!instruction->text) /* SLP marks its place with a load from poison */
        return LLVMIsALoadInst(value) && LLVMIsPoison(LLVMGetOperand(value, 0));
    for (int i = 0; i < LLVMGetNumOperands(value); i++) {
        if (LLVMIsPoison(LLVMGetOperand(value, i)))
            return !strstr(instruction->text, " poison") &&
                   !(LLVMIsAPHINode(value) && has_new_input(instruction));
    }
    return FALSE;
}

/* What a pass leaves so at its end is shown, since that is a fault. */
static gboolean is_dismantled(const Entity *entity)
{
    LLVMValueRef value = entity->object;

    if (!worker.is_recording || running_pass()->has_returned)
        return FALSE;
    if (entity->level == PHISTEP_LEVEL_GLOBAL)
        return LLVMIsAGlobalVariable(value) && LLVMIsDeclaration(value) &&
               LLVMGetLinkage(value) != LLVMExternalLinkage &&
               LLVMGetLinkage(value) != LLVMExternalWeakLinkage;
    return entity->level == PHISTEP_LEVEL_INSTRUCTION &&
           (bridge_has_null_operand(value) ||
            (running_pass()->traits & POISONS_DEAD_ROWS && was_given_poison(entity)));
}

static void follow_renames(Entity *entity)
{
    entity_follow_rename(entity);
    if (entity->level == PHISTEP_LEVEL_FUNCTION && !bridge_is_hooked) {
        for (LLVMValueRef at = LLVMGetFirstParam(entity->object); at; at = LLVMGetNextParam(at))
            entity_follow_rename(value_entity(at));
    }
}

static void spread_staleness(Entity *entity)
{
    LLVMValueRef value = entity->object;

    /* CodeGenPrepare widens values in place, which shows in their users. */
    if (entity->type && entity->type != LLVMTypeOf(value))
        value_mark_users(value, STALE_TEXT);
    entity->type = LLVMTypeOf(value);
    if (entity->stale & (STALE_TEXT | STALE_PLACE) || !bridge_is_hooked)
        follow_renames(entity);
    if (entity->is_terminator && entity->stale && entity->fingerprint != bridge_fingerprint(value))
        terminator_mark_phis(value, STALE_MAYBE);
    if (!(entity->stale & STALE_PLACE) || !worker.is_recording || !entity_real_parent(entity))
        return;

    /* Passes attach what they make by setting operands, which no hook sees. */
    if (!entity->is_recorded)
        value_mark_users(value, STALE_MAYBE);
    if (entity->level == PHISTEP_LEVEL_INSTRUCTION) {
        terminator_mark_phis(value, STALE_MAYBE);
        value_mark(LLVMGetNextInstruction(value), STALE_MAYBE); /* its debug records */
    }
}

/* ---- Text ---- */

static void give_label(Entity *entity)
{
    entity_label(entity);
    if (entity->level == PHISTEP_LEVEL_FUNCTION && !LLVMIsDeclaration(entity->object)) {
        for (LLVMValueRef at = LLVMGetFirstParam(entity->object); at; at = LLVMGetNextParam(at))
            entity_label(value_entity(at));
    }
}

static PhistepRole find_role(gpointer instruction)
{
    return open_step.stack && open_step.stack->traits & SPILLS ? coroutine_role(instruction)
                                                               : open_step.role;
}

const Dialect llvm_ir_dialect = {
    .entity_of = value_entity,
    .parent = find_parent,
    .first_child = find_first_child,
    .previous = find_previous,
    .next = find_next,
    .fingerprint = take_fingerprint,
    .fingerprint_rows = fingerprint_rows,
    .is_dismantled = is_dismantled,
    .is_half_changed = is_half_changed,
    .count_edges = terminator_count_edges,
    .spread_staleness = spread_staleness,
    .give_label = give_label,
    .render_row = render_row,
    .render_debug_records = render_debug_records,
    .hash_debug_records = hash_debug_records,
    .role_of = find_role,
    .title = title_step,
    .explain = facts_add_to_step,
    .verify = verify_after_pass,
};
