/* Saved traces: whole, cut short and damaged. */
#include "helpers.h"
#include "trace/decode/reader.h"
#include "trace/encoder.h"
#include "trace/request.h"
#include "trace/writer.h"

#include <glib/gstdio.h>

static const RunCase cases[] = {
    {"llvm-passes", "core/inputs/program.ll", "globalopt,inline,function(mem2reg,simplifycfg)"},
    {"debug-records", "core/inputs/debug-info.ll", "mem2reg,instcombine"},
    {"frame", "passes/coro-split/phis.ll", "explain-coro-split"},
    {"fault", "core/inputs/names.ll", "instcombine,trigger-verifier-error"},
};

typedef struct {
    PhistepTrace *trace;
    guint8 *bytes;
    gsize size;
} Fixture;

static void set_up(Fixture *fixture, gconstpointer data)
{
    const RunCase *test = data;
    g_autofree char *folder = g_dir_make_tmp("phistep-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(folder, "saved.phitrace", NULL);

    fixture->trace = must_run(&(PhistepRequest){
        .path = test_file(test->file), .pipeline = test->pipeline, .save_path = path});
    g_assert_true(g_file_get_contents(path, (char **)&fixture->bytes, &fixture->size, NULL));
    g_assert_no_errno(g_remove(path));
    g_assert_no_errno(g_rmdir(folder));
}

static void tear_down(Fixture *fixture, gconstpointer unused)
{
    phistep_trace_unref(fixture->trace);
    g_free(fixture->bytes);
}

static void keep_trace(PhistepTrace *trace, const GError *error, gpointer kept)
{
    *(PhistepTrace **)kept = trace ? phistep_trace_ref(trace) : NULL;
}

/* With an error too, it returns what was read before it, if anything. */
static PhistepTrace *open_bytes(const guint8 *bytes, gsize size, GError **error)
{
    g_autoptr(GBytes) contents = g_bytes_new(bytes, size);
    PhistepRequest request = {.path = "saved.phitrace", .contents = contents};
    PhistepTrace *kept = NULL;
    G_GNUC_UNUSED g_autoptr(PhistepTrace) returned =
        phistep_run(&request, &(PhistepCallbacks){.finished = keep_trace}, &kept, NULL, error);

    return kept;
}

static guint count_steps(PhistepTrace *trace)
{
    return phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE);
}

static void assert_same_at(PhistepTrace *first, PhistepTrace *second, guint step)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < 2; i++) {
        PhistepTrace *trace = i ? second : first;
        g_autoptr(PhistepState) state = phistep_state_new(trace, PHISTEP_WHOLE_MODULE);
        phistep_state_seek(state, step);
        g_ptr_array_add(texts, dup_state_text(state));
        g_ptr_array_add(texts, step ? dup_step_text(phistep_trace_get_step(trace, 0, step)) : NULL);
    }
    g_assert_cmpstr(texts->pdata[0], ==, texts->pdata[2]);
    g_assert_cmpstr(texts->pdata[1], ==, texts->pdata[3]);
}

static gboolean says_it_was_cut(PhistepTrace *trace)
{
    g_auto(GStrv) notes = phistep_trace_dup_notes(trace);
    g_autofree char *all = g_strjoinv("\n", notes);

    return strstr(all, "cut short") != NULL;
}

static void test_whole(Fixture *fixture, gconstpointer data)
{
    const RunCase *test = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(PhistepTrace) read = open_bytes(fixture->bytes, fixture->size, &error);

    g_assert_no_error(error);
    g_assert_false(says_it_was_cut(read));
    g_assert_cmpstr(phistep_trace_get_input_name(read), ==, test_file(test->file));
    g_assert_cmpstr(phistep_trace_get_pipeline(read), ==, test->pipeline);
    g_assert_cmpuint(count_steps(read), ==, count_steps(fixture->trace));
    for (guint step = 0; step <= count_steps(read); step++)
        assert_same_at(read, fixture->trace, step);

    const PhistepFault *fault = phistep_trace_get_fault(read);
    const PhistepFault *recorded = phistep_trace_get_fault(fixture->trace);
    g_assert_cmpstr(fault ? fault->message : NULL, ==, recorded ? recorded->message : NULL);
}

static void test_saved_later(Fixture *fixture, gconstpointer unused)
{
    g_autoptr(GBytes) saved = save_to_bytes(fixture->trace);

    g_assert_cmpmem(g_bytes_get_data(saved, NULL), g_bytes_get_size(saved), fixture->bytes,
                    fixture->size);
}

