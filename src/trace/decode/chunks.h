/* Cuts bytes into chunks and unpacks them. Many at once are unpacked ahead, on another thread. */
#pragma once

#include <glib.h>

typedef struct {
    const guint8 *stored;
    gsize stored_size;
    gsize size;
    guint8 *records;
} Chunk;

/* A Chunk for each whole one, still packed. `used` receives how many of the bytes they take. */
GArray *chunks_list(const guint8 *bytes, gsize size, gsize *used);

/* The size that the whole ones claim to have unpacked, without any that is too large to try. */
guint64 chunks_add_up(const guint8 *bytes, gsize size);

/* Sets `records`, for g_free(), unless the chunk is damaged. */
void chunk_unpack(Chunk *chunk);

/* `records` is from g_malloc() and the callee's to keep; it is NULL for a damaged chunk. Returns
 * whether to go on. */
typedef gboolean (*ChunkFunc)(guint8 *records, gsize size, gpointer data);

void chunks_unpack_each(GArray *chunks, ChunkFunc func, gpointer data);

/* Returns how many of the bytes were whole chunks. */
gsize chunks_unpack(const guint8 *bytes, gsize size, ChunkFunc func, gpointer data);

guint32 read_uint32(const guint8 *bytes);
