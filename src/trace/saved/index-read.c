/* Reads one function of a file in two rounds: all that is not a step, which gives the names, and
 * then the spans of steps that the function needs. */
#include "trace/decode/chunks.h"
#include "trace/decode/reader.h"
#include "trace/saved/index.h"

/* Of the file. It bounds what a wrong id can allocate. */
enum { MOST_IDS_IN_A_BYTE = 64 };

typedef struct {
    Chunk *chunk;
    guint offset;
    guint size;
    guint first_step;
    guint n_steps;
    guint n_passes;    /* before it */
    guint first_owner; /* in `owners` */
    guint n_owners;
} Span;

typedef struct {
    Decoder *decoder;
    PhistepTrace *trace;
    Excerpt excerpt;
    GArray *chunks;
    GArray *spans;
    GArray *owners;
    GPtrArray *needed; /* Spans */
    guint n_read;
    GCancellable *cancellable;
} Index;

static const guint8 *get_records(Index *index, Chunk *chunk)
{
    if (!chunk->records) {
        chunk_unpack(chunk);
        arena_adopt(&index->trace->arena, chunk->records);
    }
    return chunk->records;
}

static gboolean read_index_record(Index *index, Reader *reader, guint64 checksum)
{
    gboolean is_index = read_number(reader) == RECORD_INDEX;
    Reader fields = read_fields(reader);
    gsize size = 0;
    const char *saved = read_bytes(&fields, &size);

    if (!is_index || size != sizeof checksum || memcmp(saved, &checksum, size) != 0)
        return FALSE;
    for (guint count = read_count(&fields); count > 0; count--) {
        PhistepId id = read_at_most(&fields, index->excerpt.highest_id);
        gboolean is_defined = read_at_most(&fields, TRUE);
        const char *const *names = read_strings(&fields, &index->trace->arena);
        if (!reader_require(&fields, id && names[0]))
            break;
        decoder_declare_function(index->decoder, id, names, is_defined);
    }
    return !fields.damaged;
}

/* `records` are read in place of the span's own, unless they are NULL. */
static gboolean read_span(Index *index, const Span *span, const guint8 *records, gsize size)
{
    if (!records && !get_records(index, span->chunk))
        return FALSE;
    return decoder_read_span(index->decoder, records ?: span->chunk->records + span->offset,
                             records ? size : span->size, span->first_step, span->n_steps,
                             span->n_passes);
}

/* `stand_in` gets the records to read in its place, or NULL. */
static gboolean read_span_record(Index *index, Reader fields, Span *span, const guint8 **stand_in,
                                 gsize *size)
{
    span->size = read_at_most(&fields, G_MAXUINT);
    span->n_steps = read_at_most(&fields, MIN(span->size, G_MAXINT - span->first_step));
    span->n_owners = read_count(&fields);
    for (guint i = 0; i < span->n_owners; i++)
        g_array_append_vals(index->owners, &(guint64){read_number(&fields)}, 1);
    *stand_in = fields.at < fields.end ? (const guint8 *)read_bytes(&fields, size) : NULL;
    return !fields.damaged;
}

/* The outline must account for every byte of the chunks before `end`. */
static gboolean read_outline(Index *index, Reader *reader, const Chunk *end)
{
    Span span = {(Chunk *)index->chunks->data};

    while (reader->at < reader->end) {
        const guint8 *records = reader->at;
        gboolean is_copy = read_number(reader) != RECORD_SPAN;
        Reader fields = read_fields(reader);
        gsize size = span.size = reader->at - records;

        span.n_passes = index->trace->passes->len;
        span.first_owner = index->owners->len;
        if (reader->damaged ||
            (!is_copy && !read_span_record(index, fields, &span, &records, &size)) ||
            span.chunk == end || span.size > span.chunk->size - span.offset)
            return FALSE;
        if (span.n_steps > 0 || span.n_owners > 0)
            g_array_append_val(index->spans, span);
        else if (!read_span(index, &span, records, size))
            return FALSE;
        span = (Span){span.chunk, span.offset + span.size, 0, span.first_step + span.n_steps};
        if (span.offset == span.chunk->size) {
            span.chunk++;
            span.offset = 0;
        }
    }
    return span.chunk == end && phistep_trace_is_complete(index->trace);
}

static guint64 owner_of(const Index *index, const Span *span, guint i)
{
    return g_array_index(index->owners, guint64, span->first_owner + i);
}

static gboolean has_owner(const Index *index, const Span *span, PhistepId id)
{
    for (guint i = 0; i < span->n_owners; i++) {
        if (owner_of(index, span, i) / 2 == id)
            return TRUE;
    }
    return FALSE;
}

static gboolean is_needed(const Index *index, const Span *span)
{
    for (guint i = 0; i < span->n_owners; i++) {
        if (excerpt_follows(&index->excerpt, owner_of(index, span, i) / 2, span->first_step))
            return TRUE;
    }
    return span->first_step == 0 && span->n_steps > 0;
}

