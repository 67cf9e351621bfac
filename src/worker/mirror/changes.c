#include "worker/mirror/changes.h"

#include "worker/mirror/mentions.h"
#include "worker/worker.h"

enum { MOST_REFS_IN_NARROW_ROW = 64 };

void (*changes_listener)(Entity *entity, PhistepAction action);

static Changes changes;
static GPtrArray *edited_functions;
static guint edited_serial = 1;

GPtrArray *changes_take_edited_functions(void)
{
    edited_serial++;
    return g_steal_pointer(&edited_functions);
}

gboolean changes_have_edited(const Entity *function)
{
    return function->tally->edited_in == edited_serial ||
           function->tally->debug_edited_in == edited_serial;
}

static void count_edit(Entity *entity, PhistepAction action)
{
    EditGroup *group = &changes.groups[action][entity->level];
    Entity *function = entity_function(entity);

    if (changes_listener && (!function || function->dialect == function_root.dialect))
        changes_listener(entity, action);
    group->count++;
    group->first = group->first ?: entity;
    group->last = entity;
    changes.n_edits++;
    if (entity->level == PHISTEP_LEVEL_INSTRUCTION)
        changes.block = entity->parent;
    if (!function)
        return;
    if (!changes.edits_body && (function != entity || !changes.function)) {
        changes.function = function;
        changes.edits_body = function != entity;
    }
    int growth = (action == PHISTEP_ACTION_INSERT) - (action == PHISTEP_ACTION_ERASE);
    function->size += growth;
    function_root.size += growth;
    if (function->tally->edited_in != edited_serial) {
        function->tally->edited_in = edited_serial;
        edited_functions = edited_functions ?: g_ptr_array_new();
        g_ptr_array_add(edited_functions, function);
    }
}

/* ---- Finding all that is affected ---- */

static void mark_recorded_children(Entity *parent)
{
    for (Entity *child = parent->first_child; child; child = child->next)
        entity_mark(child, STALE_PLACE);
}

static Entity *real_function(const Entity *entity)
{
    Entity *parent = entity_real_parent(entity);

    return parent->level == PHISTEP_LEVEL_FUNCTION ? parent : entity_real_parent(parent);
}

static void follow_dismantling(Entity *entity)
{
    gboolean is_dismantled = entity->dialect->is_dismantled(entity);

    if (is_dismantled != entity->is_dismantled)
        entity_mark(entity, STALE_PLACE);
    entity->is_dismantled = is_dismantled;
}

/* Returns whether it went to another function, which the trace tells as an erase and an insert. */
static gboolean spread_from(Entity *entity)
{
    if (entity->object) {
        follow_dismantling(entity);
        entity->dialect->spread_staleness(entity);
    }
    if (entity->level == LEVEL_ARGUMENT || !(entity->stale & STALE_PLACE))
        return FALSE;

    Entity *parent = entity_real_parent(entity);
    entity->is_leaving = entity->is_recorded && !parent;
    /* A function's first block turns it from a declaration into a definition, and its last back. */
    if (entity->level == PHISTEP_LEVEL_BLOCK && parent)
        entity_mark(parent, STALE_MAYBE);
    if (entity->level == PHISTEP_LEVEL_BLOCK && entity->parent)
        entity_mark(entity->parent, STALE_MAYBE);
    if (!parent) {
        mark_recorded_children(entity);
        return FALSE;
    }
    gboolean migrates = entity->is_recorded && entity->level < PHISTEP_LEVEL_FUNCTION &&
                        entity_function(entity) != real_function(entity);
    if (!parent->is_recorded)
        entity_mark(parent, STALE_PLACE);
    if (migrates || !entity->is_recorded) {
        mark_recorded_children(entity);
        for (Entity *child = entity_real_first_child(entity); child;
             child = entity_real_next(child))
            entity_mark(child, STALE_PLACE);
    }
    return migrates;
}

