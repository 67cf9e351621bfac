/* What the catalogue's reader refuses, and how rows are taken apart for it. */
#include "reasons/catalogue.h"

static void test_errors(void)
{
    static const char *const cases[][2] = {
        {"[a]\nreason=r", "[a]: the key “when” is missing"},
        {"[a]\nwhen=only -\nreason=r\ntitel=t", "[a]: there is no key “titel”"},
        {"[a]\nwhen=only -\nreason={x}", "[a]: nothing has given “$x” a value"},
        {"[a]\nwhen=no - $x = add\nreason={x}", "[a]: nothing has given “$x” a value"},
        {"[a]\nwhen=- $x = add\nreason={x.size}", "[a]: there is no property “size”"},
        {"[a]\nwhen=- $x = add\nreason={x", "[a]: a “{” is not closed"},
        {"[a]\nwhen=- $x $y\nreason=r", "[a]: in “- $x $y”: a row needs an opcode, or “*”"},
        {"[a]\nwhen=+ add => sub\nreason=r", "[a]: in “+ add => sub”: only “~” takes “=>”"},
        {"[a]\nwhen=now $x = add\nreason=r",
         "[a]: in “now $x = add”: “now” needs a row that is already known"},
        {"[a]\nwhen=only -; perhaps\nreason=r", "[a]: in “perhaps”: this is no clause"},
        {"[a]\nwhen=only -\nwhen=only +", "[a]: the key “when” is given twice"},
        {"[a]\nwhen=only -\nreason=r\nbookkeeping=1", "[a]: “bookkeeping” is either true or false"},
        {"when=only -", "“when=only -” is no comment, no group, and no key of one"},
        {"[pass a]\nalgebraic=true", "[pass a]: the key “purpose” is missing"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Catalogue) catalogue = catalogue_new();
        g_autoptr(GError) error = NULL;
        g_assert_false(catalogue_read(catalogue, cases[i][0], strlen(cases[i][0]), &error));
        g_assert_cmpstr(error->message, ==, cases[i][1]);
    }
}

static void test_globs(void)
{
    g_assert_true(glob_matches("add|sub", "sub i32", 3));
    g_assert_true(glob_matches("@llvm.*.sat.*", "@llvm.uadd.sat.i8", 17));
    g_assert_false(glob_matches("add|sub", "fadd", 4));
    g_assert_false(glob_matches("a*c|b", "ab", 2));
}

/* Each case is a row, then its type, its values and its words. */
static void test_parts(void)
{
    static const char *const cases[][2] = {
        {"store volatile <2 x i8> <i8 1, i8 2>, ptr @g, align 2",
         "<2 x i8>|<i8 1, i8 2>;@g;|volatile;align 2;"},
        {"icmp samesign ult <2 x i8> splat (i8 1), zeroinitializer",
         "<2 x i8>|splat (i8 1);zeroinitializer;|samesign;ult;"},
        {"tail call i32 (ptr, ...) @printf(ptr nonnull getelementptr (i8, ptr @s, i64 1)) #2",
         "i32|@printf;getelementptr (i8, ptr @s, i64 1);|tail;nonnull;#2;"},
        {"call void @f(ptr sret({ i8, i8 }) null)", "void|@f;null;|sret({ i8, i8 });"},
        {"load ptr, ptr getelementptr inbounds inrange(-8, 8) (i8, ptr @v, i64 8)",
         "ptr|getelementptr inbounds inrange(-8, 8) (i8, ptr @v, i64 8);|"},
        {"zext nneg i8 -1 to i64", "i64|-1;|nneg;"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        IrParts *parts = ir_parts_new(&(PhistepRow){cases[i][0]});
        g_autoptr(GString) found = g_string_append_c(g_string_new(parts->type), '|');
        for (guint j = 0; j < parts->values->len; j++)
            g_string_append_printf(found, "%s;", ir_parts_get_value(parts, j)->text);
        g_string_append_c(found, '|');
        for (guint j = 0; j < parts->words->len; j++)
            g_string_append_printf(found, "%s;", g_array_index(parts->words, IrWord, j).text);
        g_assert_cmpstr(found->str, ==, cases[i][1]);
        ir_parts_free(parts);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/catalogue/errors", test_errors);
    g_test_add_func("/catalogue/globs", test_globs);
    g_test_add_func("/catalogue/parts", test_parts);
    return g_test_run();
}
