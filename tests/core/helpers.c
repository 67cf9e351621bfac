#include "helpers.h"

#include "trace/decode/chunks.h"

const char *test_file(const char *name)
{
    return g_test_get_filename(G_TEST_DIST, name, NULL);
}

PhistepTrace *must_run(const PhistepRequest *request)
{
    g_autoptr(GError) error = NULL;
    PhistepTrace *trace = phistep_run(request, NULL, NULL, NULL, &error);

    g_assert_no_error(error);
    g_assert_nonnull(trace);
    return trace;
}

char *dup_function_text(const PhistepState *state, PhistepId function)
{
    const PhistepNode *node = phistep_state_lookup(state, function);
    GString *text = g_string_new(NULL);

    if (node)
        phistep_function_print(node, text);
    return g_string_free(text, FALSE);
}

static void assert_linked(const PhistepState *state, const PhistepNode *first,
                          const PhistepNode *parent)
{
    const PhistepNode *previous = NULL;

    for (const PhistepNode *node = first; node; previous = node, node = node->next) {
        g_assert_true(node->parent == parent && node->previous == previous);
        g_assert_true(phistep_state_lookup(state, node->row->id) == node);
        assert_linked(state, node->first_child, node);
    }
}

char *dup_state_text(const PhistepState *state)
{
    GString *text = g_string_new(NULL);

    assert_linked(state, phistep_state_get_functions(state), NULL);
    for (const PhistepNode *node = phistep_state_get_functions(state); node; node = node->next)
        phistep_function_print(node, text);
    return g_string_free(text, FALSE);
}

static void append_phrase(GString *out, const PhistepPhrase *phrase)
{
    g_autofree char *text = phistep_phrase_dup_text(phrase);
    g_string_append_printf(out, "%s\n", text ?: "-");
}

static void append_strings(GString *out, const char *const *strings)
{
    for (; *strings; strings++)
        g_string_append_printf(out, "%s\n", *strings);
}

static void append_edit(GString *out, const PhistepEdit *edit)
{
    const PhistepRow *rows[] = {edit->old_row,       edit->new_row,   edit->from.parent,
                                edit->from.previous, edit->to.parent, edit->to.previous};

    g_string_append_printf(out, "%s %u %u", phistep_edit_get_kind(edit), edit->role,
                           edit->function);
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *name = rows[i] ? phistep_row_dup_name(rows[i]) : NULL;
        g_string_append_printf(out, " | %s %s", name ?: "-", rows[i] ? rows[i]->text : "-");
    }
    g_string_append_c(out, '\n');
}

char *dup_step_text(const PhistepStep *step)
{
    GString *out = g_string_new(NULL);

    g_string_append_printf(out, "%u %s %u %s %s:%u\n", step->number, step->pass->name,
                           step->function, step->rule, step->source_file ?: "-", step->source_line);
    append_phrase(out, step->summary);
    append_phrase(out, step->why);
    append_phrase(out, step->point);
    append_strings(out, step->stack);
    append_strings(out, step->remarks);
    for (guint i = 0; i < step->n_subjects; i++)
        g_string_append_printf(out, "about %u\n", step->subjects[i]);
    for (guint i = 0; step->frame && i < step->frame->n_fields; i++)
        append_phrase(out, step->frame->fields[i].content);
    for (guint i = 0; i < step->n_edits; i++)
        append_edit(out, &step->edits[i]);
    for (guint i = 0; i < step->n_debug_edits; i++)
        g_string_append_printf(out, "%s => %s\n", step->debug_edits[i].old_text ?: "-",
                               step->debug_edits[i].new_text ?: "-");
    return g_string_free(out, FALSE);
}

void assert_same_steps(PhistepTrace *trace, PhistepTrace *other, guint n_steps)
{
    for (guint number = 1; number <= n_steps; number++) {
        g_autofree char *text = dup_step_text(phistep_trace_get_step(trace, 0, number));
        g_autofree char *expected = dup_step_text(phistep_trace_get_step(other, 0, number));
        g_assert_cmpstr(text, ==, expected);
    }
}

GBytes *save_to_bytes(PhistepTrace *trace)
{
    g_autoptr(GFileIOStream) stream = NULL;
    g_autoptr(GFile) file = g_file_new_tmp(NULL, &stream, NULL);

    g_assert_true(phistep_trace_save(trace, g_file_peek_path(file), NULL));

    GBytes *saved = g_file_load_bytes(file, NULL, NULL, NULL);
    g_assert_true(g_file_delete(file, NULL, NULL));
    return saved;
}

guint32 get_uint32(const guint8 *bytes)
{
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (guint32)bytes[3] << 24;
}

static gboolean append_records(guint8 *records, gsize size, gpointer all)
{
    g_assert_nonnull(records);
    g_byte_array_append(all, records, size);
    g_free(records);
    return TRUE;
}

GByteArray *unpack_chunks(const guint8 *bytes, gsize size)
{
    GByteArray *records = g_byte_array_new();

    chunks_unpack(bytes, size, append_records, records);
    return records;
}

void append_plain_chunk(GByteArray *file, const GByteArray *records)
{
    guint32 header[] = {GUINT32_TO_LE(records->len), GUINT32_TO_LE(records->len)};

    g_byte_array_append(file, (const guint8 *)header, sizeof header);
    g_byte_array_append(file, records->data, records->len);
}
