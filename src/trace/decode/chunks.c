#include "trace/decode/chunks.h"

#include "trace/arena.h"
#include "trace/format.h"

#include <zstd.h>

enum { BYTES_WORTH_A_THREAD = 512 * 1024 };

typedef struct {
    GArray *chunks;
    GAsyncQueue *unpacked;
    gint is_abandoned;
} Batch;

guint32 read_uint32(const guint8 *bytes)
{
    guint32 number = 0;

    memcpy(&number, bytes, sizeof number);
    return GUINT32_FROM_LE(number);
}

void chunk_unpack(Chunk *chunk)
{
    gboolean is_plain = chunk->stored_size == chunk->size;

    if (chunk->size > TRACE_MAX_CHUNK_SIZE ||
        (!is_plain && ZSTD_getFrameContentSize(chunk->stored, chunk->stored_size) != chunk->size))
        return;
    chunk->records = allocate_in_advance(chunk->size + 1);
    if (is_plain)
        memcpy(chunk->records, chunk->stored, chunk->size);
    else if (ZSTD_decompress(chunk->records, chunk->size, chunk->stored, chunk->stored_size) !=
             chunk->size)
        g_clear_pointer(&chunk->records, g_free);
}

static gpointer unpack_ahead(gpointer data)
{
    Batch *batch = data;

    for (guint i = 0; i < batch->chunks->len && !g_atomic_int_get(&batch->is_abandoned); i++) {
        chunk_unpack(&g_array_index(batch->chunks, Chunk, i));
        g_async_queue_push(batch->unpacked, batch);
    }
    return NULL;
}

static void clear_chunk(gpointer chunk)
{
    g_free(((Chunk *)chunk)->records);
}

GArray *chunks_list(const guint8 *bytes, gsize size, gsize *used)
{
    GArray *chunks = g_array_new(FALSE, FALSE, sizeof(Chunk));

    for (*used = 0; size - *used >= TRACE_CHUNK_HEADER_SIZE;) {
        const guint8 *header = bytes + *used;
        Chunk chunk = {header + TRACE_CHUNK_HEADER_SIZE, read_uint32(header),
                       read_uint32(header + 4)};
        if (size - *used - TRACE_CHUNK_HEADER_SIZE < chunk.stored_size)
            break;
        g_array_append_val(chunks, chunk);
        *used += TRACE_CHUNK_HEADER_SIZE + chunk.stored_size;
    }
    return chunks;
}

gsize chunks_unpack(const guint8 *bytes, gsize size, ChunkFunc func, gpointer data)
{
    gsize used = 0;
    g_autoptr(GArray) chunks = chunks_list(bytes, size, &used);
    gsize n_packed = 0;

    g_array_set_clear_func(chunks, clear_chunk);
    for (guint i = 0; i < chunks->len; i++) {
        const Chunk *chunk = &g_array_index(chunks, Chunk, i);
        n_packed += chunk->stored_size == chunk->size ? 0 : chunk->stored_size;
    }

    g_autoptr(GAsyncQueue) unpacked = g_async_queue_new();
    Batch batch = {chunks, unpacked};
    GThread *thread =
        n_packed >= BYTES_WORTH_A_THREAD ? g_thread_new("unpack", unpack_ahead, &batch) : NULL;
    for (guint i = 0; i < chunks->len; i++) {
        Chunk *chunk = &g_array_index(chunks, Chunk, i);
        if (thread)
            g_async_queue_pop(unpacked);
        else
            chunk_unpack(chunk);
        if (!func(g_steal_pointer(&chunk->records), chunk->size, data))
            break;
    }
    g_atomic_int_set(&batch.is_abandoned, TRUE);
    if (thread)
        g_thread_join(thread);
    return used;
}
