#include "trace/decoder.h"

#include "trace/decode/chunks.h"
#include "trace/decode/edits.h"
#include "trace/words.h"

enum { GENERATION_SIZE = 512 * 1024, LARGEST_KEPT_BUFFER = 4 * 1024 * 1024 };

struct Decoder {
    PhistepTrace *trace;
    Arena *arena;
    GByteArray *pending;
    gboolean has_ended;
    gboolean has_mangled_names;
    Reader reader;
    gsize n_decoded;
    GByteArray *levels;  /* as in an EditReader */
    GArray *input_edits; /* these two until the input is whole */
    GArray *input_debug_edits;
    GPtrArray *symbols; /* these four are numbered from 1, and hold "none" at 0 */
    GPtrArray *stacks;
    GPtrArray *places_of_stacks;
    GPtrArray *frames;
    Judge *judge;
    const Excerpt *excerpt; /* or NULL */
    guint permille;
    const char *const *places; /* of the next stack or fault */
    const PhistepLink *links;  /* in version 2: of the next step */
    guint n_links;
    PhistepLink last_link;
    GString replies[N_REPLY_KINDS];
    guint error_code;
    GBytes *contents; /* these three are for skimming */
    SkimFunc skim;
    gpointer skim_data;
    gboolean needs_past;
    ReplyFunc on_reply;
    gpointer reply_data;
    StopFunc is_due;
    gpointer stop_data;
};

static const char *const no_stack[] = {NULL};

static GPtrArray *table_new(gconstpointer none)
{
    GPtrArray *table = g_ptr_array_new();

    g_ptr_array_add(table, (gpointer)none);
    return table;
}

Decoder *decoder_new(Judge *judge)
{
    Decoder *decoder = g_new0(Decoder, 1);

    decoder->trace = trace_new();
    decoder->judge = judge;
    judge->trace = decoder->trace;
    decoder->arena = &decoder->trace->arena;
    decoder->pending = g_byte_array_new();
    decoder->symbols = table_new(NULL);
    decoder->stacks = table_new(no_stack);
    decoder->places_of_stacks = table_new(NULL);
    decoder->frames = table_new(NULL);
    decoder->input_edits = g_array_new(FALSE, FALSE, sizeof(PhistepEdit));
    decoder->input_debug_edits = g_array_new(FALSE, FALSE, sizeof(PhistepDebugEdit));
    decoder->levels = g_byte_array_new();
    return decoder;
}

void decoder_free(Decoder *decoder)
{
    decoder->judge->free(decoder->judge);
    if (decoder->trace->keep != PHISTEP_KEEP_LATEST)
        tree_clear(&decoder->trace->head);
    g_byte_array_unref(decoder->levels);
    g_clear_pointer(&decoder->input_edits, g_array_unref);
    g_clear_pointer(&decoder->input_debug_edits, g_array_unref);
    g_ptr_array_unref(decoder->symbols);
    g_ptr_array_unref(decoder->stacks);
    g_ptr_array_unref(decoder->places_of_stacks);
    g_ptr_array_unref(decoder->frames);
    g_byte_array_unref(decoder->pending);
    phistep_trace_unref(decoder->trace);
    g_free(decoder);
}

/* ---- Fields ---- */

static const char *get_string(Decoder *decoder)
{
    return read_string(&decoder->reader, decoder->arena);
}

static const char *get_optional_string(Decoder *decoder)
{
    const char *text = get_string(decoder);
    return *text ? text : NULL;
}

static guint get_number(Decoder *decoder)
{
    return read_at_most(&decoder->reader, G_MAXUINT);
}

/* A pass can make and delete a function within one step, so that it never has a row. */
static PhistepId function_or_none(const Decoder *decoder, PhistepId id)
{
    if (decoder->skim)
        return phistep_trace_get_function_name(decoder->trace, id) ? id : 0;
    return id_has_level(decoder->levels, id, PHISTEP_LEVEL_FUNCTION) ? id : 0;
}

static gpointer get_entry(Decoder *decoder, const GPtrArray *table)
{
    return table->pdata[read_at_most(&decoder->reader, table->len - 1)];
}