/* An entity can get staler after it was looked at, so go round until none does. */
static GPtrArray *spread_staleness(void)
{
    GPtrArray *migrants = NULL;

    for (gboolean again = TRUE; again;) {
        again = FALSE;
        for (guint i = 0; i < stale_entities->len; i++) {
            Entity *entity = stale_entities->pdata[i];
            if (entity->spread == entity->stale || entity->is_deferred)
                continue;
            if (spread_from(entity)) {
                migrants = migrants ?: g_ptr_array_new();
                g_ptr_array_add(migrants, entity);
            }
            entity->spread = entity->stale;
            again = TRUE;
        }
    }
    return migrants;
}

/* ---- Edits ---- */

static void update_debug_records(Entity *entity, guint64 hash)
{
    if (entity->level != PHISTEP_LEVEL_INSTRUCTION || hash == entity->records_hash)
        return;
    entity->records_hash = hash;
    entity_function(entity)->tally->debug_edited_in = edited_serial;
    changes.n_debug_edits++;
    encode_debug_edit(worker.out, entity_id(entity), entity_id(entity_function(entity)),
                      hash ? entity->dialect->render_debug_records(entity->object) : NULL);
}

static void erase(Entity *entity)
{
    if (!entity->is_recorded)
        return;
    while (entity->first_child)
        erase(entity->first_child);
    update_debug_records(entity, 0);
    changes.erases_terminator |= entity->is_terminator && !entity->parent->is_leaving;
    count_edit(entity, PHISTEP_ACTION_ERASE);
    encode_erase(worker.out, entity_id(entity));
    mentions_set(entity, NULL);
    entity_unlink(entity);
    entity->is_recorded = false;
}

static void insert(Entity *entity, Entity *parent, Entity *previous)
{
    const PhistepRow *row = entity->dialect->render_row(entity);
    gboolean is_instruction = entity->level == PHISTEP_LEVEL_INSTRUCTION;

    changes.role = is_instruction ? entity->dialect->role_of(entity->object) : PHISTEP_ROLE_NONE;
    encode_insert(worker.out, row, entity_id(parent), entity_id(previous), changes.role);
    if (entity->origin)
        encode_link(
            worker.out,
            &(PhistepLink){.kind = PHISTEP_LINK_COPIED, .value = row->id, .other = entity->origin});
    entity->origin = 0;
    entity_link(entity, parent, previous);
    entity->is_recorded = true;
    if (row->flags & PHISTEP_ROW_PHI)
        changes.new_phi = changes.new_phi ?: entity;
    entity->is_terminator = row->flags & PHISTEP_ROW_TERMINATOR;
    g_free(entity->text);
    entity->text = g_strdup(row->text);
    mentions_set(entity, row);
    entity->fingerprint = entity->dialect->fingerprint(entity->object);
    entity->stale &= ~STALE_TEXT;
    count_edit(entity, PHISTEP_ACTION_INSERT);
}

static void move(Entity *entity, Entity *parent, Entity *previous)
{
    Entity *above = entity->previous;

    while (above && above->is_leaving)
        above = above->previous;
    if (entity->parent == parent && (above == previous || parent == &global_root))
        return;
    changes.moves_between_parents |= entity->parent != parent;
    encode_move(worker.out, entity_id(entity), entity_id(parent), entity_id(previous));
    entity_unlink(entity);
    entity_link(entity, parent, previous);
    count_edit(entity, PHISTEP_ACTION_MOVE);
}

static gboolean awaits_place(const Entity *entity)
{
    return entity->stale & STALE_PLACE || !entity->is_recorded;
}

/* Each goes after its real neighbour, so a series of them is placed from the top. */
static void place(Entity *entity)
{
    Entity *parent = entity_real_parent(entity);

    if (!parent)
        return;
    if (awaits_place(parent))
        place(parent);

    Entity *next = entity;
    Entity *previous = NULL;
    while ((previous = entity_real_previous(next)) &&
           (awaits_place(previous) || previous->parent != parent))
        next = previous;
    for (;; previous = next, next = entity_real_next(next)) {
        entity_mark(next, STALE_MAYBE);
        next->stale &= ~STALE_PLACE;
        if (next->is_recorded)
            move(next, parent, previous);
        else
            insert(next, parent, previous);
        if (next == entity)
            return;
    }
}

