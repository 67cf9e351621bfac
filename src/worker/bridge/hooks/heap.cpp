/* A list of free blocks for each size. Large blocks are left to the C library. */
#include "worker/bridge/hooks/heap.h"

#include "worker/bridge/hooks.h"

#include <bits/functexcept.h>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <malloc.h>
#include <new>
#include <sys/mman.h>
#include <unistd.h>

bool bridge_keeps_recorder_aside;

#ifndef LEAVE_HEAP_TO_SANITIZER

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" void *__libc_calloc(size_t count, size_t size);
extern "C" void *__libc_memalign(size_t alignment, size_t size);
extern "C" void *__libc_realloc(void *block, size_t size);
extern "C" void __libc_free(void *block);
// NOLINTEND(bugprone-reserved-identifier)

namespace {

constexpr gsize GRAIN = 16;
constexpr gsize LARGEST_FINE = 512; /* above it, there are four sizes to each doubling */
constexpr gsize LARGEST_BLOCK = gsize(64) << 10;
constexpr gsize N_SIZES = 64;
constexpr gsize SPAN = gsize(16) << 10;    /* holds blocks of one size */
constexpr gsize STRIDE = gsize(512) << 10; /* by which the heap grows */
constexpr guint64 START = guint64(1) << 44;
constexpr guint64 CAPACITY = guint64(1) << 36;
constexpr gsize FREE_MARK = 0x6b1d5c3a97e4f208;

struct Block {
    Block *next;
    gsize mark;
};

struct Room {
    char *start;
    char *end;

    gsize size() const
    {
        return end - start;
    }

    char *take(gsize length)
    {
        return size() >= length ? (start += length) - length : nullptr;
    }
};

/* A plugin or the solver may start threads. They get no spans, which would be lost as they end. */
thread_local Block *free_blocks[2 * N_SIZES];
thread_local Room spans[2 * N_SIZES];

Room strides[2];
guint32 sizes[N_SIZES];
guint8 list_of_span[CAPACITY / SPAN];
guint64 n_mapped[2]; /* what is set aside has the upper half */

/* Rounds the size up. */
gsize choose_list(gsize &size)
{
    if (size <= LARGEST_FINE) {
        size = (size + !size + GRAIN - 1) & -GRAIN;
        return size / GRAIN;
    }
    guint shift = g_bit_storage(size - 1) - 3;
    gsize quarters = ((size - 1) >> shift) + 1;

    size = quarters << shift;
    return LARGEST_FINE / GRAIN + 4 * (shift - g_bit_storage(LARGEST_FINE / 8)) + quarters - 4;
}

bool grow(bool is_aside)
{
    static bool is_full;
    guint64 offset = n_mapped[is_aside];
    char *stride = reinterpret_cast<char *>(START + is_aside * CAPACITY / 2 + offset);

    is_full =
        is_full || offset >= CAPACITY / 2 ||
        mmap(stride, STRIDE, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE | MAP_POPULATE, -1, 0) != stride;
    if (is_full)
        return false;
    n_mapped[is_aside] += STRIDE;
    strides[is_aside] = {stride, stride + STRIDE};
    return true;
}

[[gnu::noinline]] void *allocate_in_new_span(gsize list, gsize size)
{
    static thread_local int is_first_thread = -1;
    bool is_aside = list >= N_SIZES;
    gsize length = size <= SPAN / 8 ? SPAN : (2 * size + SPAN - 1) & -SPAN;

    if (is_first_thread < 0)
        is_first_thread = gettid() == getpid();
    if (!is_first_thread || (strides[is_aside].size() < length && !grow(is_aside)))
        return __libc_memalign(GRAIN, size);

    char *span = strides[is_aside].take(length);
    for (gsize done = 0; done < length; done += SPAN)
        list_of_span[(guint64(span) - START + done) / SPAN] = list;
    sizes[list % N_SIZES] = size;
    spans[list] = {span + size, span + length};
    return span;
}

inline void *allocate(gsize size, bool is_aside)
{
    if (G_UNLIKELY(size > LARGEST_BLOCK))
        return __libc_memalign(GRAIN, size);

    gsize list = choose_list(size) + is_aside * N_SIZES;
    Block *block = free_blocks[list];
    if (!block)
        return spans[list].take(size) ?: allocate_in_new_span(list, size);
    free_blocks[list] = block->next;
    block->mark = 0;
    return block;
}

inline void *allocate_object(gsize size, gsize alignment)
{
    return alignment > GRAIN ? __libc_memalign(alignment, size)
                             : allocate(size, bridge_keeps_recorder_aside && !bridge_hooks_enabled);
}

inline void *insist(void *block)
{
    if (!block)
        std::__throw_bad_alloc();
    return block;
}

/* 0 for a block of the C library's. */
inline gsize list_of(const void *block)
{
    guint64 offset = guint64(block) - START;

    return offset < CAPACITY ? list_of_span[offset / SPAN] : 0;
}

/* A block in use can hold the mark too, copied from an unset variable. */
[[gnu::noinline]] void abort_if_free(const Block *block, gsize list)
{
    for (const Block *other = free_blocks[list]; other; other = other->next) {
        if (other == block) {
            fputs("double free of a block of memory\n", stderr);
            abort();
        }
    }
}

inline void release(void *pointer)
{
    gsize list = list_of(pointer);
    auto *block = static_cast<Block *>(pointer);

    if (!list)
        return __libc_free(pointer);
    if (G_UNLIKELY(block->mark == FREE_MARK))
        abort_if_free(block, list);
    *block = {free_blocks[list], FREE_MARK};
    free_blocks[list] = block;
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void *malloc(size_t size) noexcept
{
    return allocate(size, true);
}

void *calloc(size_t count, size_t size) noexcept
{
    if (count > LARGEST_BLOCK || size > LARGEST_BLOCK || count * size > LARGEST_BLOCK)
        return __libc_calloc(count, size);

    void *block = allocate(count * size, true);
    return block ? memset(block, 0, count * size) : nullptr;
}

void *realloc(void *block, size_t size) noexcept
{
    gsize room = sizes[list_of(block) % N_SIZES];

    if (!room)
        return block ? __libc_realloc(block, size) : allocate(size, true);
    if (size <= room && size >= room / 2)
        return block;

    void *moved = allocate(size, true);
    if (moved) {
        memcpy(moved, block, MIN(size, room));
        release(block);
    }
    return moved;
}

size_t malloc_usable_size(void *block) noexcept
{
    static auto *plain = reinterpret_cast<size_t (*)(void *)>(dlsym(RTLD_NEXT, __func__));

    return sizes[list_of(block) % N_SIZES] ?: plain(block);
}

void free(void *block) noexcept
{
    release(block);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

/* The C++ library's other forms call these. */

void *operator new(size_t size)
{
    return insist(allocate_object(size, GRAIN));
}

void *operator new(size_t size, std::align_val_t alignment)
{
    return insist(allocate_object(size, gsize(alignment)));
}

void *operator new(size_t size, std::align_val_t alignment, const std::nothrow_t &) noexcept
{
    return allocate_object(size, gsize(alignment));
}

void operator delete(void *block) noexcept
{
    release(block);
}

void operator delete(void *block, size_t) noexcept
{
    release(block);
}

void operator delete(void *block, std::align_val_t) noexcept
{
    release(block);
}

void operator delete(void *block, size_t, std::align_val_t) noexcept
{
    release(block);
}

#endif
