/* A step's diff as text, checked against the replay on either side of it. */
#include "../picture/traces.h"
#include "analysis/unified-diff.h"

/* The lines that are not blank, less those with the mark `hidden`. */
static char *dup_lines(const UnifiedDiff *unified, gboolean with_signs, Mark hidden)
{
    GString *out = g_string_new(NULL);

    for (guint i = 0; i < unified->lines->len; i++) {
        const DiffLine *line = &g_array_index(unified->lines, DiffLine, i);
        const char *text = unified->text->str + line->start;
        if (line->row)
            g_assert_cmpint(text[MAX(-line->offset, 0)], ==, line->row->text[MAX(line->offset, 0)]);
        if (with_signs && line->length > 0)
            g_string_append_c(out, mark_get_style(line->mark)->ascii_sign ?: ' ');
        if (line->length > 0 && line->mark != hidden)
            g_string_append_len(out, text, line->length + 1);
    }
    return g_string_free(out, FALSE);
}

static void test_deleted_block(void)
{
    g_autoptr(PhistepTrace) trace = record_text("define i32 @f() {\n"
                                                "entry: br label %last\n"
                                                "last: ret i32 1\n"
                                                "}",
                                                "simplifycfg");
    PhistepId function = phistep_trace_find_function(trace, "f", NULL);
    g_autoptr(PhistepState) state = phistep_state_new(trace, function);
    g_autoptr(UnifiedDiff) unified = unified_diff_new(trace, state, function, 1, TRUE);
    g_autofree char *text = dup_lines(unified, TRUE, N_MARKS);

    g_assert_cmpstr(text, ==,
                    " define i32 @f() {\n"
                    " entry:\n"
                    "-  br label %last\n"
                    ">  ret i32 1\n"
                    "-last:\n"
                    " }\n");
    g_assert_cmpint(mark_of_step(phistep_trace_get_step(trace, function, 1)), ==, MARK_CHANGED);
}

static void test_every_step(void)
{
    g_autoptr(PhistepTrace) trace = record_shapes("O2");
    PhistepId function = phistep_trace_find_function(trace, "grid", NULL);
    g_autoptr(PhistepState) state = phistep_state_new(trace, function);

    g_assert_cmpuint(phistep_trace_count_steps(trace, function), >, 10);
    for (guint step = 0; step <= phistep_trace_count_steps(trace, function); step++) {
        g_autoptr(UnifiedDiff) unified = unified_diff_new(trace, state, function, step, TRUE);
        g_autofree char *after = dup_lines(unified, FALSE, MARK_DELETED);
        g_autoptr(GString) printed = g_string_new(NULL);

        phistep_function_print(phistep_state_lookup(state, function), printed);
        g_string_replace(printed, "\n\n", "\n", 0);
        g_assert_cmpstr(after, ==, printed->str);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/diff/deleted-block", test_deleted_block);
    g_test_add_func("/diff/every-step", test_every_step);
    return g_test_run();
}
