#include "trace/arena.h"

#include <sys/mman.h>

enum {
    SMALLEST_BLOCK = 64 * 1024,
    LARGEST_BLOCK = 1024 * 1024,
    PAGE = 4096,
};

/* Faulting pages in one by one would be a third of the time that opening a large trace takes. */
gpointer allocate_in_advance(gsize size)
{
    char *block = g_malloc0(size);
    gsize unaligned = -GPOINTER_TO_SIZE(block) % PAGE;

    if (size > SMALLEST_BLOCK && size <= 64 * LARGEST_BLOCK)
        madvise(block + unaligned, size - unaligned, MADV_POPULATE_WRITE);
    return block;
}

gpointer arena_allocate(Arena *arena, gsize size)
{
    size = (size + 7) & ~(gsize)7;
    if (size >= arena->room) {
        arena->block_size = CLAMP(2 * arena->block_size, SMALLEST_BLOCK, LARGEST_BLOCK);
        if (size > arena->block_size / 4)
            return arena_adopt(arena, allocate_in_advance(size));
        arena->next = arena_adopt(arena, allocate_in_advance(arena->block_size));
        arena->room = arena->block_size;
    }
    arena->room -= size;
    arena->next += size;
    return arena->next - size;
}

gpointer arena_adopt(Arena *arena, gpointer block)
{
    arena->blocks = arena->blocks ?: g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(arena->blocks, block);
    return block;
}

void arena_clear(Arena *arena)
{
    g_clear_pointer(&arena->blocks, g_ptr_array_unref);
    *arena = (Arena){0};
}
