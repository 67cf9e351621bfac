#include "worker/mirror/changes.h"

#include "worker/mirror/labels.h"
#include "worker/mirror/rows.h"

enum { MOST_REFS_IN_NARROW_ROW = 64 };

static Changes *changes;
static RoleFinder role_of;
static GString *former_text;
static GPtrArray *edited_functions;
static guint edited_serial = 1;

GPtrArray *changes_take_edited_functions(void)
{
    edited_serial++;
    return g_steal_pointer(&edited_functions);
}

static void count_edit(Entity *entity, PhistepAction action)
{
    Tally *tally = &changes->tallies[action][entity->level];
    Entity *function = entity_function(entity);

    tally->count++;
    tally->first = tally->first ?: entity;
    tally->last = entity;
    changes->n_edits++;
    if (!function)
        return;
    if (!changes->edits_body && (function != entity || !changes->function)) {
        changes->function = function;
        changes->edits_body = function != entity;
    }
    int growth = (action == PHISTEP_ACTION_INSERT) - (action == PHISTEP_ACTION_ERASE);
    function->size += growth;
    function_root.size += growth;
    if (function->edited_in != edited_serial) {
        function->edited_in = edited_serial;
        edited_functions = edited_functions ?: g_ptr_array_new();
        g_ptr_array_add(edited_functions, function);
    }
}

/* ---- Finding all that is affected ---- */

static void mark_children(Entity *parent, gboolean recorded, gboolean real)
{
    for (Entity *child = recorded ? parent->first_child : NULL; child; child = child->next)
        entity_mark(child, STALE_PLACE);
    for (LLVMValueRef child = real ? value_first_child(parent) : NULL; child;
         child = value_next(child, entity_child_level(parent)))
        entity_mark(entity_get(child), STALE_PLACE);
}

static gboolean changed_function(Entity *entity)
{
    return entity->is_recorded && entity->level < PHISTEP_LEVEL_FUNCTION &&
           entity_function(entity)->value != value_function(entity->value);
}

/* CodeGenPrepare widens values in place, which shows in their users. */
static void follow_type(Entity *entity)
{
    if (entity->type && entity->type != LLVMTypeOf(entity->value))
        value_mark_users(entity->value, STALE_TEXT);
    entity->type = LLVMTypeOf(entity->value);
}

/* Returns whether it went to another function, which the trace tells as an erase and an insert. */
static gboolean spread_from(Entity *entity)
{
    if (entity->value)
        follow_type(entity);
    if (entity->value && entity->stale & (STALE_TEXT | STALE_PLACE))
        entity_follow_rename(entity);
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
        mark_children(entity, TRUE, FALSE);
        return FALSE;
    }
    gboolean migrates = changed_function(entity);
    if (!parent->is_recorded)
        entity_mark(parent, STALE_PLACE);
    if (migrates || !entity->is_recorded) {
        mark_children(entity, TRUE, TRUE);
        /* Passes attach what they make by setting operands, which no hook sees. */
        if (worker.is_recording)
            value_mark_users(entity->value, STALE_MAYBE);
    }
    if (entity->level == PHISTEP_LEVEL_INSTRUCTION && worker.is_recording) {
        terminator_mark_phis(entity->value, STALE_MAYBE);
        value_mark(LLVMGetNextInstruction(entity->value), STALE_MAYBE); /* its debug records */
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
            if (entity->spread == entity->stale)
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
    changes->n_debug_edits++;
    encode_debug_edit(worker.out, entity_id(entity), entity_id(entity_function(entity)),
                      hash ? render_debug_records(entity->value) : NULL);
}

static void erase(Entity *entity)
{
    if (!entity->is_recorded)
        return;
    while (entity->first_child)
        erase(entity->first_child);
    update_debug_records(entity, 0);
    count_edit(entity, PHISTEP_ACTION_ERASE);
    encode_erase(worker.out, entity_id(entity));
    entity_unlink(entity);
    entity->is_recorded = false;
}

static void announce_name(const Entity *entity)
{
    gsize length = 0;
    const char *name = LLVMGetValueName2(entity->value, &length);
    g_autofree char *demangled = length > 2 && name[0] == '_' ? bridge_demangle(name) : NULL;

    if (demangled)
        encode_demangled(worker.out, name, demangled);
}

static void insert(Entity *entity, Entity *parent, Entity *previous)
{
    const PhistepRow *row = render_row(entity);
    gboolean is_instruction = entity->level == PHISTEP_LEVEL_INSTRUCTION;

    changes->role = role_of && is_instruction ? role_of(entity->value) : PHISTEP_ROLE_NONE;
    encode_insert(worker.out, row, entity_id(parent), entity_id(previous), changes->role);
    if (entity->origin)
        encode_link(
            worker.out,
            &(PhistepLink){.kind = PHISTEP_LINK_COPIED, .value = row->id, .other = entity->origin});
    entity->origin = 0;
    entity_link(entity, parent, previous);
    entity->is_recorded = true;
    g_free(entity->text);
    entity->text = g_strdup(row->text);
    entity->refs_hash = hash_refs(row);
    entity->fingerprint = bridge_fingerprint(entity->value);
    entity->stale &= ~STALE_TEXT;
    count_edit(entity, PHISTEP_ACTION_INSERT);
    if (entity->level >= PHISTEP_LEVEL_FUNCTION)
        announce_name(entity);
}

