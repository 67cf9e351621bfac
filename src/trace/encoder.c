#include "trace/encoder.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    LARGEST_FLUSH = 512 * 1024,
};

typedef struct {
    GString *bytes;
    guint count;
} List;

struct Encoder {
    int fd;
    GString *written; /* stands in for the file when there is no fd */
    GString *records;
    volatile gsize n_whole; /* the bytes of `records` that are whole records */
    gsize n_flushed;
    gsize n_flushed_at_heartbeat;
    List edits;
    List debug_edits;
    List links;
    PhistepLink last_link;
    GHashTable *symbols;
    guint n_stacks;
    guint n_frames;
};

Encoder *encoder_new(int fd)
{
    Encoder *encoder = g_new0(Encoder, 1);

    encoder->fd = fd;
    encoder->written = g_string_new(NULL);
    encoder->records = g_string_sized_new(2 * LARGEST_FLUSH);
    encoder->edits.bytes = g_string_new(NULL);
    encoder->debug_edits.bytes = g_string_new(NULL);
    encoder->links.bytes = g_string_new(NULL);
    encoder->symbols = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return encoder;
}

void encoder_free(Encoder *encoder)
{
    g_string_free(encoder->written, TRUE);
    g_string_free(encoder->records, TRUE);
    g_string_free(encoder->edits.bytes, TRUE);
    g_string_free(encoder->debug_edits.bytes, TRUE);
    g_string_free(encoder->links.bytes, TRUE);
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
static void end_record(Encoder *encoder)
{
    encoder->n_whole = encoder->records->len;
    if (encoder->n_whole >= MIN(LARGEST_FLUSH, encoder->n_flushed / 16))
        encoder_flush(encoder);
}

/* ---- Fields ---- */

static void put_number(GString *out, guint64 number)
{
    for (; number >= 0x80; number >>= 7)
        g_string_append_c(out, (char)(number | 0x80));
    g_string_append_c(out, (char)number);
}

static void put_difference(GString *out, PhistepId id, PhistepId base)
{
    put_number(out, id >= base ? 2 * (guint64)(id - base) : 2 * (guint64)(base - id) - 1);
}

/* The closing NUL lets the decoder point into its buffer. */
static void put_bytes(GString *out, const char *bytes, gsize length)
{
    put_number(out, length);
    g_string_append_len(out, bytes, length);
    g_string_append_c(out, '\0');
}

static void put_string(GString *out, const char *text)
{
    put_bytes(out, text ?: "", text ? strlen(text) : 0);
}

static void put_strings(GString *out, const char *const *texts, guint count)
{
    put_number(out, count);
    for (guint i = 0; i < count; i++)
        put_string(out, texts[i]);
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
        put_number(out, ref->id);
        put_number(out, ref->start - end);
        put_number(out, (guint64)ref->length << 2 | ref->kind);
        end = ref->start + ref->length;
    }
}

/* ---- Records ---- */

static GString *begin_record(Encoder *encoder, RecordTag tag)
{
    put_number(encoder->records, tag);
    return encoder->records;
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
        encoder->n_whole = encoder->records->len;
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

    gsize split = out->len;
    g_string_append_c(out, '\0');
    put_string(out, llvm_version);
    put_string(out, opt_pipeline);
    encoder->n_whole = out->len;
    flush_around(encoder, split, packed, size);
    encoder->n_flushed = 0;
    munmap(packed, size);
}

void encode_demangled(Encoder *encoder, const char *name, const char *demangled)
{
    GString *out = begin_record(encoder, RECORD_DEMANGLED);

    put_string(out, name);
    put_string(out, demangled);
    end_record(encoder);
}

void encode_note(Encoder *encoder, Phrase note)
{
    guint text = intern(encoder, note.text);

    put_phrase(begin_record(encoder, RECORD_NOTE), text, note);
    end_record(encoder);
}

