/* The recorder's mirror of the module: an entity for each value, holding what the trace last said
 * of it. An entity that may be out of date is stale. */
#pragma once

#include "worker/worker.h"

enum { LEVEL_ARGUMENT = PHISTEP_LEVEL_GLOBAL + 1 };

typedef enum {
    STALE_MAYBE = 1 << 0, /* compare its fingerprint */
    STALE_TEXT = 1 << 1,  /* print it again, whatever the fingerprint says */
    STALE_PLACE = 1 << 2, /* it was inserted, moved or removed */
} Staleness;

typedef struct Entity Entity;
struct Entity {
    LLVMValueRef value; /* NULL once it is deleted */
    guint64 fingerprint;
    Entity *parent; /* where the trace has it */
    Entity *previous;
    Entity *next;
    Entity *first_child;
    guint8 level;
    guint8 stale;
    guint8 spread;    /* the staleness that has been passed on to its neighbours */
    bool is_recorded; /* it exists in the trace's present state */
    bool is_leaving;  /* the step being collected erases it */
    PhistepId id;     /* use entity_id() */
    LLVMTypeRef type; /* as last seen; NULL before that */
    char *text;
    guint64 refs_hash; /* two values can have one name, one after the other */
    guint64 records_hash;
    char *label;           /* see labels.h */
    PhistepId numbered_in; /* the function whose numbering gave the label; else 0 */
    guint acted_in;        /* the latest step that created, replaced, moved or changed it */
    guint freed_in;        /* the latest step that erased a user of it */
    guint hole;            /* scratch for templates.c */
    PhistepId origin;      /* what it is a copy of, until the trace has been told */

    /* For a function. */
    guint next_number;
    guint size;
    guint largest_size;
    guint n_runs;     /* of passes on it */
    guint edited_in;  /* the latest pass run that edited it */
    guint reached_in; /* the latest stage of the pipeline that ran on it */
    bool has_unseen;  /* since its last scan, it may have changed without a hook firing */
};

/* The parents of all functions and of all globals. */
extern Entity function_root;
extern Entity global_root;

/* In the order that they became stale. */
extern GPtrArray *stale_entities;

void entities_init(void);

/* Whether the value is of a kind that has an entity: not a constant, metadata or assembly. */
gboolean value_has_identity(LLVMValueRef value);

Entity *entity_find(LLVMValueRef value);
Entity *entity_get(LLVMValueRef value);
PhistepId entity_id(Entity *entity);

/* The function in which the trace has it; itself for a function; NULL for a global. */
Entity *entity_function(Entity *entity);

/* Where the value really is. The parent of a function or global is a root. NULL while detached. */
Entity *entity_real_parent(const Entity *entity);
LLVMValueRef value_previous(LLVMValueRef value, PhistepLevel level);
LLVMValueRef value_next(LLVMValueRef value, PhistepLevel level);
LLVMValueRef value_first_child(const Entity *parent);
PhistepLevel entity_child_level(const Entity *parent);

/* The function that really holds the local, or is the value; NULL if it is not in the module. */
LLVMValueRef value_function(LLVMValueRef value);

/* LLVM clears the operands of what it is about to delete. */
gboolean value_is_dismantled(LLVMValueRef value);

void entity_link(Entity *entity, Entity *parent, Entity *previous);
void entity_unlink(Entity *entity);

/* Gives each of two entities the other's value. */
void entity_swap_values(Entity *first, Entity *second);

void entity_mark(Entity *entity, Staleness staleness);

/* These pass over what the trace does not have. */
void value_mark(LLVMValueRef value, Staleness staleness);
void value_mark_users(LLVMValueRef value, Staleness staleness);
void value_mark_debug_users(LLVMValueRef value);
void block_mark_phis(LLVMValueRef block, Staleness staleness);
void terminator_mark_phis(LLVMValueRef instruction, Staleness staleness);

/* Empties the stale list, and frees the entities of deleted values. */
void entities_settle(void);
