/* One function of a saved trace, read by way of its index. */
#include "helpers.h"
#include "trace/format.h"

static PhistepTrace *whole;
static GBytes *file;
static gsize index_start;

/* Passes rename, inline, clone and delete these, and change the globals and declarations. */
static GBytes *write_module(guint n_copies)
{
    GString *text = g_string_new("declare i32 @puts(ptr)\n");

    for (guint i = 0; i < n_copies; i++) {
        g_autoptr(GString) copy = g_string_new(
            "@calls# = internal global i32 0\n"
            "@limit# = internal global i32 #\n"
            "define internal i32 @_Z5scalei#(i32 %n, i32 %unused) noinline {\n"
            "  %m = mul i32 %n, 8\n  %p = call i32 @puts(ptr @calls#)\n  ret i32 %m\n}\n"
            "define internal i32 @bound#() {\n  %l = load i32, ptr @limit#\n  ret i32 %l\n}\n"
            "define i32 @sum#(i32 %n, ptr %to) {\n"
            "entry:\n  %i = alloca i32\n  store i32 0, ptr %i\n  br label %loop\n"
            "loop:\n  %old = load i32, ptr %i\n  %at = getelementptr i8, ptr %to, i32 %old\n"
            "  store i8 0, ptr %at\n  %new = add nsw i32 %old, 1\n  store i32 %new, ptr %i\n"
            "  %more = icmp slt i32 %new, %n\n  br i1 %more, label %loop, label %done\n"
            "done:\n  %b = call i32 @bound#()\n  %x = add i32 %b, %new\n"
            "  %s = call i32 @_Z5scalei#(i32 %x, i32 %n)\n  ret i32 %s\n}\n");
        g_autofree char *number = g_strdup_printf("%u", i);
        g_string_replace(copy, "#", number, 0);
        g_string_append(text, copy->str);
    }
    return g_string_free_to_bytes(text);
}

static PhistepTrace *open_function(GBytes *contents, const char *name, GError **error)
{
    return phistep_run(&(PhistepRequest){.contents = contents, .only_function = name}, NULL, NULL,
                       NULL, error);
}

static gboolean is_excerpt(PhistepTrace *trace)
{
    return phistep_trace_count_steps(trace, 0) < phistep_trace_count_steps(whole, 0);
}

/* With the edits that an excerpt must have. A function's or global's neighbour is not among that.
 */
static char *dup_step_as_shown(const PhistepStep *step, PhistepId function)
{
    g_autoptr(GArray) edits = g_array_new(FALSE, FALSE, sizeof(PhistepEdit));
    PhistepStep shown = *step;

    for (guint i = 0; i < step->n_edits; i++) {
        PhistepEdit edit = step->edits[i];
        const PhistepRow *row = phistep_edit_get_row(&edit);
        if (row->level >= PHISTEP_LEVEL_FUNCTION)
            edit.from.previous = edit.to.previous = NULL;
        if (edit.function == function ||
            (row->level >= PHISTEP_LEVEL_FUNCTION && !(row->flags & PHISTEP_ROW_DEFINITION)))
            g_array_append_val(edits, edit);
    }
    shown.edits = (const PhistepEdit *)edits->data;
    shown.n_edits = edits->len;
    return dup_step_text(&shown);
}

static char *dup_all_of(PhistepTrace *trace, PhistepId function)
{
    g_autoptr(PhistepState) state = phistep_state_new(trace, function);
    GString *text = g_string_new(phistep_trace_get_function_name(trace, function));

    for (guint i = 1; i <= phistep_trace_count_steps(trace, function); i++) {
        const PhistepStep *step = phistep_trace_get_step(trace, function, i);
        g_autofree char *shown = dup_step_as_shown(step, function);
        g_autofree char *before = dup_state_text(state);
        g_string_append_printf(text, "%s%s%u %u %u\n", before, shown, step->pass->number,
                               step->pass->first_step, step->n_links);
        phistep_state_seek(state, i);
    }
    return g_string_free(text, FALSE);
}

