#include "worker/mirror/entities.h"

#include "trace/arena.h"

Entity function_root;
Entity global_root;
GPtrArray *stale_entities;

static PhistepId last_id;

/* Kept out of LLVM's heap, so that both they and the IR lie close together. */
static Arena pool;
static Entity *spare_entities;

void entities_init(const Dialect *dialect, gpointer module)
{
    function_root = global_root = (Entity){module, .is_recorded = true, .dialect = dialect};
    stale_entities = g_ptr_array_new();
}

Entity *entity_new(const Dialect *dialect, gpointer object, guint level)
{
    Entity *entity = spare_entities ?: arena_new(&pool, Entity, 1);

    spare_entities = entity->next;
    *entity = (Entity){object, .level = level, .dialect = dialect};
    if (level == PHISTEP_LEVEL_FUNCTION)
        entity->tally = arena_new(&pool, Tally, 1);
    return entity;
}

static gboolean is_root(const Entity *entity)
{
    return entity == &function_root || entity == &global_root;
}

PhistepId entity_id(Entity *entity)
{
    if (!entity || is_root(entity))
        return 0;
    if (!entity->id)
        entity->id = ++last_id;
    return entity->id;
}

Entity *entity_function(Entity *entity)
{
    while (entity && entity->level < PHISTEP_LEVEL_FUNCTION)
        entity = entity->parent;
    return entity && entity->level == PHISTEP_LEVEL_FUNCTION ? entity : NULL;
}

PhistepLevel entity_child_level(const Entity *parent)
{
    if (is_root(parent))
        return parent == &function_root ? PHISTEP_LEVEL_FUNCTION : PHISTEP_LEVEL_GLOBAL;
    return parent->level - 1;
}

/* ---- The real module ---- */

Entity *entity_real_parent(const Entity *entity)
{
    if (!entity->object || entity_is_hidden(entity) || entity->level == LEVEL_ARGUMENT)
        return NULL;

    gpointer object = entity->dialect->parent(entity);
    if (entity->level >= PHISTEP_LEVEL_FUNCTION) {
        Entity *root = entity->level == PHISTEP_LEVEL_FUNCTION ? &function_root : &global_root;
        return object == root->object ? root : NULL;
    }
    if (!object)
        return NULL;

    Entity *parent = entity->parent && entity->parent->object == object
                         ? entity->parent
                         : entity->dialect->entity_of(object);
    /* A function that has gone on to another dialect leaves its blocks behind. */
    if (entity->level == PHISTEP_LEVEL_BLOCK && parent->dialect != entity->dialect)
        return NULL;
    return entity_real_parent(parent) ? parent : NULL;
}

static Entity *find_shown(const Dialect *dialect, gpointer object, PhistepLevel level,
                          gpointer (*advance)(gpointer, PhistepLevel))
{
    for (; object; object = advance(object, level)) {
        Entity *entity = dialect->entity_of(object);
        if (!entity_is_hidden(entity))
            return entity;
    }
    return NULL;
}

Entity *entity_real_previous(const Entity *entity)
{
    const Dialect *dialect = entity->dialect;

    return find_shown(dialect, dialect->previous(entity->object, entity->level), entity->level,
                      dialect->previous);
}

Entity *entity_real_next(const Entity *entity)
{
    const Dialect *dialect = entity->dialect;

    return find_shown(dialect, dialect->next(entity->object, entity->level), entity->level,
                      dialect->next);
}

Entity *entity_real_first_child(const Entity *parent)
{
    const Dialect *dialect = parent->dialect;

    return find_shown(dialect, dialect->first_child(parent), entity_child_level(parent),
                      dialect->next);
}

/* ---- The mirror ---- */

void entity_link(Entity *entity, Entity *parent, Entity *previous)
{
    Entity **link = previous ? &previous->next : &parent->first_child;

    parent->rows_fingerprint = 0;
    entity->parent = parent;
    entity->previous = previous;
    entity->next = *link;
    *link = entity;
    if (entity->next)
        entity->next->previous = entity;
}

void entity_unlink(Entity *entity)
{
    entity->parent->rows_fingerprint = 0;
    *(entity->previous ? &entity->previous->next : &entity->parent->first_child) = entity->next;
    if (entity->next)
        entity->next->previous = entity->previous;
    entity->parent = entity->previous = entity->next = NULL;
}

void entity_mark(Entity *entity, Staleness staleness)
{
    if (entity->is_final)
        return;
    if (!entity->stale)
        g_ptr_array_add(stale_entities, entity);
    entity->stale |= staleness;
}

void entity_condemn(Entity *entity)
{
    entity->is_condemned = true;
    entity_mark(entity, STALE_PLACE);
}

void entities_pardon(void)
{
    const Dialect *dialect = function_root.dialect;

    for (gpointer function = dialect->first_child(&function_root); function;
         function = dialect->next(function, PHISTEP_LEVEL_FUNCTION))
        dialect->entity_of(function)->is_condemned = false;
}

void entities_settle(void)
{
    guint n_deferred = 0;

    for (guint i = 0; i < stale_entities->len; i++) {
        Entity *entity = stale_entities->pdata[i];
        entity->spread = 0;
        entity->is_leaving = false;
        if (entity->is_deferred) {
            stale_entities->pdata[n_deferred++] = entity;
            continue;
        }
        entity->stale = 0;
        /* Functions stay: the passes that are running refer to them. */
        if (!entity->object && entity->level != PHISTEP_LEVEL_FUNCTION) {
            g_free(entity->label);
            g_free(entity->text);
            g_free(entity->mentions);
            entity->next = spare_entities;
            spare_entities = entity;
        }
    }
    g_ptr_array_set_size(stale_entities, (int)n_deferred);
}