static void test_kept_result(Fixture *fixture, gconstpointer data)
{
    const RunCase *test = data;
    g_autoptr(PhistepTrace) trace = must_run(&(PhistepRequest){
        .path = test_file(test->file), .pipeline = test->pipeline, .keeps_result = TRUE});
    g_autoptr(GCancellable) cancelled = g_cancellable_new();
    char *invalid = NULL;

    g_cancellable_cancel(cancelled); /* so running the pipeline again would fail */

    g_autoptr(GBytes) kept =
        phistep_trace_emit(trace, count_steps(trace), &invalid, cancelled, NULL);
    g_autoptr(GBytes) rerun =
        phistep_trace_emit(fixture->trace, count_steps(trace), &invalid, NULL, NULL);
    g_assert_true(kept && g_bytes_equal(kept, rerun));
    /* The module stays out of the file, which has at most one more chunk. */
    g_autoptr(GBytes) saved = save_to_bytes(trace);
    g_assert_cmpuint(g_bytes_get_size(saved), <, fixture->size + 32);
    test_whole(&(Fixture){trace, (guint8 *)g_bytes_get_data(saved, NULL), g_bytes_get_size(saved)},
               data);
}

static void test_cut_at_every_byte(Fixture *fixture, gconstpointer unused)
{
    int n_steps = -1;

    for (gsize size = TRACE_MAGIC_SIZE; size < fixture->size; size++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(PhistepTrace) read = open_bytes(fixture->bytes, size, &error);
        if (!read) {
            g_assert_cmpint(n_steps, ==, -1);
            g_assert_error(error, PHISTEP_ERROR, PHISTEP_ERROR_INPUT);
            g_assert_nonnull(strstr(error->message, "saved.phitrace: the trace is cut short"));
            continue;
        }
        g_assert_no_error(error);
        g_assert_true(says_it_was_cut(read));
        g_assert_cmpint(count_steps(read), >=, n_steps);
        if ((int)count_steps(read) > n_steps)
            assert_same_at(read, fixture->trace, count_steps(read));
        n_steps = (int)count_steps(read);
    }
    g_assert_cmpint(n_steps, >=, count_steps(fixture->trace) / 2);
}

/* ---- Damage ---- */

static void use_function(PhistepTrace *trace, PhistepId function)
{
    g_autoptr(PhistepState) state = phistep_state_new(trace, function);

    phistep_state_seek(state, G_MAXUINT);
    g_free(dup_state_text(state));
    g_array_unref(phistep_state_check(state, function));
    phistep_state_seek(state, 0);

    g_autofree char *after = dup_state_text(state);
    g_assert_true(g_utf8_validate(after, -1, NULL));
}

static void use_all_of(PhistepTrace *trace)
{
    g_autoptr(GArray) functions = phistep_trace_list_functions(trace);

    g_free(phistep_trace_dup_opt_command(trace));
    g_strfreev(phistep_trace_dup_notes(trace));
    phistep_trace_find_function(trace, "area", NULL);
    use_function(trace, PHISTEP_WHOLE_MODULE);
    for (guint i = 0; i < functions->len; i++)
        use_function(trace, g_array_index(functions, PhistepId, i));
    for (guint step = 1; step <= count_steps(trace); step++) {
        g_autofree char *text = dup_step_text(phistep_trace_get_step(trace, 0, step));
        g_assert_true(g_utf8_validate(text, -1, NULL));
    }
}

/* Small numbers are tags, counts and ids, so they do more harm than any byte would. */
static void damage(GRand *random, GByteArray *bytes, guint start)
{
    for (int count = g_rand_int_range(random, 1, 4); count > 0; count--) {
        guint8 *byte = &bytes->data[g_rand_int_range(random, (int)start, (int)bytes->len)];
        *byte = g_rand_int_range(random, 0, g_rand_boolean(random) ? 32 : 256);
    }
}

static void open_damaged(const GByteArray *bytes)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PhistepTrace) read = open_bytes(bytes->data, bytes->len, &error);

    g_assert_true(error ? error->domain == PHISTEP_ERROR : read != NULL);
    if (read)
        use_all_of(read);
}

static guint count_rounds(void)
{
    return g_test_thorough() ? 20000 : 1000;
}

static void test_damaged_file(Fixture *fixture, gconstpointer unused)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (guint round = 0; round < count_rounds(); round++) {
        g_autoptr(GByteArray) bytes = g_byte_array_new();
        g_byte_array_append(bytes, fixture->bytes, fixture->size);
        damage(random, bytes, TRACE_MAGIC_SIZE);
        open_damaged(bytes);
    }
}

static GByteArray *unpack_records(const Fixture *fixture)
{
    return unpack_chunks(fixture->bytes + TRACE_PREAMBLE_SIZE, fixture->size - TRACE_PREAMBLE_SIZE);
}

