#include "trace/saved/index.h"
#include "trace/writer.h"

enum {
    LEAST_SIZE_OF_STEPS = 32 * 1024,
    /* Every reader unpacks this much after the input. Most symbols are there, and need no copy. */
    SIZE_READ_IN_PLACE = 256 * 1024,
};

void outline_init(Outline *outline, PhistepTrace *named)
{
    *outline =
        (Outline){.out = g_string_new(NULL), .owners = g_array_new(FALSE, FALSE, sizeof(guint64))};
    skimmer_init(&outline->skimmer, named);
}

void outline_clear(Outline *outline)
{
    skimmer_clear(&outline->skimmer);
    g_string_free(outline->out, TRUE);
    g_array_unref(outline->owners);
}

static void put_function(GString *out, PhistepId id, const TraceFunction *function)
{
    put_number(out, id);
    put_number(out, function->is_defined);
    put_strings(out, (const char *const *)function->names->pdata, function->names->len);
}

static void put_index_record(GString *out, PhistepTrace *trace, guint64 checksum)
{
    gsize start = put_tag(out, RECORD_INDEX);
    GHashTableIter iterator;
    gpointer id = NULL;
    TraceFunction *function = NULL;

    put_bytes(out, &(guint64){GUINT64_TO_LE(checksum)}, sizeof checksum);
    put_number(out, g_hash_table_size(trace->functions));
    for (guint i = 0; i < trace->defined->len; i++) {
        id = GUINT_TO_POINTER(g_array_index(trace->defined, PhistepId, i));
        put_function(out, GPOINTER_TO_UINT(id), g_hash_table_lookup(trace->functions, id));
    }
    g_hash_table_iter_init(&iterator, trace->functions);
    while (g_hash_table_iter_next(&iterator, &id, (gpointer *)&function)) {
        if (!function->is_defined)
            put_function(out, GPOINTER_TO_UINT(id), function);
    }
    put_length(out, start, out->len - start);
}

/* `stand_in` may be NULL. */
static void end_span_with(Outline *outline, const GString *stand_in)
{
    GString *out = outline->out;

    if (outline->size == 0)
        return;

    gsize start = put_tag(out, RECORD_SPAN);
    put_number(out, outline->size);
    put_number(out, outline->n_steps);
    put_number(out, outline->owners->len);
    for (guint i = 0; i < outline->owners->len; i++)
        put_number(out, g_array_index(outline->owners, guint64, i));
    if (stand_in)
        put_bytes(out, stand_in->str, stand_in->len);
    put_length(out, start, out->len - start);
    outline->size = outline->n_steps = 0;
    g_array_set_size(outline->owners, 0);
}

static void end_span(Outline *outline)
{
    end_span_with(outline, NULL);
}

GBytes *index_abridge_input(GBytes *contents)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(contents, &size);
    const char *line = size > 0 && !request_is_bitcode(contents) ? memrchr(text, '\n', size) : NULL;
    GString *out = g_string_new(request_is_mir(contents) ? "--- " : "");

    g_string_append_printf(out, "%016" G_GINT64_MODIFIER "x",
                           index_checksum(size, (const guint8 *)text, size));
    if (line)
        g_string_append_len(out, line, text + size - line);
    return g_string_free_to_bytes(out);
}

static void add_header(Outline *outline, Reader fields, gsize length)
{
    gsize size = 0;
    const char *saved = read_bytes(&fields, &size);
    g_autoptr(GBytes) bytes = g_bytes_new_static(saved, size);
    g_autoptr(GVariant) packed = request_from_bytes(bytes);
    g_auto(UnpackedRequest) whole = {0};

    request_unpack(packed, &whole);

    PhistepRequest request = whole.request;
    G_GNUC_UNUSED g_autoptr(GBytes) contents = request.contents =
        index_abridge_input(request.contents);
    g_autoptr(GVariant) abridged = request_pack(&request);
    g_autoptr(GString) header = g_string_new(NULL);
    gsize start = put_tag(header, RECORD_HEADER);

    put_bytes(header, g_variant_get_data(abridged), g_variant_get_size(abridged));
    put_raw(header, fields.at, fields.end - fields.at);
    put_length(header, start, header->len - start);
    end_span(outline);
    outline->size = length;
    end_span_with(outline, header);
}

static void add_changes(Outline *outline, RecordTag tag, Reader fields)
{
    const GArray *owners = outline->skimmer.owners;

    (tag == RECORD_STEP ? skimmer_read_step : skimmer_read_input_part)(&outline->skimmer, fields);
    if (owners->len == 0 || owners->len != outline->owners->len ||
        memcmp(owners->data, outline->owners->data, owners->len * sizeof(guint64)) != 0) {
        end_span(outline);
        g_array_append_vals(outline->owners, owners->data, owners->len);
    }
    outline->n_steps += tag == RECORD_STEP;
}

void outline_add_chunk(Outline *outline, const guint8 *records, gsize size)
{
    for (Reader reader = {records, records + size}; reader.at < reader.end;) {
        const guint8 *start = reader.at;
        RecordTag tag = read_number(&reader);
        Reader fields = read_fields(&reader);
        gsize length = reader.at - start;

        outline->size_after_input += outline->skimmer.n_steps > 0 ? length : 0;
        if (tag == RECORD_PASS)
            skimmer_start_pass(&outline->skimmer);
        if (tag == RECORD_HEADER) {
            add_header(outline, fields, length);
            continue;
        }
        if (tag == RECORD_STEP || (tag == RECORD_INPUT_PART && outline->skimmer.n_steps == 0)) {
            add_changes(outline, tag, fields);
        } else if (tag == RECORD_ANNOTATION && outline->n_steps > 0 && read_number(&fields) == 0) {
            /* It is of the step before it, and stays with that. */
        } else if (outline->size_after_input > SIZE_READ_IN_PLACE ||
                   (tag == RECORD_SYMBOL && outline->skimmer.n_steps == 0)) {
            end_span(outline);
            g_string_append_len(outline->out, (const char *)start, length);
            continue;
        } else if (outline->n_steps > 0 || outline->owners->len > 0) {
            end_span(outline);
        }
        outline->size += length;
    }
    end_span(outline);
}

GString *index_write(PhistepTrace *trace, const Outline *outline, guint64 checksum)
{
    if (trace->defined->len < 2 || !outline->skimmer.input_has_body ||
        outline->size_after_input < LEAST_SIZE_OF_STEPS)
        return NULL;

    GString *out = g_string_new(NULL);
    put_index_record(out, trace, checksum);
    return g_string_append_len(out, outline->out->str, outline->out->len);
}
