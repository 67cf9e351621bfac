/* How rows are spelt. A changed word is written {so}, and a struck one ~so~. */
#include "scene/text/listing.h"

typedef struct {
    const char *name;
    PhistepRowFlags flags;
    const char *old_text; /* or NULL */
    const char *text;
    const char *expected;
} Case;

#define LONG_CALL(last)                                                                            \
    "call void @record(i32 %first_argument, i32 %second_argument, i32 %third_argument, "           \
    "i32 %fourth_argument, i32 %fifth_argument, i32 " last ")"
#define CASES(a, b, c) "\n  i8 " a ", label %" a "\n  i8 " b ", label %" b "\n  i8 " c ", label %" c
#define BIG_SWITCH(ninth)                                                                          \
    "switch i8 %c, label %0 [" CASES("1", "2", "3") CASES("4", "5", "6") CASES("7", "8", ninth)    \
        CASES("10", "11", "12") "\n]"

static const Case cases[] = {
    {"hides-details", 0, NULL, "%v = load i32, ptr %p, align 4, !tbaa !3, !noundef !4",
     "%v = load i32, ptr %p"},
    {"hides-attributes", 0, NULL,
     "%v = call noundef range(i32 0, 9) i32 @f(ptr nonnull align 8 dereferenceable(4) %p) #2",
     "%v = call i32 @f(ptr %p)"},
    {"keeps-metadata-operands", 0, NULL, "call void @scope(metadata !5), !dbg !9",
     "call void @scope(metadata !5)"},
    {"keeps-strings", 0, NULL, "call void asm \"nop, align 4 #1\", \"\"()",
     "call void asm \"nop, align 4 #1\", \"\"()"},
    {"shows-changed-detail", 0, "store i32 0, ptr %p, align 4, !tbaa !3",
     "store i32 0, ptr %p, align 16, !tbaa !3", "store i32 0, ptr %p, align ~4~ {16}"},
    {"shows-dropped-detail", 0, "%v = load i8, ptr %p, align 1, !range !2",
     "%v = load i8, ptr %p, align 1", "%v = load i8, ptr %p~,~ ~!range~ ~!2~"},
    {"changed-operand", 0, "%r = add nsw i32 %a, %b", "%r = add i32 %a, 7",
     "%r = add ~nsw~ i32 %a, ~%b~ {7}"},
    {"dropped-input", PHISTEP_ROW_PHI, "%p = phi i8 [ 1, %a ], [ 2, %b ]", "%p = phi i8 [ 2, %b ]",
     "%p = phi i8 ~[~ ~1~~,~ ~%a~ ~]~~,~ [ 2, %b ]"},
    {"wraps-phi", PHISTEP_ROW_PHI, NULL,
     "%p = phi [2 x i8] [ %from_the_left, %left ], [ %from_the_right, %right ], [ poison, %c ]",
     "%p = phi [2 x i8] [ %from_the_left, %left ],\n"
     "                  [ %from_the_right, %right ],\n"
     "                  [ poison, %c ]"},
    {"joins-small-switch", PHISTEP_ROW_TERMINATOR, NULL,
     "switch i8 %c, label %d [\n  i8 1, label %a\n]", "switch i8 %c, label %d [ i8 1, label %a ]"},
    {"shortens-big-switch", PHISTEP_ROW_TERMINATOR, BIG_SWITCH("9"), BIG_SWITCH("99"),
     "switch i8 %c, label %0 [\n    i8 1, label %1\n    i8 2, label %2\n    i8 3, label %3\n"
     "    i8 4, label %4\n    i8 5, label %5\n    i8 6, label %6\n    … 2 more\n"
     "    i8 ~9~ {99}, label ~%9~ {%99}\n    … 2 more\n    i8 12, label %12 ]"},
    {"shortens-long-line", 0, LONG_CALL("1"), LONG_CALL("2"),
     "call void @record(i32 %first_argument, i32 %second_argument, i32 %third_argument, "
     "i32 … i32 ~1~ {2})"},
    {"decodes-scripts", 0, NULL, "ret i8 %\"\\CE\\B1\"", "ret i8 %\"α\""},
    {"keeps-bad-bytes", 0, NULL, "ret i8 %\"\\FF\\0A\"", "ret i8 %\"\\FF\\0A\""},
};

static void append_line(GString *out, const Line *line)
{
    guint done = 0;

    for (const Span *span = line->spans; span < line->spans + line->n_spans; span++) {
        const char *marks = span->flags & TEXT_STRUCK    ? "~~"
                            : span->flags & TEXT_CHANGED ? "{}"
                                                         : "";
        g_string_append_len(out, line->text + done, span->start - done);
        g_string_append_printf(out, "%.1s%.*s%s", marks, (int)span->length,
                               line->text + span->start, marks + (*marks != '\0'));
        done = span->start + span->length;
    }
}

static void test_case(gconstpointer data)
{
    const Case *example = data;
    PhistepRow old_row = {example->old_text, .flags = example->flags};
    PhistepRow row = {example->text, .flags = example->flags};
    g_autoptr(Listing) listing = listing_new(&(Spelling){.mangled = TRUE},
                                             old_row.text ? &old_row : NULL, &row, DIFF_SIDE_BOTH);
    g_autoptr(GString) out = g_string_new(NULL);

    for (guint i = 0; i < listing->n_lines; i++)
        append_line(g_string_append(out, i > 0 ? "\n" : ""), &listing->lines[i]);
    g_assert_cmpstr(out->str, ==, example->expected);
}

static void test_machine_flags(gconstpointer data)
{
    const char *const *texts = data;
    PhistepRow old_row = {texts[0], .dialect = 1, .level = PHISTEP_LEVEL_INSTRUCTION};
    PhistepRow row = old_row;
    g_autoptr(GString) out = g_string_new(NULL);

    row.text = texts[1];
    g_autoptr(Listing) listing =
        listing_new(&(Spelling){.mangled = TRUE}, &old_row, &row, DIFF_SIDE_AFTER);
    append_line(out, listing->lines);
    g_assert_cmpstr(out->str, ==, texts[2]);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/listing/", cases[i].name, NULL);
        g_test_add_data_func(path, &cases[i], test_case);
    }
    g_test_add_data_func(
        "/listing/machine-flags/alone",
        (const char *[]){"PUSH64r $rax", "PUSH64r killed $rax", "PUSH64r {killed} $rax"},
        test_machine_flags);
    g_test_add_data_func(
        "/listing/machine-flags/with-operand",
        (const char *[]){"PUSH64r %1", "PUSH64r killed renamable $rax", "PUSH64r {$rax}"},
        test_machine_flags);
    return g_test_run();
}
