/* The memory of one run: objects with bounds and lifetimes, whose cells are filled in when they are
 * first read. It reports what is undefined to its machine. */
#pragma once

#include "worker/meaning/run/world.h"

enum { LOCAL_OBJECT = 1U << 31 }; /* in the id of one that the run allocated */

typedef enum { OBJECT_REGION, OBJECT_STACK, OBJECT_HEAP } ObjectKind;

typedef enum { ACCESS_NONE = 0, ACCESS_READ = 1 << 0, ACCESS_WRITE = 1 << 1 } Access;

typedef struct Object {
    guint32 id;
    ObjectKind kind;
    bool is_freed;
    bool is_asleep; /* outside its lifetime markers */
    bool is_zeroed;
    bool is_constant;
    Access forbidden;  /* by an attribute of an argument that points to it */
    bool is_exclusive; /* likewise, by noalias */
    guint64 base;
    guint64 size;
    guint64 born;   /* by the memory's clock */
    guint64 passed; /* when it last was an argument */
    guint64 first_written;
    guint64 end_written;
    const Node *initializer;
    Cell *cells;
    struct Object *former; /* as it was until an outside call overwrote it; else NULL */
} Object;

/* By the attributes of the calls in progress, older objects than this may not be accessed so. */
typedef struct {
    guint64 reading;
    guint64 writing;
    guint64 unless_passed;
} Fences;

typedef struct Memory {
    World *world;
    Machine *machine;
    GPtrArray *regions; /* the objects that the run has met, by the region's place */
    GPtrArray *locals;
    GPtrArray *spare;
    GPtrArray *stack;
    guint64 next_address[OBJECT_HEAP + 1];
    guint64 n_bytes;
    guint64 clock;
    guint64 work; /* in rows, for the caller to take */
    bool is_full;
    bool is_overwritten;
    Fences fences;
    guint16 alias_tag;         /* of the row at hand */
    guint16 alias_tag_of_call; /* of those in progress, which bears on all that they do */
    const char *doubt;
} Memory;

Memory *memory_new(World *world, Machine *machine);
void memory_free(Memory *memory);

/* Sets `is_full` instead if there is no room. */
Lane memory_allocate(Memory *memory, ObjectKind kind, const Type *pointer_type, guint64 size,
                     guint64 alignment);
void memory_release(Memory *memory, Object *object);
void memory_unwind_stack(Memory *memory, guint depth);
void memory_set_asleep(Object *object, bool is_asleep);

/* NULL if it has none. One that has long been freed has no bounds left. */
Object *memory_find(Memory *memory, const Lane *pointer);
Object *memory_region(Memory *memory, guint32 id);

/* Makes up anew all that any outside function can reach. Once in a run. */
void memory_overwrite_shared(Memory *memory);

/* The cells at a pointer, which for reading are filled in. NULL if that is undefined. */
Cell *memory_access(Memory *memory, const Lane *pointer, guint64 size, Access access);

/* Fills in the cells that a scalar covers. */
void memory_fill(Memory *memory, Object *object, guint64 offset, const Type *scalar);

void memory_load(Memory *memory, const Lane *pointer, const Type *type, Lane *result);
void memory_store(Memory *memory, const Lane *pointer, const Type *type, const Lane *value);
void memory_copy(Memory *memory, const Lane *to, const Lane *from, guint64 size, bool may_overlap);
void memory_set(Memory *memory, const Lane *to, const Lane *byte, guint64 size);

Term memory_is_in_bounds(Memory *memory, const Lane *pointer, Term address);
Term memory_is_dereferenceable(Memory *memory, const Lane *pointer, guint64 size);
guint memory_taint_of_comparison(Memory *memory, const Lane *a, const Lane *b, bool is_equality);

static inline Lane pointer_plus(Lane pointer, guint64 offset)
{
    pointer.bits.bits = (pointer.bits.bits + offset) & low_bits(pointer.bits.width);
    return pointer;
}