static const char *get_symbol(Decoder *decoder)
{
    return get_entry(decoder, decoder->symbols) ?: "";
}

/* Strings for people to read, in which names are demangled. */
static const char *const *get_prose(Decoder *decoder)
{
    const char **strings = (const char **)read_strings(&decoder->reader, decoder->arena);

    for (const char **at = strings; decoder->has_mangled_names && *at; at++) {
        char *readable = trace_demangle_within(decoder->trace, *at);
        if (readable)
            *at = arena_adopt(decoder->arena, readable);
    }
    return strings;
}

static const PhistepPhrase *get_words(Decoder *decoder, const char *text)
{
    PhistepPhrase *phrase = arena_new(decoder->arena, PhistepPhrase, 1);

    *phrase = (PhistepPhrase){text, get_prose(decoder)};
    return phrase;
}

static const PhistepPhrase *get_optional_phrase(Decoder *decoder)
{
    const char *text = get_entry(decoder, decoder->symbols);
    return text ? get_words(decoder, text) : NULL;
}

static const PhistepPhrase *get_phrase(Decoder *decoder)
{
    static const PhistepPhrase empty = {"", no_stack};
    return get_optional_phrase(decoder) ?: &empty;
}

static EditReader make_edit_reader(Decoder *decoder)
{
    return (EditReader){&decoder->reader,
                        decoder->arena,
                        &decoder->trace->head,
                        decoder->levels,
                        decoder->excerpt ? decoder->excerpt->highest_id : decoder->n_decoded,
                        decoder->trace->version,
                        decoder->excerpt,
                        decoder->trace->input ? decoder->judge->n_steps + 1 : 0,
                        decoder->trace->keep == PHISTEP_KEEP_LATEST,
                        decoder->input_edits,
                        decoder->input_debug_edits};
}

/* ---- Records ---- */

/* Strings point into their record, so one that outlasts its chunk is read from a copy. */
static void copy_rest_of_record(Decoder *decoder)
{
    Reader *reader = &decoder->reader;
    gsize size = reader->end - reader->at;

    reader->at = memcpy(arena_allocate(decoder->arena, size), reader->at, size);
    reader->end = reader->at + size;
}

/* The header's chunk will go, and a copy of it would be a second one of the input. */
static void detach_request(Decoder *decoder)
{
    g_autoptr(GBytes) nothing = g_bytes_new_static("", 0);
    UnpackedRequest *asked = &decoder->trace->asked;
    g_auto(UnpackedRequest) attached = *asked;
    PhistepRequest request = attached.request;

    request.contents = nothing;

    g_autoptr(GVariant) packed = request_pack(&request);
    g_variant_get_data(packed); /* until it is serialised, it points to the path */
    request_unpack(packed, asked);
    g_bytes_unref(asked->request.contents);
    asked->request.contents = g_bytes_ref(decoder->contents);
    copy_rest_of_record(decoder);
}

static void decode_header(Decoder *decoder)
{
    PhistepTrace *trace = decoder->trace;
    gsize size = 0;
    const char *packed = read_bytes(&decoder->reader, &size);

    if (!reader_require(&decoder->reader, !trace->asked.packed))
        return;

    g_autoptr(GBytes) bytes = g_bytes_new_static(packed, size);
    g_autoptr(GVariant) request = request_from_bytes(bytes);
    request_unpack(request, &trace->asked);
    if (decoder->skim)
        detach_request(decoder);
    trace->llvm_version = get_string(decoder);
    trace->opt_pipeline = get_string(decoder);
}

static const char *const *take_places(Decoder *decoder, const char *const *stack)
{
    const char *const *places = g_steal_pointer(&decoder->places);

    reader_require(&decoder->reader,
                   !places || g_strv_length((char **)places) == g_strv_length((char **)stack));
    return places;
}

static void decode_stack(Decoder *decoder)
{
    guint depth = read_count(&decoder->reader);
    const char **stack = arena_new(decoder->arena, const char *, depth + 1);

    for (guint i = 0; i < depth; i++)
        stack[i] = get_symbol(decoder);
    g_ptr_array_add(decoder->stacks, stack);
    g_ptr_array_add(decoder->places_of_stacks, (gpointer)take_places(decoder, stack));
}

