/* Memory that is freed all at once. */
#pragma once

#include <glib.h>

typedef struct {
    char *next;
    gsize room;
    gsize block_size;
    GPtrArray *blocks;
} Arena;

/* Zeroed, and aligned for pointers. */
gpointer arena_allocate(Arena *arena, gsize size);

/* Takes over memory from g_malloc(), and returns it. */
gpointer arena_adopt(Arena *arena, gpointer block);

void arena_clear(Arena *arena);

/* g_malloc0() for memory that is about to be filled. */
gpointer allocate_in_advance(gsize size);

#define arena_new(arena, type, count) ((type *)arena_allocate((arena), sizeof(type) * (count)))
