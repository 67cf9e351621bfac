/* However a state comes to a step, it finds the same IR there. */
#include "helpers.h"

static const RunCase cases[] = {
    {"O2", "core/inputs/program.ll", "O2"},
    {"module-passes", "core/inputs/program.ll", "globalopt,deadargelim,instnamer,inline,mergefunc"},
    {"extracted-loop", "core/inputs/program.ll", "mem2reg,loop-rotate,loop-extract,O1"},
    {"debug-records", "core/inputs/debug-info.ll", "O2"},
    {"debug-records-that-move", "core/inputs/program.ll",
     "debugify,mem2reg,loop-rotate,loop-extract,O2,strip"},
    {"cloned-functions", "passes/coro-split/phis.ll", "O2"},
    {"explained-pass", "passes/coro-split/phis.ll", "explain-coro-split"},
    {"malformed", "core/inputs/program.ll", "function(mem2reg),trigger-verifier-error"},
};

typedef struct {
    PhistepTrace *trace;
    PhistepState *state;
    GPtrArray *texts; /* the module at each step, going forwards one at a time */
} Fixture;

static void set_up(Fixture *fixture, gconstpointer data)
{
    const RunCase *test = data;

    fixture->trace =
        must_run(&(PhistepRequest){.path = test_file(test->file), .pipeline = test->pipeline});
    fixture->state = phistep_state_new(fixture->trace, PHISTEP_WHOLE_MODULE);
    fixture->texts = g_ptr_array_new_with_free_func(g_free);
    for (guint step = 0; step <= phistep_trace_count_steps(fixture->trace, 0); step++) {
        phistep_state_seek(fixture->state, step);
        g_ptr_array_add(fixture->texts, dup_state_text(fixture->state));
    }
    g_assert_cmpuint(fixture->texts->len, >, 4);
}

static void tear_down(Fixture *fixture, gconstpointer unused)
{
    g_ptr_array_unref(fixture->texts);
    phistep_trace_unref(fixture->trace);
    phistep_state_free(fixture->state);
}

static void assert_seek(Fixture *fixture, guint step)
{
    guint reached = MIN(step, fixture->texts->len - 1);

    phistep_state_seek(fixture->state, step);
    g_autofree char *text = dup_state_text(fixture->state);
    g_assert_cmpuint(phistep_state_get_step(fixture->state), ==, reached);
    g_assert_cmpstr(text, ==, fixture->texts->pdata[reached]);
}

static void test_back(Fixture *fixture, gconstpointer unused)
{
    for (guint step = fixture->texts->len; step-- > 0;)
        assert_seek(fixture, step);
}

static void test_any_seek(Fixture *fixture, gconstpointer unused)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (guint round = 0; round < 300; round++)
        assert_seek(fixture, g_rand_int_range(random, 0, (int)fixture->texts->len + 3));
}

static void assert_function_alone(Fixture *fixture, PhistepState *alone, PhistepId function,
                                  guint number)
{
    phistep_state_seek(fixture->state, number);
    phistep_state_seek(alone, phistep_trace_locate_step(fixture->trace, function, number));

    g_autofree char *expected = dup_function_text(fixture->state, function);
    g_autofree char *text = dup_state_text(alone);
    g_assert_cmpstr(text, ==, expected);
}

static void test_one_function(Fixture *fixture, gconstpointer unused)
{
    g_autoptr(GArray) functions = phistep_trace_list_functions(fixture->trace);

    g_assert_cmpuint(functions->len, >, 0);
    for (guint i = 0; i < functions->len; i++) {
        PhistepId function = g_array_index(functions, PhistepId, i);
        g_autoptr(PhistepState) alone = phistep_state_new(fixture->trace, function);
        for (guint number = 0; number < fixture->texts->len; number++)
            assert_function_alone(fixture, alone, function, number);
        for (guint number = fixture->texts->len; number-- > 0;)
            assert_function_alone(fixture, alone, function, number);
        g_assert_null(phistep_trace_get_step(fixture->trace, function, 0));
    }
}

/* A rename must reach every user, and a function that gains a body must say so. */
static void assert_rows_are_current(const PhistepState *state, const PhistepNode *first)
{
    for (const PhistepNode *node = first; node; node = node->next) {
        const PhistepRow *row = node->row;
        if (row->level == PHISTEP_LEVEL_FUNCTION && node->first_child)
            g_assert_true(g_str_has_prefix(row->text, "define "));
        for (const PhistepRef *ref = row->refs; ref < row->refs + row->n_refs; ref++) {
            const PhistepNode *used = phistep_state_lookup(state, ref->id);
            if (!used)
                continue;
            g_autofree char *spelt = g_strndup(row->text + ref->start, ref->length);
            g_autofree char *name =
                g_strndup(used->row->text + used->row->name_start, used->row->name_length);
            g_assert_cmpstr(spelt, ==, name);
        }
        assert_rows_are_current(state, node->first_child);
    }
}

static void test_rows(Fixture *fixture, gconstpointer unused)
{
    for (guint step = 0; step < fixture->texts->len; step++) {
        phistep_state_seek(fixture->state, step);
        assert_rows_are_current(fixture->state, phistep_state_get_functions(fixture->state));
    }
}

static void add(const char *name, void (*test)(Fixture *, gconstpointer))
{
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strdup_printf("/replay/%s/%s", name, cases[i].name);
        g_test_add(path, Fixture, &cases[i], set_up, test, tear_down);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add("back", test_back);
    add("any-seek", test_any_seek);
    add("one-function", test_one_function);
    add("rows", test_rows);
    return g_test_run();
}