static void decode_demangled(Decoder *decoder)
{
    const char *name = get_string(decoder);
    const char *demangled = get_string(decoder);
    Reader rest = decoder->reader; /* earlier releases end here */
    const char *brief = decoder->trace->version >= 3 ? read_string(&rest, decoder->arena) : "";

    trace_add_demangled(decoder->trace, name, demangled, *brief ? brief : demangled);
    decoder->has_mangled_names = TRUE;
}

static void decode_pass(Decoder *decoder)
{
    PhistepPass *pass = arena_new(decoder->arena, PhistepPass, 1);

    pass->name = get_symbol(decoder);
    pass->function = function_or_none(decoder, get_number(decoder));
    pass->number = decoder->trace->passes->len + 1;
    pass->first_step = decoder->judge->n_steps + 1;
    decoder->permille = read_at_most(&decoder->reader, 1000);
    if (decoder->trace->version >= 3) {
        guint distance = read_at_most(&decoder->reader, pass->number - 1);
        pass->parent =
            distance ? phistep_trace_get_pass(decoder->trace, pass->number - distance) : NULL;
        pass->parameters = get_entry(decoder, decoder->symbols);
    }
    if (reader_require(&decoder->reader, decoder->trace->input || decoder->excerpt))
        trace_add_pass(decoder->trace, decoder->judge->pass = pass);
}

static void decode_frame(Decoder *decoder)
{
    PhistepFrame *frame = arena_new(decoder->arena, PhistepFrame, 1);

    frame->name = get_string(decoder);
    frame->n_fields = read_count(&decoder->reader);

    PhistepField *fields = arena_new(decoder->arena, PhistepField, frame->n_fields);
    for (PhistepField *field = fields; field < fields + frame->n_fields; field++) {
        field->type = get_string(decoder);
        field->content = get_phrase(decoder);
        field->offset = read_number(&decoder->reader);
        field->size = read_number(&decoder->reader);
        field->alignment = read_number(&decoder->reader);
        field->value = get_number(decoder);
    }
    frame->fields = fields;
    g_ptr_array_add(decoder->frames, frame);
}

static void decode_links_of_next_step(Decoder *decoder)
{
    EditReader source = make_edit_reader(decoder);

    decoder->links = decode_links(&source, &decoder->last_link, &decoder->n_links);
}

static void decode_facts(Decoder *decoder, PhistepStep *step)
{
    step->n_facts = read_count(&decoder->reader);

    const PhistepPhrase **facts = arena_new(decoder->arena, const PhistepPhrase *, step->n_facts);
    for (guint i = 0; i < step->n_facts; i++)
        facts[i] = get_phrase(decoder);
    step->facts = facts;
}

static void decode_changes(Decoder *decoder, PhistepStep *step)
{
    EditReader source = make_edit_reader(decoder);

    if (source.version < 3) {
        step->links = g_steal_pointer(&decoder->links);
        step->n_links = step->links ? decoder->n_links : 0;
        decode_edits(&source, step);
        return;
    }

    guint64 flags = read_number(source.reader);
    step->rule_is_inferred = (flags & STEP_RULE_IS_INFERRED) != 0;
    step->rule_may_be_inlined = (flags & STEP_RULE_MAY_BE_INLINED) != 0;
    source.first_id = get_number(decoder);
    decode_edits(&source, step);
    step->links = decode_links(&source, &(PhistepLink){NULL, source.first_id, source.first_id},
                               &step->n_links);
    if (flags & STEP_HAS_LINES)
        decode_lines(&source, step, decoder->symbols);
    decode_fill_in_source(step);
    if (flags & STEP_HAS_FACTS)
        decode_facts(decoder, step);
}

static void decode_input_part(Decoder *decoder)
{
    if (reader_require(&decoder->reader, decoder->trace->version >= 4 && !decoder->trace->input))
        decode_changes(decoder, &(PhistepStep){0});
}

static gpointer take_list(Decoder *decoder, GArray **list, guint *count)
{
    *count = (*list)->len;
    return arena_adopt(decoder->arena, g_array_free(g_steal_pointer(list), FALSE));
}

