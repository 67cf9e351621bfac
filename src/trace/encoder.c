#include "trace/encoder.h"

#include "trace/copies.h"
#include "trace/writer.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    LARGEST_FLUSH = 512 * 1024,
    INPUT_PART_SIZE = 32 * 1024,
};

typedef struct {
    GString *bytes;
    guint count;
} List;

/* Ids are told by their distance from earlier ones in the step, since they come in runs. */
typedef struct {
    PhistepId first; /* where the others start */
    PhistepId edit;
    PhistepId parent;
    PhistepId debug_edit;
    PhistepId link_value;
    PhistepId link_other;
    PhistepId line;
} IdBases;

struct Encoder {
    int fd;
    GString *written; /* stands in for the file when there is no fd */
    GString *records;
    volatile gsize n_whole; /* the bytes of `records` that are whole records */
    gsize fields_start;     /* of the record that is being written */
    gsize n_flushed;
    gsize n_flushed_at_heartbeat;
    List edits;
    List debug_edits;
    List links;
    List lines;
    guint last_line;
    const char *last_file; /* with its symbol, which saves looking that up for each row */
    guint last_file_symbol;
    IdBases bases;
    GHashTable *symbols;
    guint n_stacks;
    guint n_frames;
    guint n_passes;
    gboolean has_input;
    GString *names;  /* demangled records, which wait so that the input's parts stand together */
    guint64 *digest; /* or NULL */
};

Encoder *encoder_new(int fd)
{
    Encoder *encoder = g_new0(Encoder, 1);

    encoder->fd = fd;
    encoder->written = g_string_new(NULL);
    encoder->records = g_string_sized_new(2 * LARGEST_FLUSH);
    encoder->names = g_string_new(NULL);
    encoder->edits.bytes = g_string_new(NULL);
    encoder->debug_edits.bytes = g_string_new(NULL);
    encoder->links.bytes = g_string_new(NULL);
    encoder->lines.bytes = g_string_new(NULL);
    encoder->symbols = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return encoder;
}

void encoder_free(Encoder *encoder)
{
    g_string_free(encoder->written, TRUE);
    g_string_free(encoder->records, TRUE);
    g_string_free(encoder->names, TRUE);
    g_string_free(encoder->edits.bytes, TRUE);
    g_string_free(encoder->debug_edits.bytes, TRUE);
    g_string_free(encoder->links.bytes, TRUE);
    g_string_free(encoder->lines.bytes, TRUE);
    g_hash_table_unref(encoder->symbols);
    g_free(encoder);
}

/* ---- Chunks ---- */

static void write_bytes(Encoder *encoder, const void *bytes, gsize size)
{
    if (encoder->fd < 0) {
        g_string_append_len(encoder->written, bytes, size);
        return;
    }
    for (gsize done = 0; done < size;) {
        gssize count = write(encoder->fd, (const char *)bytes + done, size - done);
        if (count < 0 && errno != EINTR)
            _exit(1); /* the engine has stopped listening */
        done += MAX(count, 0);
    }
}

