/* Cuts bytes into chunks and unpacks them. Many at once are unpacked ahead, on another thread. */
#pragma once

#include <glib.h>

/* `records` is from g_malloc() and the callee's to keep; it is NULL for a damaged chunk. Returns
 * whether to go on. */
typedef gboolean (*ChunkFunc)(guint8 *records, gsize size, gpointer data);

/* Returns how many of the bytes were whole chunks. */
gsize chunks_unpack(const guint8 *bytes, gsize size, ChunkFunc func, gpointer data);

guint32 read_uint32(const guint8 *bytes);