static void decode_step(Decoder *decoder)
{
    Reader *reader = &decoder->reader;
    PhistepStep *step = arena_new(decoder->arena, PhistepStep, 1);
    gboolean is_input = !decoder->trace->input;

    step->pass = decoder->judge->pass;
    step->function = get_number(decoder);
    step->rule = get_symbol(decoder);
    guint stack = read_at_most(reader, decoder->stacks->len - 1);
    step->stack = decoder->stacks->pdata[stack];
    step->places = decoder->places_of_stacks->pdata[stack];
    step->summary = get_phrase(decoder);
    step->why = get_optional_phrase(decoder);
    step->point = get_optional_phrase(decoder);
    step->frame = get_entry(decoder, decoder->frames);
    step->field = (int)read_at_most(reader, step->frame ? step->frame->n_fields : 0) - 1;
    step->source_file = get_entry(decoder, decoder->symbols);
    step->source_line = get_number(decoder);
    step->remarks = get_prose(decoder);
    step->n_subjects = read_count(reader);

    PhistepId *subjects = arena_new(decoder->arena, PhistepId, step->n_subjects);
    for (guint i = 0; i < step->n_subjects; i++)
        subjects[i] = get_number(decoder);
    step->subjects = subjects;
    decode_changes(decoder, step);
    step->function = function_or_none(decoder, step->function);
    if (!reader_require(reader, decoder->trace->asked.packed && (is_input || step->pass)))
        return;

    if (is_input) {
        step->edits = take_list(decoder, &decoder->input_edits, &step->n_edits);
        step->debug_edits = take_list(decoder, &decoder->input_debug_edits, &step->n_debug_edits);
    }
    step->number = is_input ? 0 : ++decoder->judge->n_steps;
    trace_add_step(decoder->trace, step);
    if (!is_input && !decoder->excerpt)
        decoder->judge->add_step(decoder->judge);
    if (decoder->is_due && !decoder->judge->has_fault &&
        decoder->is_due(decoder->trace, decoder->stop_data))
        g_atomic_int_set(&decoder->trace->is_stopped, decoder->has_ended = TRUE);
}

static void skip_step(Decoder *decoder)
{
    if (decoder->trace->input)
        decoder->trace->steps.n_forgotten = ++decoder->judge->n_steps;
    else if (reader_require(&decoder->reader, decoder->trace->asked.packed != NULL))
        trace_add_step(decoder->trace, arena_new(decoder->arena, PhistepStep, 1));
}

static void decode_fault(Decoder *decoder)
{
    PhistepFault *fault = arena_new(decoder->arena, PhistepFault, 1);

    fault->kind = get_number(decoder);
    reader_require_known(&decoder->reader, fault->kind <= PHISTEP_FAULT_TIMEOUT,
                         N_("the trace ends with a kind of fault that needs a newer Phistep"));
    fault->function = get_number(decoder);
    reader_require(&decoder->reader, function_or_none(decoder, fault->function) == fault->function);
    fault->row = get_number(decoder);
    fault->rule = get_optional_string(decoder);
    const PhistepPhrase *message = get_words(decoder, get_string(decoder));
    fault->details = get_optional_string(decoder);
    fault->stack = read_strings(&decoder->reader, decoder->arena);
    fault->places = take_places(decoder, fault->stack);
    if (!reader_require(&decoder->reader, decoder->trace->input && !decoder->excerpt))
        return;
    if (decoder->skim || (decoder->trace->keep && fault->kind == PHISTEP_FAULT_MALFORMED))
        decoder->needs_past = decoder->has_ended = TRUE;
    else
        decoder->judge->add_fault(decoder->judge, fault, message);
}

static void decode_reply(Decoder *decoder)
{
    ReplyKind kind = read_at_most(&decoder->reader, N_REPLY_KINDS - 1);
    GString *reply = &decoder->replies[kind];

    decoder->error_code = read_at_most(&decoder->reader, PHISTEP_ERROR_WORKER);
    reply->str = (char *)read_bytes(&decoder->reader, &reply->len);
    if (decoder->on_reply && !decoder->reader.damaged)
        decoder->on_reply(kind, reply->str, reply->len, decoder->reply_data);
}