/* Writes the whole records as one chunk, with more bytes after the first `split` of them. */
static void flush_around(Encoder *encoder, gsize split, const void *bytes, gsize n_bytes)
{
    guint32 size = GUINT32_TO_LE(encoder->n_whole + n_bytes);
    sigset_t all;
    sigset_t before;

    /* A handler that wrote in the middle of a chunk would garble the stream. */
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    if (size > 0) {
        write_bytes(encoder, (guint32[]){size, size}, TRACE_CHUNK_HEADER_SIZE);
        write_bytes(encoder, encoder->records->str, split);
        write_bytes(encoder, bytes, n_bytes);
        write_bytes(encoder, encoder->records->str + split, encoder->n_whole - split);
    }
    encoder->n_flushed += encoder->n_whole;
    encoder->n_whole = 0;
    g_string_truncate(encoder->records, 0);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void encoder_flush(Encoder *encoder)
{
    flush_around(encoder, 0, "", 0);
}

void encoder_send_heartbeat(Encoder *encoder)
{
    static const char empty_chunk[TRACE_CHUNK_HEADER_SIZE];

    if (encoder->n_flushed == encoder->n_flushed_at_heartbeat)
        write_bytes(encoder, empty_chunk, sizeof empty_chunk);
    encoder->n_flushed_at_heartbeat = encoder->n_flushed;
}

GBytes *encoder_steal_bytes(Encoder *encoder)
{
    encoder_flush(encoder);
    GBytes *bytes = g_string_free_to_bytes(encoder->written);
    encoder->written = g_string_new(NULL);
    return bytes;
}

/* Chunks start small and grow: the first steps arrive at once, and a cut file loses little. */
static void flush_if_due(Encoder *encoder)
{
    if (encoder->n_whole >= MIN(LARGEST_FLUSH, encoder->n_flushed / 6))
        encoder_flush(encoder);
}

/* ---- Fields ---- */

static void put_id(GString *out, PhistepId id, PhistepId base)
{
    put_running_id(out, id, &base);
}

static void put_list(GString *out, List *list)
{
    put_number(out, list->count);
    g_string_append_len(out, list->bytes->str, list->bytes->len);
    g_string_truncate(list->bytes, 0);
    list->count = 0;
}

static void put_phrase(GString *out, guint symbol, Phrase phrase)
{
    put_number(out, symbol);
    if (symbol)
        put_strings(out, phrase.words, phrase.n_words);
}

static void put_row(GString *out, const PhistepRow *row)
{
    guint32 end = 0;

    put_number(out, row->level | row->flags << 2 | row->dialect << 10);
    put_string(out, row->text);
    put_number(out, row->name_start);
    put_number(out, row->name_length);
    put_number(out, row->n_refs);
    for (const PhistepRef *ref = row->refs; ref < row->refs + row->n_refs; ref++) {
        /* A global is near no row, but its id repeats. */
        put_id(out, ref->id, ref->kind == PHISTEP_REF_GLOBAL ? 0 : row->id);
        put_number(out, ref->start - end);
        put_number(out, (guint64)ref->length << 2 | ref->kind);
        end = ref->start + ref->length;
    }
}

/* ---- Records ---- */

static GString *begin_record(Encoder *encoder, RecordTag tag)
{
    encoder->fields_start = put_tag(encoder->records, tag);
    return encoder->records;
}

static void close_record(Encoder *encoder)
{
    GString *out = encoder->records;

    put_length(out, encoder->fields_start, out->len - encoder->fields_start);
}

static void end_record(Encoder *encoder)
{
    close_record(encoder);
    encoder->n_whole = encoder->records->len;
}

static void send_record(Encoder *encoder)
{
    end_record(encoder);
    flush_if_due(encoder);
}

/* May write a record, so call it before begin_record(). */
static guint intern(Encoder *encoder, const char *text)
{
    if (!text)
        return 0;
    guint symbol = GPOINTER_TO_UINT(g_hash_table_lookup(encoder->symbols, text));
    if (!symbol) {
        put_string(begin_record(encoder, RECORD_SYMBOL), text);
        symbol = g_hash_table_size(encoder->symbols) + 1;
        g_hash_table_insert(encoder->symbols, g_strdup(text), GUINT_TO_POINTER(symbol));
        end_record(encoder);
    }
    return symbol;
}

void encode_preamble(Encoder *encoder)
{
    guint32 version = GUINT32_TO_LE(TRACE_VERSION);

    write_bytes(encoder, TRACE_MAGIC, TRACE_MAGIC_SIZE);
    write_bytes(encoder, &version, sizeof version);
}

/* The request goes past the heap and the count of bytes. Otherwise the length of a file's name or
 * comments would shift a worker's addresses, and LLVM walks sets in their order. */
void encode_header(Encoder *encoder, GVariant *request, const char *llvm_version,
                   const char *opt_pipeline)
{
    GString *out = begin_record(encoder, RECORD_HEADER);
    gsize size = g_variant_get_size(request);
    void *packed =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);

    if (packed == MAP_FAILED)
        g_error("%s", g_strerror(errno));
    g_variant_store(request, packed);
    put_number(out, size);

    gsize before = out->len;
    g_string_append_c(out, '\0');
    put_string(out, llvm_version);
    put_string(out, opt_pipeline);

    gsize n_after = out->len - before;
    put_length(out, encoder->fields_start, out->len - encoder->fields_start + size);
    encoder->n_whole = out->len;
    flush_around(encoder, out->len - n_after, packed, size);
    encoder->n_flushed = 0;
    munmap(packed, size);
}

