#include "ir/constants.h"

static void test_types_are_dropped(void)
{
    static const char *const cases[][2] = {
        {"i32 -6", "-6"},
        {"void", "void"},
        {"double 1.500000e+00", "1.500000e+00"},
        {"ptr addrspace(3) null", "null"},
        {"ptr @\"a, b\"+4", "@\"a, b\"+4"},
        {"<2 x i8> <i8 1, i8 poison>", "<1, poison>"},
        {"{ i8, [1 x i1] } { i8 1, [1 x i1] [i1 true] }", "{1, [true]}"},
        {"<{ i8, i8 }> <{ i8 1, i8 2 }>", "<{1, 2}>"},
        {"{} {}", "{}"},
    };

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *untyped = ir_dup_untyped_constant(cases[i][0]);
        g_assert_cmpstr(untyped, ==, cases[i][1]);
    }
}

static void test_lists_are_split_outside_brackets(void)
{
    g_auto(GStrv) three = ir_split_constants(" 3,<i8 1, i8 2> , @\"a,b\"");
    g_auto(GStrv) none = ir_split_constants("  ");

    g_assert_cmpstrv(three, ((const char *[]){"3", "<i8 1, i8 2>", "@\"a,b\"", NULL}));
    g_assert_null(none[0]);
}

static void test_a_name_is_not_poison(void)
{
    g_assert_true(ir_constant_has_poison("<1, poison>"));
    g_assert_false(ir_constant_has_poison("@poison"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/constants/untyped", test_types_are_dropped);
    g_test_add_func("/constants/split", test_lists_are_split_outside_brackets);
    g_test_add_func("/constants/poison", test_a_name_is_not_poison);
    return g_test_run();
}