static void decode_annotation(Decoder *decoder)
{
    PhistepAnnotation *annotation = arena_new(decoder->arena, PhistepAnnotation, 1);
    guint step = get_number(decoder);

    annotation->step = step ? step - 1 : decoder->judge->n_steps;
    annotation->row = get_number(decoder);
    annotation->key = get_string(decoder);
    annotation->values = read_strings(&decoder->reader, decoder->arena);
    if (!decoder->reader.damaged)
        trace_add_annotation(decoder->trace, annotation);

    Generation *newest = g_queue_peek_tail(&decoder->trace->generations);
    if (newest)
        newest->last_step = MAX(newest->last_step, annotation->step);
}

static void decode_fields(Decoder *decoder, RecordTag tag)
{
    if (tag == RECORD_PASS || tag == RECORD_FAULT || tag == RECORD_END)
        decoder->judge->end_pass(decoder->judge);
    switch (tag) {
    case RECORD_HEADER:
        decode_header(decoder);
        break;
    case RECORD_SYMBOL:
        g_ptr_array_add(decoder->symbols, (gpointer)get_string(decoder));
        break;
    case RECORD_STACK:
        decode_stack(decoder);
        break;
    case RECORD_DEMANGLED:
        decode_demangled(decoder);
        break;
    case RECORD_NOTE:
        trace_add_note(decoder->trace, get_phrase(decoder));
        break;
    case RECORD_PASS:
        decode_pass(decoder);
        break;
    case RECORD_FRAME:
        decode_frame(decoder);
        break;
    case RECORD_STEP:
        decode_step(decoder);
        break;
    case RECORD_FAULT:
        decode_fault(decoder);
        break;
    case RECORD_END:
        trace_set_complete(decoder->trace);
        decoder->has_ended = TRUE;
        break;
    case RECORD_REPLY:
        decode_reply(decoder);
        break;
    case RECORD_LINKS:
        decode_links_of_next_step(decoder);
        break;
    case RECORD_PLACES:
        decoder->places = read_strings(&decoder->reader, decoder->arena);
        break;
    case RECORD_ANNOTATION:
        decode_annotation(decoder);
        break;
    case RECORD_INPUT_PART:
        decode_input_part(decoder);
        break;
    default:
        reader_require(&decoder->reader, tag != 0 && decoder->trace->version >= 3);
    }
}

/* Of a trace that keeps less than all. */
static void decode_passing_fields(Decoder *decoder, RecordTag tag)
{
    Generation *newest = g_queue_peek_tail(&decoder->trace->generations);

    if (tag != RECORD_STEP && tag != RECORD_INPUT_PART && tag != RECORD_ANNOTATION) {
        if (tag != RECORD_PASS && !(tag == RECORD_HEADER && decoder->skim))
            copy_rest_of_record(decoder);
        decode_fields(decoder, tag);
    } else if (newest) {
        decoder->arena = &newest->arena;
        decode_fields(decoder, tag);
        decoder->arena = &decoder->trace->arena;
        newest->last_step = MAX(newest->last_step, decoder->judge->n_steps);
    } else if (tag == RECORD_STEP) {
        skip_step(decoder);
    }
}

/* Before version 3 a record ends with its last field, but annotations are added to those too. */
static void decode_record(Decoder *decoder)
{
    RecordTag tag = get_number(decoder);
    gboolean has_length = decoder->trace->version >= 3 || tag == RECORD_ANNOTATION;
    Reader rest = decoder->reader;

    if (has_length)
        decoder->reader = read_fields(&rest);
    if (!decoder->reader.damaged)
        (decoder->trace->keep ? decode_passing_fields : decode_fields)(decoder, tag);
    if (has_length && !decoder->reader.damaged)
        decoder->reader = rest;
}

/* ---- Chunks ---- */

static void decode_records(Decoder *decoder, const guint8 *records, gsize size)
{
    Reader *reader = &decoder->reader;

    *reader = (Reader){records, records + size};
    decoder->n_decoded += size;
    while (reader->at < reader->end &&
           (!decoder_is_finished(decoder) || *reader->at == RECORD_ANNOTATION))
        decode_record(decoder);
}

