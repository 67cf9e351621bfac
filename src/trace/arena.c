#include "trace/arena.h"

enum { BLOCK_SIZE = 256 * 1024 };

gpointer arena_allocate(Arena *arena, gsize size)
{
    size = (size + 7) & ~(gsize)7;
    if (size > BLOCK_SIZE / 4)
        return arena_adopt(arena, g_malloc0(size));
    if (size >= arena->room) {
        arena->next = arena_adopt(arena, g_malloc0(BLOCK_SIZE));
        arena->room = BLOCK_SIZE;
    }
    arena->room -= size;
    arena->next += size;
    return arena->next - size;
}

gpointer arena_adopt(Arena *arena, gpointer block)
{
    arena->blocks = g_slist_prepend(arena->blocks, block);
    return block;
}

void arena_clear(Arena *arena)
{
    g_slist_free_full(arena->blocks, g_free);
    *arena = (Arena){0};
}
