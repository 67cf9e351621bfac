#include "trace/decode/chunks.h"

#include "trace/decode/columns.h"
#include "trace/format.h"

#include <zstd.h>

enum { BYTES_WORTH_A_THREAD = 64 * 1024 };

/* Two threads take the chunks in order, and the one that hands them on waits only when none is
 * left. */
typedef struct {
    GArray *chunks;
    gint n_taken;
    GAsyncQueue *unpacked; /* the Chunks that the other has done */
} Batch;

guint32 read_uint32(const guint8 *bytes)
{
    guint32 number = 0;

    memcpy(&number, bytes, sizeof number);
    return GUINT32_FROM_LE(number);
}

/* A frame for each column follows the mark. */
static guint8 *unpack_columns(const Chunk *chunk)
{
    const guint8 *frames = chunk->stored + 1;
    const guint8 *end = chunk->stored + chunk->stored_size;
    gsize ends[N_COLUMNS + 1] = {0};
    const guint8 *at = frames;

    for (guint i = 0; i < N_COLUMNS; i++) {
        gsize n_stored = ZSTD_findFrameCompressedSize(at, end - at);
        guint64 size = ZSTD_getFrameContentSize(at, end - at);
        if (ZSTD_isError(n_stored) || size > chunk->size - ends[i])
            return NULL;
        ends[i + 1] = ends[i] + size;
        at += n_stored;
    }

    g_autofree guint8 *all = g_malloc(ends[N_COLUMNS] + 1);
    Reader columns[N_COLUMNS];
    if (ZSTD_decompress(all, ends[N_COLUMNS], frames, end - frames) != ends[N_COLUMNS])
        return NULL;
    for (guint i = 0; i < N_COLUMNS; i++)
        columns[i] = (Reader){all + ends[i], all + ends[i + 1]};
    return columns_join(columns, chunk->size);
}

void chunk_unpack(Chunk *chunk)
{
    gboolean is_plain = chunk->stored_size == chunk->size;

    if (chunk->size > TRACE_MAX_CHUNK_SIZE)
        return;
    if (!is_plain && chunk->stored_size > 0 && chunk->stored[0] == TRACE_COLUMNS_MARK) {
        chunk->records = unpack_columns(chunk);
        return;
    }
    if (!is_plain && ZSTD_getFrameContentSize(chunk->stored, chunk->stored_size) != chunk->size)
        return;
    chunk->records = allocate_in_advance(chunk->size + 1);
    if (is_plain)
        memcpy(chunk->records, chunk->stored, chunk->size);
    else if (ZSTD_decompress(chunk->records, chunk->size, chunk->stored, chunk->stored_size) !=
             chunk->size)
        g_clear_pointer(&chunk->records, g_free);
}

/* NULL if none is left. */
static Chunk *unpack_next(Batch *batch)
{
    guint index = g_atomic_int_add(&batch->n_taken, 1);
    Chunk *chunk = index < batch->chunks->len ? &g_array_index(batch->chunks, Chunk, index) : NULL;

    if (chunk)
        chunk_unpack(chunk);
    return chunk;
}

static gpointer unpack_ahead(gpointer data)
{
    Batch *batch = data;

    for (Chunk *chunk = NULL; (chunk = unpack_next(batch));)
        g_async_queue_push(batch->unpacked, chunk);
    return NULL;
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

guint64 chunks_add_up(const guint8 *bytes, gsize size)
{
    g_autoptr(GArray) chunks = chunks_list(bytes, size, &(gsize){0});
    guint64 total = 0;

    for (guint i = 0; i < chunks->len; i++) {
        gsize own = g_array_index(chunks, Chunk, i).size;
        total += own > TRACE_MAX_CHUNK_SIZE ? 0 : own;
    }
    return total;
}

void chunks_unpack_each(GArray *chunks, ChunkFunc func, gpointer data)
{
    Chunk *first = (Chunk *)chunks->data;
    g_autofree gboolean *is_done = g_new0(gboolean, chunks->len + 1);
    gsize n_packed = 0;

    for (guint i = 0; i < chunks->len; i++)
        n_packed += first[i].stored_size == first[i].size ? 0 : first[i].stored_size;

    g_autoptr(GAsyncQueue) unpacked = g_async_queue_new();
    Batch batch = {chunks, 0, unpacked};
    GThread *thread = chunks->len > 1 && n_packed >= BYTES_WORTH_A_THREAD
                          ? g_thread_new("unpack", unpack_ahead, &batch)
                          : NULL;
    for (guint i = 0; i < chunks->len; i++) {
        while (!is_done[i]) {
            const Chunk *done =
                g_async_queue_try_pop(unpacked) ?: unpack_next(&batch) ?: g_async_queue_pop(unpacked);
            is_done[done - first] = TRUE;
        }
        if (!func(g_steal_pointer(&first[i].records), first[i].size, data))
            break;
    }
    g_atomic_int_set(&batch.n_taken, chunks->len);
    if (thread)
        g_thread_join(thread);
    for (guint i = 0; i < chunks->len; i++)
        g_free(first[i].records);
}

gsize chunks_unpack(const guint8 *bytes, gsize size, ChunkFunc func, gpointer data)
{
    gsize used = 0;
    g_autoptr(GArray) chunks = chunks_list(bytes, size, &used);

    chunks_unpack_each(chunks, func, data);
    return used;
}