static Arena *make_room_for_chunk(PhistepTrace *trace, gsize size)
{
    Generation *newest = g_queue_peek_tail(&trace->generations);

    if (trace->keep == PHISTEP_KEEP_ALL)
        return &trace->arena;
    if (!newest || newest->size >= GENERATION_SIZE)
        g_queue_push_tail(&trace->generations, newest = g_new0(Generation, 1));
    newest->size += size;
    return &newest->arena;
}

/* What follows a cycle's last lap is of no interest, and neither is the index. */
static gboolean decode_chunk(guint8 *records, gsize size, gpointer data)
{
    Decoder *decoder = data;

    if (!reader_require(&decoder->reader, records != NULL))
        return FALSE;
    if (size == 0 || (decoder_is_finished(decoder) && records[0] != RECORD_ANNOTATION)) {
        g_free(records);
        return TRUE;
    }
    arena_adopt(make_room_for_chunk(decoder->trace, size), records);
    if (records[0] != RECORD_REPLY)
        trace_add_chunk(decoder->trace, records, size);
    decode_records(decoder, records, size);
    return !decoder->reader.damaged;
}

/* A worker's chunks are plain, so they are read where they lie. Returns how many bytes they took.
 */
static gsize skim_chunks(Decoder *decoder, const guint8 *bytes, gsize size)
{
    gsize used = 0;
    g_autoptr(GArray) chunks = chunks_list(bytes, size, &used);

    for (guint i = 0; i < chunks->len && !decoder_is_finished(decoder); i++) {
        const Chunk *chunk = &g_array_index(chunks, Chunk, i);
        if (!reader_require(&decoder->reader, chunk->stored_size == chunk->size))
            break;
        if (chunk->size > 0 && chunk->stored[0] != RECORD_REPLY)
            decoder->skim(chunk->stored, chunk->size, decoder->skim_data);
        decode_records(decoder, chunk->stored, chunk->size);
    }
    return used;
}

static gboolean check_preamble(Decoder *decoder, const guint8 *bytes, GError **error)
{
    guint32 version = read_uint32(bytes + TRACE_MAGIC_SIZE);

    if (version >= 1 && version <= TRACE_VERSION) {
        decoder->trace->version = version;
        if (version < 3) /* a record without a length cannot be copied */
            decoder->trace->keep = PHISTEP_KEEP_ALL;
        return TRUE;
    }
    g_set_error(error, PHISTEP_ERROR, PHISTEP_ERROR_INPUT,
                version > 0 && version <= G_MAXUINT8
                    ? _("the trace has format version %u, which needs a newer Phistep")
                    : _("the trace is damaged: no format has the version %u"),
                version);
    return FALSE;
}

static char *translate_refusal(const GString *refusal)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new();

    for (gsize at = strlen(refusal->str); at < refusal->len;
         at += 1 + strlen(refusal->str + at + 1))
        g_ptr_array_add(words, refusal->str + at + 1);
    g_ptr_array_add(words, NULL);
    return phistep_phrase_dup_text(
        &(PhistepPhrase){refusal->str, (const char *const *)words->pdata});
}

gboolean decoder_feed(Decoder *decoder, const void *bytes, gsize size, GError **error)
{
    GByteArray *pending = g_byte_array_append(decoder->pending, bytes, size);
    gsize used = 0;

    if (!decoder->trace->version) {
        if (pending->len < TRACE_PREAMBLE_SIZE)
            return TRUE;
        if (!check_preamble(decoder, pending->data, error))
            return FALSE;
        used = TRACE_PREAMBLE_SIZE;
    }
    used += decoder->skim
                ? skim_chunks(decoder, pending->data + used, pending->len - used)
                : chunks_unpack(pending->data + used, pending->len - used, decode_chunk, decoder);
    g_byte_array_remove_range(pending, 0, used);
    if (used > LARGEST_KEPT_BUFFER) {
        decoder->pending = g_byte_array_append(g_byte_array_new(), pending->data, pending->len);
        g_byte_array_unref(pending);
    }

    const GString *refusal = &decoder->replies[REPLY_ERROR];
    if (decoder->reader.unknown) {
        g_set_error_literal(error, PHISTEP_ERROR, PHISTEP_ERROR_INPUT, _(decoder->reader.unknown));
    } else if (decoder->reader.damaged) {
        g_set_error(error, PHISTEP_ERROR, PHISTEP_ERROR_INPUT,
                    _("the trace is damaged after step %u"), decoder->judge->n_steps);
    } else if (refusal->str) {
        g_autofree char *message = translate_refusal(refusal);
        g_set_error_literal(error, PHISTEP_ERROR, decoder->error_code, message);
    }
    return !decoder->reader.damaged && !refusal->str;
}