static void update(Entity *entity)
{
    guint64 fingerprint = entity->dialect->fingerprint(entity->object);

    if (entity->level == PHISTEP_LEVEL_INSTRUCTION)
        update_debug_records(entity, entity->dialect->hash_debug_records(entity->object));
    if (fingerprint == entity->fingerprint && !(entity->stale & STALE_TEXT))
        return;
    entity->fingerprint = fingerprint;
    entity->parent->rows_fingerprint = 0;
    entity->stale = entity->spread = (entity->stale & ~STALE_TEXT) | STALE_MAYBE;

    const PhistepRow *row = entity->dialect->render_row(entity);
    if (mentions_are_same(entity, row) && g_str_equal(row->text, entity->text))
        return;
    g_array_append_val(changes.changed_rows, ((ChangedRow){entity, entity->text}));
    entity->text = g_strdup(row->text);
    mentions_set(entity, row);
    encode_change(worker.out, row);
    changes.n_wide_refs += row->n_refs > MOST_REFS_IN_NARROW_ROW ? row->n_refs : 0;
    count_edit(entity, PHISTEP_ACTION_CHANGE);
}

/* Numbers new values in the order that they are defined, before any is mentioned. */
static void label_new_entities(Entity *entity)
{
    if (entity->is_recorded || entity->label || !entity_real_parent(entity))
        return;
    entity->dialect->give_label(entity);
    for (Entity *child = entity_real_first_child(entity); child; child = entity_real_next(child))
        label_new_entities(child);
}

static void forget_last_changes(void)
{
    GArray *rows = changes.changed_rows ?: g_array_new(FALSE, FALSE, sizeof(ChangedRow));

    for (guint i = 0; i < rows->len; i++)
        g_free(g_array_index(rows, ChangedRow, i).old_text);
    changes = (Changes){.changed_rows = g_array_set_size(rows, 0)};
}

/* Sends all but the erasures. */
static void catch_up(void)
{
    g_autoptr(GPtrArray) migrants = spread_staleness();
    for (guint i = 0; migrants && i < migrants->len; i++)
        erase(migrants->pdata[i]);
    for (guint i = 0; i < stale_entities->len; i++)
        label_new_entities(stale_entities->pdata[i]);
    for (guint i = 0; i < stale_entities->len; i++) {
        Entity *entity = stale_entities->pdata[i];
        if (awaits_place(entity) && !entity->is_deferred)
            place(entity);
    }
    for (guint i = 0; i < stale_entities->len; i++) {
        Entity *entity = stale_entities->pdata[i];
        if (entity->is_recorded && !entity->is_leaving && !entity->is_deferred)
            update(entity);
    }
}

/* Returns whether it found any. */
static gboolean mark_users_of_leaving(void)
{
    gboolean has_marked = FALSE;
    guint n_stale = stale_entities->len;

    for (guint i = 0; i < n_stale; i++) {
        if (((Entity *)stale_entities->pdata[i])->is_leaving)
            mentions_set(stale_entities->pdata[i], NULL);
    }
    for (guint i = 0; i < n_stale; i++) {
        Entity *entity = stale_entities->pdata[i];
        has_marked |= entity->is_leaving && entity->is_recorded && mentions_mark_rows(entity);
    }
    return has_marked;
}

const Changes *changes_collect(void)
{
    forget_last_changes();
    catch_up();
    if (mark_users_of_leaving())
        catch_up();
    for (guint i = 0; i < stale_entities->len; i++) {
        if (((Entity *)stale_entities->pdata[i])->is_leaving)
            erase(stale_entities->pdata[i]);
    }
    if (changes_listener)
        changes_listener(NULL, 0);
    return &changes;
}
