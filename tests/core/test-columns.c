/* Chunks that are stored in columns. */
#include "helpers.h"
#include "trace/decode/columns.h"
#include "trace/format.h"

static const RunCase cases[] = {
    {"ir", "core/inputs/program.ll", "O2"},
    {"debug-records", "core/inputs/debug-info.ll", "mem2reg,instcombine"},
    {"frame", "passes/coro-split/phis.ll", "explain-coro-split"},
    {"machine", "core/inputs/program.ll", "llc"},
};

typedef struct {
    GByteArray *records;
    GString *columns[N_COLUMNS];
} Fixture;

static gboolean split(Fixture *fixture, const GByteArray *records)
{
    for (guint i = 0; i < N_COLUMNS; i++)
        g_string_truncate(fixture->columns[i], 0);
    return columns_split(records->data, records->len, fixture->columns);
}

static void set_up(Fixture *fixture, gconstpointer data)
{
    const RunCase *test = data;
    g_autoptr(PhistepTrace) trace = must_run(&(PhistepRequest){
        .path = test_file(test->file), .pipeline = test->pipeline, .triple = "x86_64"});
    g_autoptr(GBytes) file = save_to_bytes(trace);
    gsize size = 0;
    const guint8 *bytes = g_bytes_get_data(file, &size);

    fixture->records = unpack_chunks(bytes + TRACE_PREAMBLE_SIZE, size - TRACE_PREAMBLE_SIZE);
    for (guint i = 0; i < N_COLUMNS; i++)
        fixture->columns[i] = g_string_new(NULL);
    g_assert_true(split(fixture, fixture->records));
}

static void tear_down(Fixture *fixture, gconstpointer unused)
{
    g_byte_array_unref(fixture->records);
    for (guint i = 0; i < N_COLUMNS; i++)
        g_string_free(fixture->columns[i], TRUE);
}

static guint count_rounds(void)
{
    return g_test_thorough() ? 20000 : 100;
}

static void damage(GRand *random, guint8 *bytes, gsize size)
{
    if (size > 0)
        bytes[g_rand_int_range(random, 0, (int)size)] ^= 1 << g_rand_int_range(random, 0, 8);
}

/* Zstandard's checksums would catch this damage in a file. */
static void test_damaged_columns(Fixture *fixture, gconstpointer unused)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    guint n_refused = 0;

    for (guint round = 0; round < count_rounds(); round++) {
        Reader columns[N_COLUMNS];
        g_autoptr(GPtrArray) copies = g_ptr_array_new_with_free_func(g_free);
        for (guint i = 0; i < N_COLUMNS; i++) {
            gsize size = fixture->columns[i]->len;
            guint8 *copy = g_memdup2(fixture->columns[i]->str, size ?: 1);
            damage(random, copy, round % N_COLUMNS == i ? size : 0);
            g_ptr_array_add(copies, copy);
            columns[i] = (Reader){copy, copy + size};
        }

        g_autofree guint8 *joined = columns_join(columns, fixture->records->len);
        n_refused += !joined;
    }
    g_assert_cmpuint(n_refused, >, 0);
}

/* A saved trace may hold anything, and is saved again as it is. */
static void test_odd_records(Fixture *fixture, gconstpointer unused)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    guint n_refused = 0;

    for (guint round = 0; round < count_rounds(); round++) {
        g_autoptr(GByteArray) odd =
            g_byte_array_append(g_byte_array_new(), fixture->records->data, fixture->records->len);
        damage(random, odd->data, odd->len);
        n_refused += !split(fixture, odd);
    }
    g_assert_true(n_refused > 0 && n_refused < count_rounds());
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *damaged = g_strconcat("/columns/damaged/", cases[i].name, NULL);
        g_autofree char *odd = g_strconcat("/columns/odd-records/", cases[i].name, NULL);
        g_test_add(damaged, Fixture, &cases[i], set_up, test_damaged_columns, tear_down);
        g_test_add(odd, Fixture, &cases[i], set_up, test_odd_records, tear_down);
    }
    return g_test_run();
}