void decoder_on_reply(Decoder *decoder, ReplyFunc func, gpointer data)
{
    decoder->on_reply = func;
    decoder->reply_data = data;
}

void decoder_stop_when(Decoder *decoder, StopFunc is_due, gpointer data)
{
    decoder->is_due = is_due;
    decoder->stop_data = data;
}

void decoder_drop_pending(Decoder *decoder)
{
    g_byte_array_set_size(decoder->pending, 0);
}

PhistepTrace *decoder_get_trace(const Decoder *decoder)
{
    return decoder->trace->input ? decoder->trace : NULL;
}

gboolean decoder_is_finished(const Decoder *decoder)
{
    return decoder->has_ended || decoder->judge->has_fault;
}

double decoder_get_fraction(const Decoder *decoder)
{
    return decoder_is_finished(decoder) ? 1 : decoder->permille / 1000.0;
}

const char *decoder_get_reply(const Decoder *decoder, ReplyKind kind, gsize *length)
{
    *length = decoder->replies[kind].len;
    return decoder->replies[kind].str;
}

/* ---- Keeping less than all ---- */

void decoder_keep_latest(Decoder *decoder)
{
    decoder->trace->keep = PHISTEP_KEEP_LATEST;
}

gboolean decoder_can_forget(const Decoder *decoder)
{
    return decoder->judge->pass && !decoder_is_finished(decoder) &&
           trace_can_forget(decoder->trace, decoder->judge->pass->first_step);
}

void decoder_forget(Decoder *decoder)
{
    g_hash_table_remove_all(decoder->judge->states);
    trace_forget(decoder->trace, decoder->judge->pass->first_step);
}

void decoder_skim(Decoder *decoder, GBytes *contents, SkimFunc func, gpointer data)
{
    decoder->contents = contents;
    decoder->skim = func;
    decoder->skim_data = data;
    decoder->trace->keep = PHISTEP_KEEP_NONE;
}

gboolean decoder_needs_past(const Decoder *decoder)
{
    return decoder->needs_past;
}

void decoder_take_pending(Decoder *decoder, const Decoder *from)
{
    g_byte_array_append(decoder->pending, from->pending->data, from->pending->len);
}

/* ---- Excerpts ---- */

PhistepTrace *decoder_start_excerpt(Decoder *decoder, const Excerpt *excerpt, guint version)
{
    decoder->excerpt = excerpt;
    decoder->trace->version = version;
    return decoder->trace;
}

void decoder_declare_function(Decoder *decoder, PhistepId id, const char *const *names,
                              gboolean is_defined)
{
    id_set_level(decoder->levels, id, PHISTEP_LEVEL_FUNCTION);
    for (; *names; names++)
        trace_name_function(decoder->trace, id, *names, is_defined);
}

gboolean decoder_read_span(Decoder *decoder, const guint8 *records, gsize size, guint first_step,
                           guint n_steps, guint n_passes)
{
    Judge *judge = decoder->judge;
    guint end = first_step + n_steps;

    judge->n_steps = MAX(first_step, 1) - 1;
    judge->pass = n_passes ? decoder->trace->passes->pdata[n_passes - 1] : NULL;
    decoder->reader = (Reader){records, records + size};
    while (decoder->reader.at < decoder->reader.end)
        decode_record(decoder);
    return !decoder->reader.damaged && judge->n_steps == MAX(end, 1) - 1 &&
           (decoder->trace->input != NULL) == (n_steps > 0);
}