static void assert_as_whole(PhistepTrace *trace, PhistepId function)
{
    g_autofree char *text = dup_all_of(trace, function);
    g_autofree char *expected = dup_all_of(whole, function);

    g_assert_cmpstr(text, ==, expected);
}

static void test_each_function(void)
{
    g_autoptr(GArray) functions = phistep_trace_list_functions(whole);

    for (guint i = 0; i < functions->len; i++) {
        const char *name =
            phistep_trace_get_function_name(whole, g_array_index(functions, PhistepId, i));
        PhistepId function = phistep_trace_find_function(whole, name, NULL);
        if (!function)
            continue;

        g_autoptr(PhistepTrace) part = open_function(file, name, NULL);
        g_autoptr(GArray) listed = phistep_trace_list_functions(part);
        g_assert_true(is_excerpt(part) && phistep_trace_is_complete(part));
        g_assert_cmpuint(phistep_trace_find_function(part, name, NULL), ==, function);
        g_assert_cmpmem(listed->data, listed->len * sizeof function, functions->data,
                        functions->len * sizeof function);
        g_assert_cmpuint(phistep_trace_count_passes(part), ==, phistep_trace_count_passes(whole));
        assert_as_whole(part, function);
    }
}

static void test_other_functions_are_absent(void)
{
    g_autoptr(PhistepTrace) part = open_function(file, "sum3", NULL);
    PhistepId other = phistep_trace_find_function(part, "sum4", NULL);
    g_autoptr(PhistepState) state = phistep_state_new(part, other);
    g_autoptr(GError) error = NULL;

    g_assert_cmpuint(phistep_trace_count_steps(part, other), ==, 0);
    g_assert_null(phistep_state_get_functions(state));
    g_assert_false(phistep_trace_save(part, "unwritten.phitrace", &error));
    g_assert_nonnull(strstr(error->message, "Only one function"));
}

static void test_annotation(void)
{
    PhistepId function = phistep_trace_find_function(whole, "sum3", NULL);
    guint number = phistep_trace_get_step(whole, function, 2)->number;
    g_autoptr(PhistepTrace) copy = open_function(file, NULL, NULL);

    phistep_trace_annotate(
        copy, &(PhistepAnnotation){"verdict", (const char *[]){"proved", NULL}, number});

    g_autoptr(GBytes) saved = save_to_bytes(copy);
    g_autoptr(PhistepTrace) part = open_function(saved, "sum3", NULL);
    g_autoptr(GPtrArray) found = phistep_trace_list_annotations(part, number);
    g_assert_true(is_excerpt(part) && found->len == 1);
    g_assert_cmpstr(((PhistepAnnotation *)found->pdata[0])->values[0], ==, "proved");
}

static void test_file_of_version_3(void)
{
    g_autoptr(PhistepTrace) part = must_run(&(PhistepRequest){
        .path = test_file("core/inputs/version-3.phitrace"), .only_function = "total"});
    g_autoptr(GPtrArray) found = phistep_trace_list_annotations(part, 5);

    g_assert_cmpuint(phistep_trace_count_steps(part, PHISTEP_WHOLE_MODULE), <, 300);
    g_assert_cmpuint(found->len, ==, 1);
    g_assert_cmpstr(((PhistepAnnotation *)found->pdata[0])->values[1], ==, "größe");
}

static void test_cut_index(void)
{
    PhistepId function = phistep_trace_find_function(whole, "sum3", NULL);
    gsize sizes[] = {index_start, index_start + 5, index_start + 50, g_bytes_get_size(file) - 1};

    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(GBytes) cut = g_bytes_new_from_bytes(file, 0, sizes[i]);
        g_autoptr(PhistepTrace) read = open_function(cut, "sum3", NULL);
        g_assert_true(!is_excerpt(read) && phistep_trace_is_complete(read));
        assert_as_whole(read, function);
    }
}

