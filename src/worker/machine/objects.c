#include "worker/machine/objects.h"

#include "worker/llvm-ir/values.h"

static const Dialect *machine;
static GHashTable *entities; /* by object */
static GHashTable *bodies;   /* by MirFunction, and by the function's entity */
static MachineBody *newest;  /* or NULL; mostly the only one */

/* ---- Objects ---- */

/* An entity's memory is never given back, so one that is out of date here has another object. */
static Entity *look_up(gpointer object)
{
    static Entity *recent[4096];
    Entity **slot = &recent[GPOINTER_TO_SIZE(object) / 4 % G_N_ELEMENTS(recent)];

    if (*slot && (*slot)->object == object)
        return *slot;
    return *slot = g_hash_table_lookup(entities, object);
}

Entity *object_find_entity(gpointer address, ObjectKind kind)
{
    return entities && address ? look_up(object_new(address, kind)) : NULL;
}

Entity *object_entity(gpointer object)
{
    ObjectKind kind = object_get_kind(object);

    if (kind == OBJECT_FUNCTION)
        return value_entity(object);
    if (kind == OBJECT_NODE)
        return *(Entity **)object_get_address(object);

    Entity *entity = look_up(object);
    if (!entity) {
        entity = entity_new(machine, object,
                            kind == OBJECT_BLOCK ? PHISTEP_LEVEL_BLOCK : PHISTEP_LEVEL_INSTRUCTION);
        g_hash_table_insert(entities, object, entity);
    }
    return entity;
}

void object_mark(gpointer address, ObjectKind kind, Staleness staleness)
{
    Entity *entity = object_find_entity(address, kind);

    if (entity && entity->is_recorded)
        entity_mark(entity, staleness);
}

static void forget(Entity *entity)
{
    g_hash_table_remove(entities, entity->object);
    entity->object = NULL;
}

void object_hand_over(Entity *from, Entity *to)
{
    to->object = g_steal_pointer(&from->object);
    to->is_leaving = false;
    g_hash_table_insert(entities, to->object, to);
    entity_mark(to, STALE_TEXT);
}

void object_destroy(gpointer address, ObjectKind kind)
{
    Entity *entity = object_find_entity(address, kind);

    if (entity) {
        forget(entity);
        entity->is_deferred = false;
        entity_mark(entity, STALE_PLACE);
    }
}

/* ---- Bodies ---- */

static void hand_over_blocks(MachineBody *body)
{
    for (MirBlock *block = mir_function_first_block(body->code); block;
         block = mir_block_next(block)) {
        Entity *entity = value_find_recorded(mir_block_get_ir(block));
        if (!entity)
            continue;
        bridge_unwatch(entity->object);
        g_clear_pointer(&entity->label, g_free);
        entity->dialect = machine;
        entity->object = object_new(block, OBJECT_BLOCK);
        g_hash_table_insert(entities, entity->object, entity);
        entity_mark(entity, STALE_TEXT);
    }
}

MachineBody *machine_body_new(Entity *function, MirFunction *code, const Dialect *dialect)
{
    MachineBody *body = g_new0(MachineBody, 1);

    machine = function->dialect = dialect;
    entities = entities ?: g_hash_table_new(NULL, NULL);
    bodies = bodies ?: g_hash_table_new(NULL, NULL);
    *body = (MachineBody){function, code, g_ptr_array_new(), g_ptr_array_new(),
                          g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_hash_table_insert(bodies, code, body);
    g_hash_table_insert(bodies, function, body);
    hand_over_blocks(newest = body);
    entity_mark(function, STALE_TEXT);
    return body;
}

MachineBody *machine_body_find(MirFunction *code)
{
    if (newest && newest->code == code)
        return newest;
    return bodies ? g_hash_table_lookup(bodies, code) : NULL;
}

MachineBody *machine_body_of_function(const Entity *function)
{
    if (newest && newest->function == function)
        return newest;
    return bodies ? g_hash_table_lookup(bodies, function) : NULL;
}

MachineBody *machine_body_of_block(MirBlock *block)
{
    return block ? machine_body_find(mir_block_get_function(block)) : NULL;
}

guint machine_body_count(void)
{
    return bodies ? g_hash_table_size(bodies) / 2 : 0;
}

static void destroy_within(Entity *parent)
{
    for (Entity *child = parent->first_child; child; child = child->next) {
        destroy_within(child);
        object_destroy(object_get_address(child->object), object_get_kind(child->object));
    }
}

/* Rows that the trace never had, or no longer has, would be taken for whatever gets their address.
 */
static gboolean is_unrecorded(gpointer object, gpointer entity, gpointer unused)
{
    if (((Entity *)entity)->is_recorded)
        return FALSE;
    ((Entity *)entity)->object = NULL;
    return TRUE;
}

void machine_body_clear(MachineBody *body)
{
    destroy_within(body->function);
    g_hash_table_foreach_remove(entities, is_unrecorded, NULL);
    g_ptr_array_set_size(body->virtual_registers, 0);
}

/* An entity that is stale and has no object is freed once the mirror settles. */
static void release(gpointer entity, gpointer unused)
{
    if (entity)
        entity_mark(entity, STALE_MAYBE);
}

/* The trace keeps the rows, but nothing can change them any more. */
static void release_within(Entity *parent)
{
    for (Entity *child = g_steal_pointer(&parent->first_child); child; child = child->next) {
        release_within(child);
        forget(child);
        child->is_recorded = false;
        release(child, NULL);
    }
}

void machine_body_finish(MachineBody *body)
{
    release_within(body->function);
    g_ptr_array_foreach(body->virtual_registers, release, NULL);
    g_ptr_array_foreach(body->physical_registers, release, NULL);
    entities_settle();
    body->function->is_final = true;
    newest = NULL;
    g_hash_table_remove(bodies, body->code);
    g_hash_table_remove(bodies, body->function);
    if (machine_body_count() == 0)
        g_hash_table_foreach_remove(entities, is_unrecorded, NULL);
    g_ptr_array_unref(body->virtual_registers);
    g_ptr_array_unref(body->physical_registers);
    g_hash_table_unref(body->named);
    g_clear_pointer(&body->assembly, g_hash_table_unref);
    g_free(body);
}
