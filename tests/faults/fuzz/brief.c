/* Stands in for libFuzzer in the tests, with any compiler: it runs a target on each file and on
 * mutations of it, which are the same every time. Usage: PROGRAM MUTATIONS FILE... */
#include "fuzz.h"

#include <stdio.h>

#pragma weak LLVMFuzzerCustomMutator

enum { MAX_SIZE = 256 * 1024, MOST_IN_A_ROW = 4, LONGEST_SPAN = 16 };

size_t LLVMFuzzerMutate(guint8 *data, size_t size, size_t max_size)
{
    if (size == 0)
        return 0;

    size_t at = g_random_int() % size;
    size_t span = 1 + g_random_int() % MIN(LONGEST_SPAN, size - at);
    switch (g_random_int() % 5) {
    case 0:
        memmove(data + at, data + at + span, size - at - span);
        return size - span;
    case 1:
        span = MIN(span, max_size - size);
        memmove(data + at + span, data + at, size - at);
        return size + span;
    case 2:
        data[at] = data[g_random_int() % size];
        return size;
    default:
        data[at] ^= 1 << g_random_int() % 8;
        return size;
    }
}

/* The copy has the exact size, so that a sanitizer sees a read past its end. */
static void run_on_copy(const guint8 *data, gsize size)
{
    g_autofree guint8 *copy = g_memdup2(data, size);

    LLVMFuzzerTestOneInput(copy, size);
}

static void run_on_file(const char *path, guint n_mutations)
{
    static guint8 data[MAX_SIZE];
    g_autofree char *seed = NULL;
    gsize seed_size = 0;
    gsize size = 0;

    g_assert_true(g_file_get_contents(path, &seed, &seed_size, NULL) && seed_size <= MAX_SIZE);
    fprintf(stderr, "%s\n", path);
    run_on_copy((const guint8 *)seed, seed_size);
    g_random_set_seed(1);
    for (guint round = 0; round < n_mutations; round++) {
        if (round % MOST_IN_A_ROW == 0)
            memcpy(data, seed, size = seed_size);
        size = LLVMFuzzerCustomMutator
                   ? LLVMFuzzerCustomMutator(data, size, MAX_SIZE, g_random_int())
                   : LLVMFuzzerMutate(data, size, MAX_SIZE);
        run_on_copy(data, size);
    }
}

int main(int argc, char **argv)
{
    for (int i = 2; i < argc; i++)
        run_on_file(argv[i], g_ascii_strtoull(argv[1], NULL, 10));
    printf("%d\n", argc - 2);
    return 0;
}
