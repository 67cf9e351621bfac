/* Machine IR as entities of the mirror.
 *
 * A function keeps its entity, whose object stays the IR function. When instructions have been
 * selected the entity changes its dialect, and gets a MachineBody. */
#pragma once

#include "worker/machine/bridge/code.h"
#include "worker/mirror/entities.h"

/* The low bits of an entity's object. A block stands for its two lists as well. */
typedef enum {
    OBJECT_FUNCTION,
    OBJECT_BLOCK,
    OBJECT_SUCCESSORS,
    OBJECT_LIVE_INS,
    OBJECT_INSTR,
    OBJECT_NODE, /* of a SelectionDAG; see dag/graph.h */
    OBJECT_KIND_BITS = 7,
} ObjectKind;

static inline ObjectKind object_get_kind(gconstpointer object)
{
    return GPOINTER_TO_SIZE(object) & OBJECT_KIND_BITS;
}

static inline gpointer object_get_address(gpointer object)
{
    return (char *)object - object_get_kind(object);
}

/* NULL for NULL. */
static inline gpointer object_new(gpointer address, ObjectKind kind)
{
    return address ? (char *)address + kind : NULL;
}

typedef struct {
    Entity *function;
    MirFunction *code;
    GPtrArray *virtual_registers;  /* their entities, by number */
    GPtrArray *physical_registers; /* likewise, by the unit that they start with */
    GHashTable *named;             /* the entities of other registers and of stack slots */
    GHashTable *assembly;          /* once it is printed: the text of each MirInstr */
    guint64 verified_promises;
    bool is_unverified;
} MachineBody;

/* Turns the function into machine IR. A block that was made for one of the IR takes its entity. */
MachineBody *machine_body_new(Entity *function, MirFunction *code, const Dialect *dialect);

/* These are NULL unless the trace has the function as machine IR, and LLVM still has that. */
MachineBody *machine_body_find(MirFunction *code);
MachineBody *machine_body_of_function(const Entity *function);
MachineBody *machine_body_of_block(MirBlock *block);

guint machine_body_count(void);

/* LLVM is about to throw all of its blocks away, and start again. */
void machine_body_clear(MachineBody *body);

/* LLVM is about to free it. Its rows stay in the trace as they are. */
void machine_body_finish(MachineBody *body);

/* The first makes one if need be. The second takes an address that may be gone. */
Entity *object_entity(gpointer object);
Entity *object_find_entity(gpointer address, ObjectKind kind);

/* Passes over what the trace does not have. */
void object_mark(gpointer address, ObjectKind kind, Staleness staleness);

/* Gives the object to an entity whose own has been destroyed in the open step. */
void object_hand_over(Entity *from, Entity *to);

void object_destroy(gpointer address, ObjectKind kind);
