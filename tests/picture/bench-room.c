/* Compares the picture of each step with a layout made for that step alone.
 * Usage: bench-room FILE PIPELINE N, to take every Nth function */
#include "room.h"
#include "traces.h"

#include <stdio.h>

enum { MAX_SAMPLES = 100 }; /* of one function */

int main(int argc, char **argv)
{
    g_return_val_if_fail(argc == 4, 2);

    g_autoptr(PhistepTrace) trace = record(argv[1], *argv[2] ? argv[2] : NULL);
    g_autoptr(GArray) functions = phistep_trace_list_functions(trace);
    g_autoptr(GArray) ratios = g_array_new(FALSE, FALSE, sizeof(double));
    guint stride = g_ascii_strtoull(argv[3], NULL, 10);
    Room room = {ratios};

    for (guint i = 0; i < functions->len; i += MAX(stride, 1)) {
        PhistepId function = g_array_index(functions, PhistepId, i);
        room_measure(&room, trace, function,
                     1 + phistep_trace_count_steps(trace, function) / MAX_SAMPLES);
    }
    printf("area over a fresh layout's, %u steps: median %.2f (target 1.2), 99%% below %.2f, worst "
           "%.2f (target 1.6)\n",
           ratios->len, room_get_ratio(&room, 0.5), room_get_ratio(&room, 0.99),
           room_get_ratio(&room, 1));
    printf("of %u steps that leave the CFG alone, %u move blocks and %u swap any; of %u others, %u "
           "swap any\n",
           room.n_small, room.n_small_moving, room.n_small_swapping, room.n_large,
           room.n_large_swapping);
    return 0;
}