/* Also in the index, and in chunks that the function does not need. */
static void test_damage_anywhere(void)
{
    PhistepId function = phistep_trace_find_function(whole, "sum3", NULL);
    gsize size = g_bytes_get_size(file);
    guint n_refused = 0;

    for (gsize i = 0; i < 100; i++) {
        guint8 *bytes = g_memdup2(g_bytes_get_data(file, NULL), size);
        bytes[size - 1 - i * (size / 100)] ^= 0x10;

        g_autoptr(GBytes) damaged = g_bytes_new_take(bytes, size);
        g_autoptr(GError) error = NULL;
        g_autoptr(PhistepTrace) read = open_function(damaged, "sum3", &error);
        n_refused += error && strstr(error->message, "the trace is damaged");
        if (read && phistep_trace_is_complete(read))
            assert_as_whole(read, function);
    }
    g_assert_cmpuint(n_refused, >=, 90);
}

/* Zstandard's checksum does not catch this damage. */
static void test_wrong_index(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    const guint8 *bytes = g_bytes_get_data(file, NULL);
    g_autoptr(GByteArray) index =
        unpack_chunks(bytes + index_start, g_bytes_get_size(file) - index_start);
    guint n_read_whole = 0;

    for (guint round = 0; round < (g_test_thorough() ? 20000 : 300); round++) {
        GByteArray *copy = g_byte_array_append(g_byte_array_new(), bytes, index_start);
        append_plain_chunk(copy, index);
        copy->data[copy->len - 1 - g_rand_int_range(random, 0, (int)index->len)] =
            g_rand_int_range(random, 0, round % 2 ? 32 : 256);

        g_autoptr(GBytes) wrong = g_byte_array_free_to_bytes(copy);
        g_autoptr(GError) error = NULL;
        g_autoptr(PhistepTrace) read = open_function(wrong, "sum3", &error);
        g_assert_no_error(error);
        g_free(dup_all_of(read, phistep_trace_find_function(read, "sum3", NULL)));
        n_read_whole += !is_excerpt(read);
    }
    g_assert_cmpuint(n_read_whole, >, 0);
}

static void test_index_of_another_file(void)
{
    gsize size = g_bytes_get_size(file);
    const guint8 *bytes = g_bytes_get_data(file, NULL);
    GByteArray *other = g_byte_array_append(g_byte_array_new(), bytes, TRACE_PREAMBLE_SIZE);
    g_autoptr(GByteArray) records =
        unpack_chunks(bytes + TRACE_PREAMBLE_SIZE, index_start - TRACE_PREAMBLE_SIZE);

    append_plain_chunk(other, records);

    g_autoptr(GBytes) joined = g_byte_array_free_to_bytes(
        g_byte_array_append(other, bytes + index_start, size - index_start));
    g_autoptr(PhistepTrace) read = open_function(joined, "sum3", NULL);
    g_assert_false(is_excerpt(read));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);

    g_autoptr(GBytes) module = write_module(60);
    g_autoptr(PhistepTrace) trace = whole =
        must_run(&(PhistepRequest){.contents = module, .pipeline = "O2"});
    g_autoptr(GBytes) saved = file = save_to_bytes(whole);
    const guint8 *bytes = g_bytes_get_data(file, NULL);

    for (gsize at = TRACE_PREAMBLE_SIZE; at < g_bytes_get_size(file);
         at += TRACE_CHUNK_HEADER_SIZE + get_uint32(bytes + at))
        index_start = at;
    g_test_add_func("/index/each-function", test_each_function);
    g_test_add_func("/index/other-functions-are-absent", test_other_functions_are_absent);
    g_test_add_func("/index/annotation", test_annotation);
    g_test_add_func("/index/file-of-version-3", test_file_of_version_3);
    g_test_add_func("/index/cut", test_cut_index);
    g_test_add_func("/index/damage-anywhere", test_damage_anywhere);
    g_test_add_func("/index/wrong", test_wrong_index);
    g_test_add_func("/index/of-another-file", test_index_of_another_file);
    return g_test_run();
}