static GByteArray *pack_records(const Fixture *fixture, const GByteArray *records)
{
    GByteArray *bytes =
        g_byte_array_append(g_byte_array_new(), fixture->bytes, TRACE_PREAMBLE_SIZE);

    append_plain_chunk(bytes, records);
    return bytes;
}

/* Checksums catch most damage to a file. This damage gets past them, to the decoder. */
static void test_damaged_records(Fixture *fixture, gconstpointer unused)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(GByteArray) records = unpack_records(fixture);
    g_autoptr(GByteArray) intact = pack_records(fixture, records);
    g_autoptr(PhistepTrace) read = open_bytes(intact->data, intact->len, NULL);

    g_assert_cmpuint(count_steps(read), ==, count_steps(fixture->trace));
    for (guint round = 0; round < count_rounds(); round++) {
        g_autoptr(GByteArray) copy = g_byte_array_new();
        damage(random, g_byte_array_append(copy, records->data, records->len), 0);

        g_autoptr(GByteArray) bytes = pack_records(fixture, copy);
        open_damaged(bytes);
    }
}

/* ---- What other releases write ---- */

static void test_unknown_records_and_fields(Fixture *fixture, gconstpointer data)
{
    g_autoptr(GByteArray) records = unpack_records(fixture);
    GString *later = g_string_new(NULL);

    for (Reader reader = {records->data, records->data + records->len}; reader.at < reader.end;) {
        gsize start = put_tag(later, 200);
        put_string(later, "a new record");
        put_length(later, start, later->len - start);

        start = put_tag(later, read_number(&reader));
        Reader fields = read_fields(&reader);
        g_string_append_len(later, (const char *)fields.at, fields.end - fields.at);
        put_string(later, "a new field");
        put_length(later, start, later->len - start);
    }

    g_autoptr(GByteArray) more = g_bytes_unref_to_array(g_string_free_to_bytes(later));
    g_autoptr(GByteArray) bytes = pack_records(fixture, more);
    test_whole(&(Fixture){fixture->trace, bytes->data, bytes->len}, data);

    g_autoptr(PhistepTrace) read = open_bytes(bytes->data, bytes->len, NULL);
    g_autoptr(GBytes) saved = save_to_bytes(read);
    g_autoptr(GByteArray) kept = unpack_records(
        &(Fixture){read, (guint8 *)g_bytes_get_data(saved, NULL), g_bytes_get_size(saved)});
    g_assert_cmpmem(kept->data, kept->len, more->data, more->len);
}

static PhistepTrace *save_and_open(PhistepTrace *trace)
{
    g_autoptr(GBytes) saved = save_to_bytes(trace);

    return must_run(&(PhistepRequest){.contents = saved});
}

static void assert_annotation_is_kept(PhistepTrace *trace)
{
    static const char *const values[] = {"refuted", "größe = 17", NULL};

    phistep_trace_annotate(trace, &(PhistepAnnotation){"test", values, 1, 7});

    g_autoptr(PhistepTrace) once = save_and_open(trace);
    g_autoptr(PhistepTrace) twice = save_and_open(once);
    g_autoptr(GPtrArray) found = phistep_trace_list_annotations(twice, 1);
    g_assert_cmpuint(found->len, ==, 1);

    const PhistepAnnotation *kept = found->pdata[0];
    g_assert_true(g_str_equal(kept->key, "test") && g_strv_equal(kept->values, values) &&
                  kept->step == 1 && kept->row == 7);
    g_assert_cmpuint(count_steps(twice), ==, count_steps(trace));
    assert_same_steps(twice, trace, count_steps(trace));
    g_assert_cmpint(phistep_trace_is_complete(twice), ==, phistep_trace_is_complete(trace));
    g_assert_true(!phistep_trace_get_fault(twice) == !phistep_trace_get_fault(trace));
}

static void test_annotated(Fixture *fixture, gconstpointer unused)
{
    g_autoptr(PhistepTrace) cut = open_bytes(fixture->bytes, fixture->size - 1, NULL);

    assert_annotation_is_kept(fixture->trace);
    assert_annotation_is_kept(cut);
}

static void test_old_versions_are_saved_again(void)
{
    for (guint version = 1; version < TRACE_VERSION; version++) {
        g_autofree char *name = g_strdup_printf("core/inputs/version-%u.phitrace", version);
        g_autoptr(PhistepTrace) trace = must_run(&(PhistepRequest){.path = test_file(name)});
        assert_annotation_is_kept(trace);
    }
}