void encode_demangled(Encoder *encoder, const char *name, const char *demangled, const char *brief)
{
    GString *out = encoder->has_input ? encoder->records : encoder->names;
    gsize start = put_tag(out, RECORD_DEMANGLED);

    put_string(out, name);
    put_string(out, demangled);
    put_string(out, brief);
    put_length(out, start, out->len - start);
    encoder->n_whole = encoder->records->len;
    flush_if_due(encoder);
}

void encode_note(Encoder *encoder, Phrase note)
{
    guint text = intern(encoder, note.text);

    put_phrase(begin_record(encoder, RECORD_NOTE), text, note);
    send_record(encoder);
}

guint encode_pass(Encoder *encoder, const EncodedPass *pass)
{
    guint name = intern(encoder, pass->name);
    guint parameters = intern(encoder, pass->parameters);
    GString *out = begin_record(encoder, RECORD_PASS);

    encoder->n_passes++;
    put_number(out, name);
    put_number(out, pass->function);
    put_number(out, pass->permille);
    put_number(out, pass->parent ? encoder->n_passes - pass->parent : 0);
    put_number(out, parameters);
    send_record(encoder);
    return encoder->n_passes;
}

static void encode_places(Encoder *encoder, const char *const *places, guint depth)
{
    if (!places)
        return;
    put_strings(begin_record(encoder, RECORD_PLACES), places, depth);
    close_record(encoder);
}

guint encode_stack(Encoder *encoder, const char *const *frames, const char *const *places,
                   guint depth)
{
    for (guint i = 0; i < depth; i++)
        intern(encoder, frames[i]);
    encode_places(encoder, places, depth);

    GString *out = begin_record(encoder, RECORD_STACK);
    put_number(out, depth);
    for (guint i = 0; i < depth; i++)
        put_number(out, intern(encoder, frames[i]));
    send_record(encoder);
    return ++encoder->n_stacks;
}

guint encode_frame(Encoder *encoder, const char *name, const EncodedField *fields, guint n_fields)
{
    for (guint i = 0; i < n_fields; i++)
        intern(encoder, fields[i].content.text);

    GString *out = begin_record(encoder, RECORD_FRAME);
    put_string(out, name);
    put_number(out, n_fields);
    for (const EncodedField *field = fields; field < fields + n_fields; field++) {
        put_string(out, field->type);
        put_phrase(out, intern(encoder, field->content.text), field->content);
        put_number(out, field->offset);
        put_number(out, field->size);
        put_number(out, field->alignment);
        put_number(out, field->value);
    }
    send_record(encoder);
    return ++encoder->n_frames;
}

/* It uses no symbols, so that the engine can append one to a dead worker's stream. */
void encode_fault(Encoder *encoder, const EncodedFault *fault)
{
    encode_places(encoder, fault->places, fault->stack_depth);

    GString *out = begin_record(encoder, RECORD_FAULT);
    put_number(out, fault->kind);
    put_number(out, fault->function);
    put_number(out, fault->row);
    put_string(out, fault->rule);
    put_string(out, fault->message.text);
    put_strings(out, fault->message.words, fault->message.n_words);
    put_string(out, fault->details);
    put_strings(out, fault->stack, fault->stack_depth);
    end_record(encoder);
}

