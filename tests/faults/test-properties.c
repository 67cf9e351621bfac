/* What holds of any trace, tried on functions from llvm-stress. `-m thorough` tries more seeds. */
#include "../core/helpers.h"

#include <glib/gstdio.h>

static PhistepTrace *record_random_function(guint seed)
{
    g_autofree char *option = g_strdup_printf("-seed=%u", seed);
    char *text = NULL;

    g_assert_true(g_spawn_sync(NULL, (char *[]){LLVM_STRESS, option, "-size=150", NULL}, NULL, 0,
                               NULL, NULL, &text, NULL, NULL, NULL));

    g_autoptr(GBytes) contents = g_bytes_new_take(text, strlen(text));
    return must_run(&(PhistepRequest){
        .contents = contents,
        .pipeline =
            seed % 2 ? "O2" : "debugify,simplifycfg,sroa,explain-scalarizer,gvn,instcombine",
    });
}

/* Leaves the state at its last step. */
static GPtrArray *replay_in_order(PhistepState *state, guint n_steps)
{
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);

    for (guint step = 0; step <= n_steps; step++) {
        phistep_state_seek(state, step);
        g_ptr_array_add(texts, dup_state_text(state));
    }
    return texts;
}

static void assert_at(PhistepState *state, guint step, const GPtrArray *texts)
{
    phistep_state_seek(state, step);

    g_autofree char *text = dup_state_text(state);
    g_assert_cmpstr(text, ==, texts->pdata[step]);
}

static PhistepTrace *write_then_read(PhistepTrace *trace)
{
    g_autofree char *path = NULL;

    g_close(g_file_open_tmp("phistep-XXXXXX", &path, NULL), NULL);
    g_assert_true(phistep_trace_save(trace, path, NULL));

    PhistepTrace *read = must_run(&(PhistepRequest){.path = path});
    g_assert_no_errno(g_remove(path));
    return read;
}

static void test_seed(gconstpointer seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(GPOINTER_TO_UINT(seed));
    g_autoptr(PhistepTrace) trace = record_random_function(GPOINTER_TO_UINT(seed));
    g_autoptr(PhistepState) state = phistep_state_new(trace, PHISTEP_WHOLE_MODULE);
    guint n_steps = phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE);
    g_autoptr(GPtrArray) texts = replay_in_order(state, n_steps);

    g_assert_cmpuint(n_steps, >, 10);
    for (guint step = n_steps; step-- > 0;)
        assert_at(state, step, texts);

    g_autoptr(PhistepTrace) read = write_then_read(trace);
    g_autoptr(PhistepState) read_state = phistep_state_new(read, PHISTEP_WHOLE_MODULE);
    g_assert_cmpuint(phistep_trace_count_steps(read, PHISTEP_WHOLE_MODULE), ==, n_steps);
    assert_same_steps(read, trace, n_steps);
    for (guint round = 0; round < 200; round++)
        assert_at(round % 2 ? state : read_state, g_rand_int(random) % texts->len, texts);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (guint seed = 0; seed < (g_test_thorough() ? 500 : 10); seed++) {
        g_autofree char *path = g_strdup_printf("/properties/seed-%u", seed);
        g_test_add_data_func(path, GUINT_TO_POINTER(seed), test_seed);
    }
    return g_test_run();
}