void encode_pass(Encoder *encoder, const char *name, PhistepId function, guint permille)
{
    guint symbol = intern(encoder, name);
    GString *out = begin_record(encoder, RECORD_PASS);

    put_number(out, symbol);
    put_number(out, function);
    put_number(out, permille);
    end_record(encoder);
}

static void encode_places(Encoder *encoder, const char *const *places, guint depth)
{
    if (places)
        put_strings(begin_record(encoder, RECORD_PLACES), places, depth);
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
    end_record(encoder);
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
    end_record(encoder);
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
    encoder->n_whole = out->len;
}

void encode_reply(Encoder *encoder, ReplyKind kind, guint code, const char *text, gsize length)
{
    encoder_flush(encoder); /* a chunk of its own is easy to leave out of a file */

    GString *out = begin_record(encoder, RECORD_REPLY);
    put_number(out, kind);
    put_number(out, code);
    put_bytes(out, text, length);
    encoder->n_whole = out->len;
    encoder_flush(encoder);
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
    encoder->n_whole = begin_record(encoder, RECORD_END)->len;
    encoder_flush(encoder);
}

/* ---- Steps ---- */

static GString *begin_edit(Encoder *encoder, PhistepAction action, PhistepRole role, PhistepId id)
{
    encoder->edits.count++;
    put_number(encoder->edits.bytes, action | role << 2);
    put_number(encoder->edits.bytes, id);
    return encoder->edits.bytes;
}

void encode_insert(Encoder *encoder, const PhistepRow *row, PhistepId parent, PhistepId previous,
                   PhistepRole role)
{
    GString *out = begin_edit(encoder, PHISTEP_ACTION_INSERT, role, row->id);

    put_row(out, row);
    put_number(out, parent);
    put_number(out, previous);
}

void encode_change(Encoder *encoder, const PhistepRow *row)
{
    put_row(begin_edit(encoder, PHISTEP_ACTION_CHANGE, PHISTEP_ROLE_NONE, row->id), row);
}

void encode_move(Encoder *encoder, PhistepId id, PhistepId parent, PhistepId previous)
{
    GString *out = begin_edit(encoder, PHISTEP_ACTION_MOVE, PHISTEP_ROLE_NONE, id);

    put_number(out, parent);
    put_number(out, previous);
}

void encode_erase(Encoder *encoder, PhistepId id)
{
    begin_edit(encoder, PHISTEP_ACTION_ERASE, PHISTEP_ROLE_NONE, id);
}

void encode_debug_edit(Encoder *encoder, PhistepId id, PhistepId function, const char *text)
{
    encoder->debug_edits.count++;
    put_number(encoder->debug_edits.bytes, id);
    put_number(encoder->debug_edits.bytes, function);
    put_string(encoder->debug_edits.bytes, text);
}

/* Ids are told by their distance from the last, since they come in runs. */
void encode_link(Encoder *encoder, const PhistepLink *link)
{
    GString *out = encoder->links.bytes;

    encoder->links.count++;
    put_number(out, link->constant ? LINK_TO_CONSTANT : link->kind);
    put_difference(out, link->value, encoder->last_link.value);
    if (link->constant)
        put_string(out, link->constant);
    else
        put_difference(out, link->other, encoder->last_link.other);
    encoder->last_link.value = link->value;
    encoder->last_link.other = link->other ?: encoder->last_link.other;
}

void encode_step(Encoder *encoder, const EncodedStep *step)
{
    guint rule = intern(encoder, step->rule);
    guint summary = intern(encoder, step->summary.text);
    guint why = intern(encoder, step->why.text);
    guint point = intern(encoder, step->point.text);
    guint source_file = intern(encoder, step->source_file);
    if (encoder->links.count > 0)
        put_list(begin_record(encoder, RECORD_LINKS), &encoder->links);
    if (step->rule_is_inferred)
        begin_record(encoder, RECORD_INFERRED);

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
    put_list(out, &encoder->edits);
    put_list(out, &encoder->debug_edits);
    end_record(encoder);
}
