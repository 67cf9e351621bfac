#include "worker/mirror/scan.h"

#include "worker/worker.h"

enum {
    FIRST_BUDGET = 500000,
    MOST_SCANNED_IN_SMALL_INPUT = 200000,
    LARGEST_MODULE_WITH_ONE_BUDGET = 10000,
};

static Budget common_budget = {FIRST_BUDGET, MOST_SCANNED_IN_SMALL_INPUT};
static gsize input_size;
static gsize n_scanned;
static gsize n_accounted; /* of those */
static gsize n_differences;

Budget *scan_budget = &common_budget;

/* ---- The budget ---- */

void scan_budget_start(void)
{
    input_size = function_root.size;
}

gboolean scan_budget_is_divided(void)
{
    return input_size > LARGEST_MODULE_WITH_ONE_BUDGET;
}

void scan_budget_use(Entity *function)
{
    Tally *tally = function && scan_budget_is_divided() ? function->tally : NULL;

    scan_budget->while_fresh -= n_scanned - n_accounted;
    n_accounted = n_scanned;
    if (tally && !tally->has_budget) {
        gsize size = MIN(function->size, input_size);
        tally->budget = (Budget){FIRST_BUDGET * size / input_size,
                                 MOST_SCANNED_IN_SMALL_INPUT * size / input_size};
        tally->has_budget = true;
    }
    scan_budget = tally ? &tally->budget : &common_budget;
}

static gsize cost_of(const Entity *scope)
{
    /* What does not fit in the processor's caches takes several times as long. */
    return (gsize)scope->size * MIN(1 + scope->size / 4096, 8);
}

void scan_budget_earn(gsize n_instructions)
{
    scan_budget->scans += n_instructions;
}

gboolean scan_budget_covers(const Entity *scope)
{
    return cost_of(scope) <= scan_budget->scans;
}

gboolean scan_budget_spend(const Entity *scope)
{
    if (!scan_budget_covers(scope))
        return FALSE;
    scan_budget->scans -= cost_of(scope);
    return TRUE;
}

gboolean scan_budget_is_fresh(void)
{
    return (gssize)(n_scanned - n_accounted) <= scan_budget->while_fresh;
}

/* ---- Scanning ---- */

static void scan_entity(Entity *entity, gboolean thorough);

/* Walks both lists in step, so that a lookup is needed only where they differ. */
static void scan_children(Entity *parent, gboolean thorough)
{
    const Dialect *dialect = parent->dialect;
    PhistepLevel level = entity_child_level(parent);
    Entity *expected = parent->first_child;

    for (gpointer object = dialect->first_child(parent); object;
         object = dialect->next(object, level)) {
        for (; expected && expected->stale & STALE_PLACE; n_differences++)
            expected = expected->next;

        /* A scan is mostly waiting for memory. Operands lie just before their instruction. */
        if (expected && expected->next && expected->next->object) {
            __builtin_prefetch(expected->next->next);
            __builtin_prefetch(expected->next->object);
            __builtin_prefetch((const char *)expected->next->object - 64);
        }

        Entity *entity =
            expected && expected->object == object ? expected : dialect->entity_of(object);
        n_differences += entity != expected;
        if (entity == expected)
            expected = expected->next;
        else if (!entity->is_condemned && (level != PHISTEP_LEVEL_GLOBAL || !entity->is_recorded))
            entity_mark(entity, STALE_PLACE);
        if (entity->is_recorded)
            scan_entity(entity, thorough);
    }
    for (; expected; expected = expected->next, n_differences++) {
        if (level != PHISTEP_LEVEL_GLOBAL || !entity_real_parent(expected))
            entity_mark(expected, STALE_PLACE);
    }
}

/* Most blocks are as the last scan found them, which takes no look at their rows' entities. */
static void scan_rows(Entity *block)
{
    guint n_rows = 0;
    guint64 fingerprint = block->dialect->fingerprint_rows(block->object, &n_rows);
    gsize n_known = n_differences;

    if (fingerprint == block->rows_fingerprint) {
        n_scanned += n_rows;
        return;
    }
    scan_children(block, FALSE);
    block->rows_fingerprint = n_differences == n_known ? fingerprint : 0;
}

static void scan_entity(Entity *entity, gboolean thorough)
{
    if (entity->is_final)
        return;
    if (thorough)
        entity_mark(entity, STALE_TEXT);
    else if (!bridge_is_hooked) /* no hook tells of a new name */
        entity->dialect->spread_staleness(entity);
    if ((entity->level != PHISTEP_LEVEL_BLOCK || entity->dialect->renames_blocks_unseen) &&
        entity->fingerprint != entity->dialect->fingerprint(entity->object)) {
        entity_mark(entity, STALE_MAYBE);
        n_differences++;
    }
    if (entity->level == PHISTEP_LEVEL_BLOCK && entity->dialect->fingerprint_rows &&
        bridge_is_hooked && !thorough)
        scan_rows(entity);
    else if (entity->level == PHISTEP_LEVEL_BLOCK || entity->level == PHISTEP_LEVEL_FUNCTION)
        scan_children(entity, thorough);
    entity->is_unscanned = false;
    n_scanned++;
}

void scan_within(Entity *scope, gboolean thorough)
{
    if (scope == &function_root) {
        scan_children(&global_root, thorough);
        scan_children(&function_root, thorough);
        function_root.is_unscanned = false;
    } else if (scope == &global_root) {
        scan_children(&global_root, thorough);
    } else if (scope->object && scope->is_recorded) {
        scan_entity(scope, thorough);
    }
}

void scan_onwards(Entity *block, gsize n_instructions)
{
    for (gsize end = n_scanned + n_instructions; block && n_scanned < end; block = block->next) {
        if (!block->object || block->stale & STALE_PLACE)
            continue;
        for (Entity *row = block->first_child; row && n_scanned < end; row = row->next) {
            if (row->object)
                scan_entity(row, FALSE);
        }
    }
}
