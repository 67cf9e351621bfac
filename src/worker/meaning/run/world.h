/* The inside of a World: the objects that exist before a run, and what is made up for them. */
#pragma once

#include "trace/arena.h"
#include "worker/meaning/run/run.h"

enum { FIRST_REGION = ANY_OBJECT + 1 };

typedef enum {
    CELL_TAINT = 0xf,
    CELL_POISON = 1 << 4,
    CELL_POISON_IS_CHOSEN = 1 << 5,
    CELL_KNOWN = 1 << 6, /* else it still has to be filled in */
    CELL_WRITTEN = 1 << 7,
} CellState;

/* In place of a cell's object, if it is part of an integer that does not fill its bytes. */
enum { PADDED = G_MAXINT32 };

/* A byte of memory. */
typedef struct {
    guint8 value;
    guint8 state;
    guint16 alias_tag; /* of the last access that had one */
    guint32 object;    /* of the pointer that it is part of */
} Cell;

/* A global, a function, a block, or a fresh object. Its id is FIRST_REGION plus its place. */
typedef struct {
    const Node *node; /* NULL if it is fresh */
    guint number;     /* among the fresh */
    guint64 base;
    guint64 size;
    guint64 origin;    /* the offset that its name stands for */
    bool is_exclusive; /* no other pointer to it is made up */
    bool is_private;   /* an allocator gave it, so the caller may never see it */
    Cell *made_up[2];  /* before and after an upset */
} Region;

/* Outside calls mostly return and leave memory be. In some worlds, one of them does not. */
typedef enum { UPSET_NONE, UPSET_OVERWRITES, UPSET_NEVER_RETURNS, UPSET_THROWS } UpsetKind;

/* A world's first run settles which call that is, so that it is the same one in the others. */
typedef struct {
    UpsetKind kind;
    guint64 n_events; /* up to and with the call; 0 while there is none */
    const char *callee;
    bool reaches_allocation; /* it also writes to the one that escaped last */
} Upset;

struct World {
    guint64 seed;
    guint64 random;
    bool starts_program;
    bool watches_local_variables;
    GArray *favourites;
    GPtrArray *regions;
    GHashTable *regions_by_node; /* to ids */
    GArray *fresh;               /* ids */
    guint64 next_address;
    GHashTable *results; /* of outside calls */
    GArray *readings;
    Upset upset;
    guint n_runs; /* of functions */
    GPtrArray *runs;
    Arena arena;
    gsize terms_mark;
};

/* Made-up memory that was read. */
typedef struct {
    guint32 region;
    guint64 offset;
    const Type *type;
    const Lane *value;
    bool is_overwritten;
} Reading;

static inline guint64 next_random(guint64 *state)
{
    guint64 bits = *state += G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);

    bits = (bits ^ bits >> 30) * G_GUINT64_CONSTANT(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * G_GUINT64_CONSTANT(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

Term random_term(guint64 *state, guint width);

/* NULL if the id is not a region's. */
Region *world_region(const World *world, guint32 id);

Lane world_address_of(World *world, const Node *node);
Lane world_fresh_pointer(World *world, const Type *type);
Lane *world_copy(World *world, const Lane *value, guint n_lanes);

/* Makes up a value the first time that it is given this key. */
const Lane *world_recall(World *world, guint64 key, const Type *type, const Promises *promises);

/* A scalar and its bytes. A cell that is known already is left alone if `only_unknown`. */
void cells_write(Cell *cells, const Lane *lane, guint state, bool only_unknown);
Lane cells_read(const Cell *cells, const Type *scalar);

/* The cells of a region at first or after an upset, of which those that a scalar at `offset` covers
 * are known. */
const Cell *world_read(World *world, guint32 id, bool is_overwritten, guint64 offset,
                       const Type *scalar);