void encode_reply(Encoder *encoder, ReplyKind kind, guint code, const char *text, gsize length)
{
    encoder_flush(encoder); /* a chunk of its own is easy to leave out of a file */

    GString *out = begin_record(encoder, RECORD_REPLY);
    put_number(out, kind);
    put_number(out, code);
    put_number(out, length);
    g_string_append_c(out, '\0');
    put_length(out, encoder->fields_start, out->len - encoder->fields_start + length);
    encoder->n_whole = out->len;
    flush_around(encoder, out->len - 1, text, length); /* a module is too large to copy */
}

void encode_refusal(Encoder *encoder, PhistepError code, Phrase reason)
{
    g_autoptr(GString) parts = g_string_new(reason.text);

    for (guint i = 0; i < reason.n_words; i++)
        g_string_append(g_string_append_c(parts, '\0'), reason.words[i]);
    encode_reply(encoder, REPLY_ERROR, code, parts->str, parts->len);
}

void encode_end(Encoder *encoder)
{
    begin_record(encoder, RECORD_END);
    end_record(encoder);
    encoder_flush(encoder);
}

/* ---- Steps ---- */

static IdBases *get_bases(Encoder *encoder, PhistepId id)
{
    if (!encoder->bases.first)
        encoder->bases = (IdBases){id, id, id, id, id, id, id};
    return &encoder->bases;
}

void encoder_keep_digest(Encoder *encoder, guint64 *digest)
{
    encoder->digest = digest;
}

static void put_line(Encoder *encoder, const PhistepRow *row)
{
    GString *out = encoder->lines.bytes;

    if (!row->source_line)
        return;
    if (row->source_file != encoder->last_file)
        encoder->last_file_symbol = intern(encoder, encoder->last_file = row->source_file);
    encoder->lines.count++;
    put_running_id(out, row->id, &encoder->bases.line);
    put_number(out, encoder->last_file_symbol);
    put_number(out, distance_between(row->source_line, encoder->last_line));
    encoder->last_line = row->source_line;
}

/* `row` is NULL unless the action gives one. */
static void put_edit(Encoder *encoder, PhistepAction action, PhistepRole role, PhistepId id,
                     const PhistepRow *row, PhistepId parent, PhistepId previous)
{
    GString *out = encoder->edits.bytes;

    encoder->edits.count++;
    put_number(out, action | role << 2);
    put_running_id(out, id, &get_bases(encoder, id)->edit);
    if (row) {
        put_row(out, row);
        put_line(encoder, row);
    }
    if (action == PHISTEP_ACTION_INSERT || action == PHISTEP_ACTION_MOVE) {
        put_running_id(out, parent, &encoder->bases.parent);
        put_id(out, previous, id);
    }
    if (encoder->digest)
        *encoder->digest =
            digest_add_edit(*encoder->digest, action, id, row ? row->text : NULL, parent, previous);
}

/* The fields from the flags to the lines. */
static void put_changes(Encoder *encoder, guint flags)
{
    GString *out = encoder->records;

    put_number(out, flags | (encoder->lines.count > 0 ? STEP_HAS_LINES : 0));
    put_number(out, encoder->bases.first);
    put_list(out, &encoder->edits);
    put_list(out, &encoder->debug_edits);
    put_list(out, &encoder->links);
    if (encoder->lines.count > 0)
        put_list(out, &encoder->lines);
    encoder->last_line = 0;
    encoder->bases = (IdBases){0};
}

void encode_insert(Encoder *encoder, const PhistepRow *row, PhistepId parent, PhistepId previous,
                   PhistepRole role)
{
    if (!encoder->has_input && encoder->edits.bytes->len >= INPUT_PART_SIZE) {
        begin_record(encoder, RECORD_INPUT_PART);
        put_changes(encoder, 0);
        send_record(encoder);
    }
    put_edit(encoder, PHISTEP_ACTION_INSERT, role, row->id, row, parent, previous);
}

void encode_change(Encoder *encoder, const PhistepRow *row)
{
    put_edit(encoder, PHISTEP_ACTION_CHANGE, PHISTEP_ROLE_NONE, row->id, row, 0, 0);
}

