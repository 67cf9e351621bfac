#include "trace/saved/packer.h"

#include "trace/encoder.h"
#include "trace/saved/index.h"

#include <zstd.h>

enum { COMPRESSION_LEVEL = 3 };

struct Packer {
    GByteArray *file;
    ZSTD_CCtx *compressor;
    GArray *chunks; /* of GOutputVector: the records that are in the file */
};

Packer *packer_new(void)
{
    Packer *packer = g_new(Packer, 1);

    *packer = (Packer){g_byte_array_new(), ZSTD_createCCtx(),
                       g_array_new(FALSE, FALSE, sizeof(GOutputVector))};
    ZSTD_CCtx_setParameter(packer->compressor, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
    ZSTD_CCtx_setParameter(packer->compressor, ZSTD_c_checksumFlag, 1);
    return packer;
}

void packer_free(Packer *packer)
{
    g_byte_array_unref(packer->file);
    ZSTD_freeCCtx(packer->compressor);
    g_array_unref(packer->chunks);
    g_free(packer);
}

static void add_chunk(Packer *packer, const void *records, gsize size)
{
    gsize start = packer->file->len;

    g_array_append_vals(packer->chunks, &(GOutputVector){records, size}, 1);
    g_byte_array_set_size(packer->file, start + TRACE_CHUNK_HEADER_SIZE + ZSTD_compressBound(size));

    /* Small chunks are compressed too, for the checksum. Equal sizes mean that a chunk is not. */
    guint8 *stored = packer->file->data + start + TRACE_CHUNK_HEADER_SIZE;
    gsize stored_size =
        ZSTD_compress2(packer->compressor, stored, ZSTD_compressBound(size), records, size);
    if (ZSTD_isError(stored_size) || stored_size == size)
        memcpy(stored, records, stored_size = size);

    guint32 header[] = {GUINT32_TO_LE(stored_size), GUINT32_TO_LE(size)};
    memcpy(packer->file->data + start, header, sizeof header);
    g_byte_array_set_size(packer->file, start + sizeof header + stored_size);
}

/* The records stay as they came, so the file has the version that they have. */
void packer_catch_up(Packer *packer, PhistepTrace *trace)
{
    guint32 version = GUINT32_TO_LE(trace->version);

    if (packer->file->len == 0) {
        g_byte_array_append(packer->file, (const guint8 *)TRACE_MAGIC, TRACE_MAGIC_SIZE);
        g_byte_array_append(packer->file, (const guint8 *)&version, sizeof version);
    }
    for (GOutputVector chunk; trace_get_chunk(trace, packer->chunks->len, &chunk);)
        add_chunk(packer, chunk.buffer, chunk.size);
}

const GByteArray *packer_finish(Packer *packer, PhistepTrace *trace)
{
    g_autoptr(GPtrArray) annotations = trace_list_later_annotations(trace);
    g_autoptr(GString) records = g_string_new(NULL);
    gboolean is_complete = phistep_trace_is_complete(trace); /* it may still be growing */

    packer_catch_up(packer, trace);
    for (guint i = 0; i < annotations->len; i++)
        put_annotation(records, annotations->pdata[i]);
    if (records->len > 0)
        add_chunk(packer, records->str, records->len);

    /* Blaming a step for a fault takes the whole trace, so that one needs no index. */
    g_autoptr(GString) index =
        is_complete ? index_write(trace, packer->chunks, packer->file) : NULL;
    if (index)
        add_chunk(packer, index->str, index->len);
    return packer->file;
}
