#include "trace/packer.h"

#include "trace/format.h"

#include <zstd.h>

enum { COMPRESSION_LEVEL = 3 };

struct Packer {
    GByteArray *file;
    ZSTD_CCtx *compressor;
};

Packer *packer_new(void)
{
    Packer *packer = g_new(Packer, 1);
    guint32 version = GUINT32_TO_LE(TRACE_VERSION);

    *packer = (Packer){g_byte_array_new(), ZSTD_createCCtx()};
    g_byte_array_append(packer->file, (const guint8 *)TRACE_MAGIC, TRACE_MAGIC_SIZE);
    g_byte_array_append(packer->file, (const guint8 *)&version, sizeof version);
    ZSTD_CCtx_setParameter(packer->compressor, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
    ZSTD_CCtx_setParameter(packer->compressor, ZSTD_c_checksumFlag, 1);
    return packer;
}

void packer_free(Packer *packer)
{
    g_byte_array_unref(packer->file);
    ZSTD_freeCCtx(packer->compressor);
    g_free(packer);
}

void packer_add_chunk(Packer *packer, const void *records, gsize size)
{
    gsize start = packer->file->len;

    if (size == 0)
        return;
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

const GByteArray *packer_get_file(const Packer *packer)
{
    return packer->file;
}