void encode_move(Encoder *encoder, PhistepId id, PhistepId parent, PhistepId previous)
{
    put_edit(encoder, PHISTEP_ACTION_MOVE, PHISTEP_ROLE_NONE, id, NULL, parent, previous);
}

void encode_erase(Encoder *encoder, PhistepId id)
{
    put_edit(encoder, PHISTEP_ACTION_ERASE, PHISTEP_ROLE_NONE, id, NULL, 0, 0);
}

void encode_debug_edit(Encoder *encoder, PhistepId id, PhistepId function, const char *text)
{
    encoder->debug_edits.count++;
    put_running_id(encoder->debug_edits.bytes, id, &get_bases(encoder, id)->debug_edit);
    put_id(encoder->debug_edits.bytes, function, 0);
    put_string(encoder->debug_edits.bytes, text);
}

void encode_link(Encoder *encoder, const PhistepLink *link)
{
    GString *out = encoder->links.bytes;
    IdBases *bases = get_bases(encoder, link->value);

    encoder->links.count++;
    put_number(out, link->constant ? LINK_TO_CONSTANT : link->kind);
    put_running_id(out, link->value, &bases->link_value);
    if (link->constant)
        put_string(out, link->constant);
    else
        put_running_id(out, link->other, &bases->link_other);
}

void encode_step(Encoder *encoder, const EncodedStep *step)
{
    if (!encoder->has_input)
        put_raw(encoder->records, encoder->names->str, encoder->names->len);
    for (guint i = 0; i < step->n_facts; i++)
        intern(encoder, step->facts[i].text);

    guint rule = intern(encoder, step->rule);
    guint summary = intern(encoder, step->summary.text);
    guint why = intern(encoder, step->why.text);
    guint point = intern(encoder, step->point.text);
    guint source_file = intern(encoder, step->source_file);
    GString *out = begin_record(encoder, RECORD_STEP);

    put_number(out, step->function);
    put_number(out, rule);
    put_number(out, step->stack);
    put_phrase(out, summary, step->summary);
    put_phrase(out, why, step->why);
    put_phrase(out, point, step->point);
    put_number(out, step->frame);
    put_number(out, step->field_number);
    put_number(out, source_file);
    put_number(out, step->source_line);
    put_strings(out, step->remarks, step->n_remarks);
    put_number(out, step->n_subjects);
    for (guint i = 0; i < step->n_subjects; i++)
        put_number(out, step->subjects[i]);
    put_changes(encoder, (step->rule_is_inferred ? STEP_RULE_IS_INFERRED : 0) |
                             (step->rule_may_be_inlined ? STEP_RULE_MAY_BE_INLINED : 0) |
                             (step->n_facts > 0 ? STEP_HAS_FACTS : 0));
    if (step->n_facts > 0)
        put_number(out, step->n_facts);
    for (guint i = 0; i < step->n_facts; i++)
        put_phrase(out, intern(encoder, step->facts[i].text), step->facts[i]);
    send_record(encoder);
    if (!encoder->has_input) { /* however large that is, the first steps come in small chunks */
        encoder_flush(encoder);
        encoder->n_flushed = 0;
    }
    encoder->has_input = TRUE;
}

/* ---- Annotations ---- */

/* It uses no symbols, so that it can be added to any trace. */
void put_annotation(GString *out, const PhistepAnnotation *annotation)
{
    gsize start = put_tag(out, RECORD_ANNOTATION);

    put_number(out, annotation->step == LATEST_STEP ? 0 : annotation->step + 1);
    put_number(out, annotation->row);
    put_string(out, annotation->key);
    put_strings(out, annotation->values, g_strv_length((char **)annotation->values));
    put_length(out, start, out->len - start);
}

void encode_annotation(Encoder *encoder, const PhistepAnnotation *annotation)
{
    put_annotation(encoder->records, annotation);
    encoder->n_whole = encoder->records->len;
    flush_if_due(encoder);
}
