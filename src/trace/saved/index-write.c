/* Makes an outline of a trace's records: steps give way to spans, and the rest is copied. */
#include "trace/decode/reader.h"
#include "trace/saved/index.h"
#include "trace/writer.h"

enum {
    LEAST_SIZE_OF_STEPS = 32 * 1024,
    /* Every reader unpacks this much after the input. Most symbols are there, and need no copy. */
    SIZE_READ_IN_PLACE = 256 * 1024,
};

typedef struct {
    PhistepTrace *trace;
    GString *out;
    guint next_step;
    gsize size_after_input;

    /* The span that is growing. */
    gsize size;
    guint n_steps;
    GArray *owners;
} Outline;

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

    put_bytes(out, &checksum, sizeof checksum);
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

static void end_span(Outline *outline)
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
    put_length(out, start, out->len - start);
    outline->size = outline->n_steps = 0;
    g_array_set_size(outline->owners, 0);
}

/* An owner is listed again if edits come back to it. That is rare, and does no harm. */
static void add_owner(GArray *owners, PhistepId id, gboolean is_shared)
{
    guint64 owner = 2 * (guint64)id + (is_shared ? OWNER_IS_SHARED : 0);

    if (id && (owners->len == 0 || g_array_index(owners, guint64, owners->len - 1) != owner))
        g_array_append_val(owners, owner);
}

static gboolean is_one_owner(const GArray *owners)
{
    for (guint i = 1; i < owners->len; i++) {
        if (g_array_index(owners, guint64, i) / 2 != g_array_index(owners, guint64, 0) / 2)
            return FALSE;
    }
    return TRUE;
}

/* Globals and declarations are shown with any function. So are debug edits if a step has no others,
 * which is why a step that has others must keep one. */
static void list_owners(const PhistepStep *step, GArray *owners)
{
    g_array_set_size(owners, 0);
    if (!step)
        return;
    add_owner(owners, step->function, FALSE);
    for (guint i = 0; i < step->n_edits; i++) {
        const PhistepRow *row = phistep_edit_get_row(&step->edits[i]);
        add_owner(
            owners, step->edits[i].function ?: row->id,
            (row->level >= PHISTEP_LEVEL_FUNCTION && !(row->flags & PHISTEP_ROW_DEFINITION)) ||
                (i == 0 && step->n_debug_edits > 0));
    }
    for (guint i = 0; i < step->n_debug_edits; i++)
        add_owner(owners, step->debug_edits[i].function, step->n_edits == 0);
    if (owners->len > 1 && is_one_owner(owners))
        g_array_set_size(owners, 1);
}

static void add_step(Outline *outline, GArray *owners)
{
    list_owners(trace_get_any_step(outline->trace, 0, outline->next_step++), owners);
    if (owners->len == 0 || owners->len != outline->owners->len ||
        memcmp(owners->data, outline->owners->data, owners->len * sizeof(guint64)) != 0) {
        end_span(outline);
        g_array_append_vals(outline->owners, owners->data, owners->len);
    }
    outline->n_steps++;
}

static void add_chunk(Outline *outline, const guint8 *records, gsize size)
{
    g_autoptr(GArray) owners = g_array_new(FALSE, FALSE, sizeof(guint64));

    for (Reader reader = {records, records + size}; reader.at < reader.end;) {
        const guint8 *start = reader.at;
        RecordTag tag = read_number(&reader);
        Reader fields = read_fields(&reader);
        gsize length = reader.at - start;

        outline->size_after_input += outline->next_step > 0 ? length : 0;
        if (tag == RECORD_STEP) {
            add_step(outline, owners);
        } else if (tag == RECORD_ANNOTATION && outline->n_steps > 0 && read_number(&fields) == 0) {
            /* It is of the step before it, and stays with that. */
        } else if (outline->size_after_input > SIZE_READ_IN_PLACE) {
            end_span(outline);
            g_string_append_len(outline->out, (const char *)start, length);
            continue;
        } else if (outline->n_steps > 0) {
            end_span(outline);
        }
        outline->size += length;
    }
    end_span(outline);
}

GString *index_write(PhistepTrace *trace, const GArray *chunks, const GByteArray *file)
{
    if (trace->version < 3 || trace->defined->len < 2 || !trace_input_has_body(trace))
        return NULL;

    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GArray) owners = g_array_new(FALSE, FALSE, sizeof(guint64));
    Outline outline = {trace, out, .owners = owners};

    put_index_record(out, trace, index_checksum(file->data, file->len));
    for (guint i = 0; i < chunks->len; i++) {
        const GOutputVector *chunk = &g_array_index(chunks, GOutputVector, i);
        add_chunk(&outline, chunk->buffer, chunk->size);
    }
    return outline.size_after_input >= LEAST_SIZE_OF_STEPS ? g_steal_pointer(&out) : NULL;
}
