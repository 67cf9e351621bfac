#include "worker/mirror/scan.h"

#include "worker/mirror/labels.h"

static gsize n_scanned;

static void scan_entity(Entity *entity, gboolean thorough);

/* Walks both lists in step, so that a lookup is needed only where they differ. */
static void scan_children(Entity *parent, gboolean thorough)
{
    PhistepLevel level = entity_child_level(parent);
    Entity *expected = parent->first_child;

    for (LLVMValueRef value = value_first_child(parent); value; value = value_next(value, level)) {
        while (expected && expected->stale & STALE_PLACE)
            expected = expected->next;

        /* A scan is mostly waiting for memory. Operands lie just before their instruction. */
        if (expected && expected->next && expected->next->value) {
            __builtin_prefetch(expected->next->next);
            __builtin_prefetch(expected->next->value);
            __builtin_prefetch((const char *)expected->next->value - 64);
        }

        Entity *entity = expected && expected->value == value ? expected : entity_get(value);
        if (entity == expected)
            expected = expected->next;
        else if (level != PHISTEP_LEVEL_GLOBAL || !entity->is_recorded)
            entity_mark(entity, STALE_PLACE);
        if (entity->is_recorded)
            scan_entity(entity, thorough);
    }
    for (; expected; expected = expected->next) {
        if (level != PHISTEP_LEVEL_GLOBAL || !entity_real_parent(expected))
            entity_mark(expected, STALE_PLACE);
    }
}

static void scan_names(Entity *entity)
{
    entity_follow_rename(entity);
    if (entity->level == PHISTEP_LEVEL_FUNCTION) {
        for (LLVMValueRef at = LLVMGetFirstParam(entity->value); at; at = LLVMGetNextParam(at))
            entity_follow_rename(entity_get(at));
    }
}

static void scan_entity(Entity *entity, gboolean thorough)
{
    if (!bridge_is_hooked)
        scan_names(entity);
    if (thorough)
        entity_mark(entity, STALE_TEXT);
    else if (entity->level != PHISTEP_LEVEL_BLOCK &&
             entity->fingerprint != bridge_fingerprint(entity->value))
        entity_mark(entity, STALE_MAYBE);
    if (entity->level == PHISTEP_LEVEL_BLOCK || entity->level == PHISTEP_LEVEL_FUNCTION)
        scan_children(entity, thorough);
    if (entity->level == PHISTEP_LEVEL_FUNCTION) {
        entity->has_unseen = false;
        n_scanned += entity->size;
    }
}

gsize scan_count_instructions(void)
{
    return n_scanned;
}

void scan_within(Entity *scope, gboolean thorough)
{
    if (scope == &function_root)
        scan_module(thorough);
    else if (scope->value && scope->is_recorded)
        scan_entity(scope, thorough);
}

void scan_module(gboolean thorough)
{
    scan_children(&global_root, thorough);
    scan_children(&function_root, thorough);
    function_root.has_unseen = false;
}

guint64 scan_digest_real(LLVMValueRef function)
{
    guint64 digest = bridge_fingerprint(function);

    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block)) {
        digest = hash_mix(digest, (guint64)block);
        for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at))
            digest = hash_mix(digest, bridge_fingerprint(at) + (guint64)at);
    }
    return digest;
}

guint64 scan_digest_recorded(const Entity *function)
{
    guint64 digest = function->fingerprint;

    for (const Entity *block = function->first_child; block; block = block->next) {
        digest = hash_mix(digest, (guint64)block->value);
        for (const Entity *at = block->first_child; at; at = at->next)
            digest = hash_mix(digest, at->fingerprint + (guint64)at->value);
    }
    return digest;
}