static Encoder *start_trace(guint dialect)
{
    Encoder *encoder = encoder_new(-1);
    g_autoptr(GBytes) nothing = g_bytes_new("", 1);
    g_autoptr(GVariant) request = request_pack(&(PhistepRequest){.contents = nothing});
    PhistepRow row = {"@g", .id = 1, .level = PHISTEP_LEVEL_GLOBAL, .dialect = dialect};

    encode_preamble(encoder);
    encode_header(encoder, request, "", "");
    encode_insert(encoder, &row, 0, 0, PHISTEP_ROLE_NONE);
    encode_step(encoder, &(EncodedStep){0});
    return encoder;
}

static void test_passes_and_annotations(void)
{
    g_autoptr(Encoder) encoder = start_trace(DIALECT_LLVM_IR);
    guint outer = encode_pass(encoder, &(EncodedPass){"devirt", .parameters = "4"});

    for (guint i = 0; i < 2; i++) {
        encode_pass(encoder, &(EncodedPass){"inline", .parent = outer});
        encode_step(encoder, &(EncodedStep){.rule_is_inferred = i == 1});
    }
    encode_annotation(encoder, &(PhistepAnnotation){"fact", (const char *[]){NULL}, LATEST_STEP});
    encode_end(encoder);

    g_autoptr(GBytes) contents = encoder_steal_bytes(encoder);
    g_autoptr(PhistepTrace) trace = must_run(&(PhistepRequest){.contents = contents});
    g_autoptr(GPtrArray) annotations = phistep_trace_list_annotations(trace, 2);
    const PhistepStep *step = phistep_trace_get_step(trace, 0, 2);
    g_assert_true(step->rule_is_inferred && !phistep_trace_get_step(trace, 0, 1)->rule_is_inferred);
    g_assert_true(step->pass->parent == phistep_trace_get_pass(trace, 1) &&
                  !step->pass->parameters && !step->pass->parent->parent);
    g_assert_cmpstr(step->pass->parent->parameters, ==, "4");
    g_assert_cmpuint(annotations->len, ==, 1);
}

static void assert_refused(Encoder *encoder, const char *words)
{
    g_autoptr(GBytes) contents = encoder_steal_bytes(encoder);
    g_autoptr(GError) error = NULL;

    g_assert_null(phistep_run(&(PhistepRequest){.contents = contents}, NULL, NULL, NULL, &error));
    g_assert_nonnull(strstr(error->message, words));
}

static void test_unknown_dialect_or_fault(void)
{
    g_autoptr(Encoder) dialect = start_trace(N_DIALECTS);
    g_autoptr(Encoder) fault = start_trace(DIALECT_LLVM_IR);

    assert_refused(dialect, "a dialect that needs a newer Phistep");
    encode_fault(fault, &(EncodedFault){.kind = 100});
    assert_refused(fault, "a kind of fault that needs a newer Phistep");
}

static void test_newer_version(Fixture *fixture, gconstpointer unused)
{
    g_autoptr(GError) error = NULL;

    fixture->bytes[TRACE_MAGIC_SIZE] = TRACE_VERSION + 1;
    g_assert_null(open_bytes(fixture->bytes, fixture->size, &error));
    g_assert_error(error, PHISTEP_ERROR, PHISTEP_ERROR_INPUT);
    g_assert_nonnull(strstr(error->message, "needs a newer Phistep"));
}

static void add(const char *name, void (*test)(Fixture *, gconstpointer), gsize n_cases)
{
    for (gsize i = 0; i < n_cases; i++) {
        g_autofree char *path = g_strdup_printf("/trace-file/%s/%s", name, cases[i].name);
        g_test_add(path, Fixture, &cases[i], set_up, test, tear_down);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add("whole", test_whole, G_N_ELEMENTS(cases));
    add("saved-later", test_saved_later, G_N_ELEMENTS(cases));
    add("kept-result", test_kept_result, 3);
    add("cut-at-every-byte", test_cut_at_every_byte, 2);
    add("damaged-file", test_damaged_file, G_N_ELEMENTS(cases));
    add("damaged-records", test_damaged_records, G_N_ELEMENTS(cases));
    add("unknown-records-and-fields", test_unknown_records_and_fields, G_N_ELEMENTS(cases));
    add("annotated", test_annotated, G_N_ELEMENTS(cases));
    g_test_add_func("/trace-file/old-versions-are-saved-again", test_old_versions_are_saved_again);
    g_test_add_func("/trace-file/passes-and-annotations", test_passes_and_annotations);
    g_test_add_func("/trace-file/unknown-dialect-or-fault", test_unknown_dialect_or_fault);
    add("newer-version", test_newer_version, 1);
    return g_test_run();
}
