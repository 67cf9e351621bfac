#include "trace/saved/packer.h"

#include "trace/decode/columns.h"
#include "trace/encoder.h"
#include "trace/saved/index.h"

#include <zstd.h>

enum {
    LEVEL = 7,
    LEAST_SIZE_FOR_COLUMNS = 4 * 1024,
    LARGEST_MERGED_SIZE = 512 * 1024,
};

struct Packer {
    Spool file;
    guint version;
    guint n_chunks;
    GString *merged; /* the records that are still to be stored */
    gsize n_stored;  /* the bytes of those before them, without the header */
    ZSTD_CCtx *compressor;
    Outline outline;
};

/* The records stay as they came, so the file has the version that they have. */
Packer *packer_new(guint version, PhistepTrace *skimmed)
{
    Packer *packer = g_new(Packer, 1);

    *packer =
        (Packer){.version = version, .merged = g_string_new(NULL), .compressor = ZSTD_createCCtx()};
    ZSTD_CCtx_setParameter(packer->compressor, ZSTD_c_compressionLevel, LEVEL);
    ZSTD_CCtx_setParameter(packer->compressor, ZSTD_c_checksumFlag, 1);
    outline_init(&packer->outline, skimmed);
    spool_init(&packer->file);
    spool_append(&packer->file, TRACE_MAGIC, TRACE_MAGIC_SIZE);
    spool_append(&packer->file, &(guint32){GUINT32_TO_LE(version)}, sizeof(guint32));
    return packer;
}

void packer_free(Packer *packer)
{
    spool_clear(&packer->file);
    g_string_free(packer->merged, TRUE);
    ZSTD_freeCCtx(packer->compressor);
    outline_clear(&packer->outline);
    g_free(packer);
}

static gboolean put_frame(Packer *packer, GString *out, const void *bytes, gsize size)
{
    gsize start = out->len;

    g_string_set_size(out, start + ZSTD_compressBound(size));

    gsize n_stored =
        ZSTD_compress2(packer->compressor, out->str + start, out->len - start, bytes, size);
    out->len = ZSTD_isError(n_stored) ? 0 : start + n_stored;
    return out->len > 0;
}

/* Leaves `out` empty if it fails. */
static gboolean put_columns(Packer *packer, GString *out, const guint8 *records, gsize size)
{
    GString *columns[N_COLUMNS];
    gsize total = 0;

    for (guint i = 0; i < N_COLUMNS; i++)
        columns[i] = g_string_new(NULL);

    gboolean ok = columns_split(records, size, columns);
    for (guint i = 0; i < N_COLUMNS; i++)
        total += columns[i]->len;
    ok &= total <= size;
    if (ok)
        g_string_append_c(out, TRACE_COLUMNS_MARK);
    for (guint i = 0; i < N_COLUMNS; i++) {
        ok = ok && put_frame(packer, out, columns[i]->str, columns[i]->len);
        g_string_free(columns[i], TRUE);
    }
    return ok;
}

/* Small chunks are compressed too, for the checksum. Equal sizes mean that a chunk is not. */
static void store_chunk(Packer *packer, const guint8 *records, gsize size)
{
    g_autoptr(GString) packed = g_string_new(NULL);
    gboolean suits_columns = packer->version >= 4 && size >= LEAST_SIZE_FOR_COLUMNS &&
                             records[0] != RECORD_HEADER && records[0] != RECORD_INDEX;
    gboolean is_packed = (suits_columns && put_columns(packer, packed, records, size)) ||
                         put_frame(packer, packed, records, size);
    gsize stored_size = is_packed ? packed->len : size;
    guint32 header[] = {GUINT32_TO_LE(stored_size), GUINT32_TO_LE(size)};

    spool_append(&packer->file, header, sizeof header);
    spool_append(&packer->file, stored_size == size ? (const char *)records : packed->str,
                 stored_size);
}

static void store_merged(Packer *packer)
{
    if (packer->merged->len > 0)
        store_chunk(packer, (const guint8 *)packer->merged->str, packer->merged->len);
    packer->n_stored += packer->merged->len;
    g_string_truncate(packer->merged, 0);
}

/* A worker's first chunks are small, and would compress badly. They are merged for as long as a cut
 * would lose at most a third. An annotation stays first in its chunk, or it might not be read. */
void packer_add_chunk(Packer *packer, const guint8 *records, gsize size)
{
    gsize room = MIN(LARGEST_MERGED_SIZE, packer->n_stored / 2);

    if (packer->merged->len + size > room || records[0] == RECORD_ANNOTATION)
        store_merged(packer);
    if (size > room) {
        store_chunk(packer, records, size);
        packer->n_stored += records[0] == RECORD_HEADER ? 0 : size;
    } else {
        g_string_append_len(packer->merged, (const char *)records, size);
    }
    if (packer->version >= 3)
        outline_add_chunk(&packer->outline, records, size);
}

void packer_catch_up(Packer *packer, PhistepTrace *trace)
{
    for (GOutputVector chunk; trace_get_chunk(trace, packer->n_chunks, &chunk); packer->n_chunks++)
        packer_add_chunk(packer, chunk.buffer, chunk.size);
}

const Skimmer *packer_get_skimmer(const Packer *packer)
{
    return &packer->outline.skimmer;
}

const Spool *packer_get_file(Packer *packer)
{
    store_merged(packer);
    return &packer->file;
}

static int add_to_checksum(const void *bytes, gsize size, gpointer sum)
{
    *(guint64 *)sum = index_checksum(*(guint64 *)sum, bytes, size);
    return 0;
}

const Spool *packer_finish(Packer *packer, PhistepTrace *trace)
{
    g_autoptr(GPtrArray) annotations = trace_list_later_annotations(trace);
    g_autoptr(GString) records = g_string_new(NULL);
    gboolean is_complete = phistep_trace_is_complete(trace); /* it may still be growing */

    packer_catch_up(packer, trace);
    for (guint i = 0; i < annotations->len; i++)
        put_annotation(records, annotations->pdata[i]);
    if (records->len > 0)
        packer_add_chunk(packer, (const guint8 *)records->str, records->len);

    /* Blaming a step for a fault takes the whole trace, so that one needs no index. */
    guint64 checksum = spool_get_size(packer_get_file(packer));
    g_autoptr(GString) index = is_complete && !spool_read(&packer->file, add_to_checksum, &checksum)
                                   ? index_write(trace, &packer->outline, checksum)
                                   : NULL;
    if (index)
        store_chunk(packer, (const guint8 *)index->str, index->len);
    return &packer->file;
}