static void move(Entity *entity, Entity *parent, Entity *previous)
{
    Entity *above = entity->previous;

    while (above && above->is_leaving)
        above = above->previous;
    if (entity->parent == parent && (above == previous || parent == &global_root))
        return;
    changes->moves_between_parents |= entity->parent != parent;
    encode_move(worker.out, entity_id(entity), entity_id(parent), entity_id(previous));
    entity_unlink(entity);
    entity_link(entity, parent, previous);
    count_edit(entity, PHISTEP_ACTION_MOVE);
}

static gboolean awaits_place(const Entity *entity)
{
    return entity->stale & STALE_PLACE || !entity->is_recorded;
}

/* Each goes after its real neighbour, so a run of them is placed from the top. */
static void place(Entity *entity)
{
    Entity *parent = entity->level == LEVEL_ARGUMENT ? NULL : entity_real_parent(entity);

    if (!parent)
        return;
    if (awaits_place(parent))
        place(parent);

    Entity *previous = NULL;
    LLVMValueRef first = entity->value;
    for (LLVMValueRef above = NULL; (above = value_previous(first, entity->level)); first = above) {
        if (!awaits_place(previous = entity_get(above)))
            break;
        previous = NULL;
    }
    for (LLVMValueRef value = first; previous != entity; value = value_next(value, entity->level)) {
        Entity *next = value == entity->value ? entity : entity_get(value);
        entity_mark(next, STALE_MAYBE);
        next->stale &= ~STALE_PLACE;
        if (next->is_recorded)
            move(next, parent, previous);
        else
            insert(next, parent, previous);
        previous = next;
    }
}

static void update(Entity *entity)
{
    guint64 fingerprint = bridge_fingerprint(entity->value);

    if (entity->level == PHISTEP_LEVEL_INSTRUCTION)
        update_debug_records(entity, bridge_hash_debug_records(entity->value));
    if (fingerprint == entity->fingerprint && !(entity->stale & STALE_TEXT))
        return;
    if (value_is_dismantled(entity->value)) {
        changes->n_dismantled++;
        return;
    }
    entity->fingerprint = fingerprint;

    const PhistepRow *row = render_row(entity);
    guint64 refs_hash = hash_refs(row);
    if (refs_hash == entity->refs_hash && g_str_equal(row->text, entity->text))
        return;
    if (entity->level == PHISTEP_LEVEL_INSTRUCTION &&
        changes->tallies[PHISTEP_ACTION_CHANGE][entity->level].count == 0)
        changes->former_text = g_string_assign(former_text, entity->text)->str;
    g_free(entity->text);
    entity->text = g_strdup(row->text);
    entity->refs_hash = refs_hash;
    encode_change(worker.out, row);
    changes->n_wide_refs += row->n_refs > MOST_REFS_IN_NARROW_ROW ? row->n_refs : 0;
    count_edit(entity, PHISTEP_ACTION_CHANGE);
}

/* Numbers new values in the order that they are defined, before any is mentioned. */
static void label_new_values(Entity *entity)
{
    if (entity->is_recorded || entity->label || !entity_real_parent(entity))
        return;
    entity_label(entity);
    if (entity->level == PHISTEP_LEVEL_FUNCTION && !LLVMIsDeclaration(entity->value)) {
        for (LLVMValueRef at = LLVMGetFirstParam(entity->value); at; at = LLVMGetNextParam(at))
            entity_label(entity_get(at));
    }
    for (LLVMValueRef child = value_first_child(entity); child;
         child = value_next(child, entity_child_level(entity)))
        label_new_values(entity_get(child));
}

void changes_collect(Changes *result, RoleFinder find_role)
{
    *result = (Changes){0};
    changes = result;
    role_of = find_role;
    former_text = former_text ?: g_string_new(NULL);

    g_autoptr(GPtrArray) migrants = spread_staleness();
    for (guint i = 0; migrants && i < migrants->len; i++)
        erase(migrants->pdata[i]);
    for (guint i = 0; i < stale_entities->len; i++)
        label_new_values(stale_entities->pdata[i]);
    for (guint i = 0; i < stale_entities->len; i++) {
        if (awaits_place(stale_entities->pdata[i]))
            place(stale_entities->pdata[i]);
    }
    for (guint i = 0; i < stale_entities->len; i++) {
        Entity *entity = stale_entities->pdata[i];
        if (entity->is_recorded && !entity->is_leaving)
            update(entity);
    }
    for (guint i = 0; i < stale_entities->len; i++) {
        if (((Entity *)stale_entities->pdata[i])->is_leaving)
            erase(stale_entities->pdata[i]);
    }
}