/* Of a chunk, only the spans are kept. */
static gboolean read_needed_spans(guint8 *records, gsize size, gpointer data)
{
    G_GNUC_UNUSED g_autofree guint8 *owned = records;
    Index *index = data;
    const Span *const *needed = (const Span *const *)index->needed->pdata;
    const Chunk *chunk = needed[index->n_read]->chunk;

    for (; index->n_read < index->needed->len && needed[index->n_read]->chunk == chunk;
         index->n_read++) {
        const Span *span = needed[index->n_read];
        if (!records || !read_span(index, span,
                                   memcpy(arena_allocate(&index->trace->arena, span->size),
                                          records + span->offset, span->size),
                                   span->size))
            return FALSE;
    }
    return !g_cancellable_is_cancelled(index->cancellable);
}

static gboolean read_spans(Index *index)
{
    g_autoptr(GPtrArray) needed = index->needed = g_ptr_array_new();
    g_autoptr(GArray) chunks = g_array_new(FALSE, FALSE, sizeof(Chunk));
    const Chunk *last = NULL;

    for (guint i = 0; i < index->spans->len; i++) {
        Span *span = &g_array_index(index->spans, Span, i);
        if (!is_needed(index, span))
            continue;
        if (span->chunk != last)
            g_array_append_val(chunks, ((Chunk){span->chunk->stored, span->chunk->stored_size,
                                                span->chunk->size}));
        last = span->chunk;
        g_ptr_array_add(needed, span);
    }
    chunks_unpack_each(chunks, read_needed_spans, index);
    return index->n_read == needed->len;
}

/* Like a run that stops, it goes on to a step of a later pass than the last wanted one's. */
static gboolean read_steps(Index *index, PhistepId function, guint last_wanted)
{
    const Span *spans = (const Span *)index->spans->data;
    guint n_steps = 0;
    guint wanted_pass = 0;
    guint last_pass = 0;

    for (guint i = 0; i < index->spans->len; i++) {
        if (!has_owner(index, &spans[i], function))
            continue;
        if (last_pass > wanted_pass) {
            g_array_set_size(index->spans, i);
            index->trace->is_stopped = TRUE;
            index->trace->is_complete = FALSE;
            break;
        }
        last_pass = spans[i].n_passes;
        wanted_pass = n_steps < last_wanted ? last_pass : wanted_pass;
        n_steps += spans[i].n_steps;
        for (guint j = 0; j < spans[i].n_owners; j++) {
            guint64 owner = owner_of(index, &spans[i], j);
            if (owner & OWNER_IS_SHARED)
                excerpt_follow(&index->excerpt, owner / 2, spans[i].first_step + spans[i].n_steps);
        }
    }
    excerpt_follow(&index->excerpt, function, G_MAXUINT);
    index->trace->only_function = function;
    return read_spans(index) && index->trace->input &&
           phistep_trace_count_steps(index->trace, function) == n_steps;
}

gboolean index_read_function(Decoder *decoder, GBytes *file, const char *name, guint last_wanted,
                             GCancellable *cancellable)
{
    gsize size = 0;
    const guint8 *bytes = g_bytes_get_data(file, &size);
    guint version = size < TRACE_PREAMBLE_SIZE ? 0 : read_uint32(bytes + TRACE_MAGIC_SIZE);

    if (version < 3 || version > TRACE_VERSION)
        return FALSE;

    gsize used = 0;
    g_autoptr(GArray) chunks =
        chunks_list(bytes + TRACE_PREAMBLE_SIZE, size - TRACE_PREAMBLE_SIZE, &used);
    if (chunks->len == 0 || TRACE_PREAMBLE_SIZE + used != size)
        return FALSE;

    g_autoptr(GArray) spans = g_array_new(FALSE, FALSE, sizeof(Span));
    g_autoptr(GArray) owners = g_array_new(FALSE, FALSE, sizeof(guint64));
    g_autoptr(GHashTable) followed = g_hash_table_new(NULL, NULL);
    Index index = {decoder,
                   NULL,
                   {followed, MOST_IDS_IN_A_BYTE * size},
                   chunks,
                   spans,
                   owners,
                   .cancellable = cancellable};
    Chunk *last = &g_array_index(chunks, Chunk, chunks->len - 1);

    index.trace = decoder_start_excerpt(decoder, &index.excerpt, version);
    if (!get_records(&index, last))
        return FALSE;

    Reader reader = {last->records, last->records + last->size};
    gsize n_summed = last->stored - TRACE_CHUNK_HEADER_SIZE - bytes;
    guint64 checksum = GUINT64_TO_LE(index_checksum(n_summed, bytes, n_summed));
    if (!read_index_record(&index, &reader, checksum) || !read_outline(&index, &reader, last))
        return FALSE;

    PhistepId function = phistep_trace_find_function(index.trace, name, NULL);
    return function && read_steps(&index, function, last_wanted);
}
