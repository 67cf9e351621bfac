/* Prints each live interval as the allocator leaves it: function, name, home and places. */
#include "analysis/allocation/allocation.h"

#include <stdio.h>

static void print_line(PhistepId function, const AllocationLine *line)
{
    const GArray *segments = line->interval->segments;

    printf("%u %s %s", function, line->interval->name, line->home ?: "-");
    for (guint i = 0; i < segments->len; i++) {
        const IrSegment *segment = &g_array_index(segments, IrSegment, i);
        for (guint place = segment->start; place < segment->end; place++)
            printf(" %u", place);
    }
    putchar('\n');
}

static void print_function(PhistepTrace *trace, PhistepId function)
{
    g_autoptr(PhistepState) state = phistep_state_new(trace, function);
    guint last = phistep_trace_count_steps(trace, function);

    while (last &&
           !g_str_equal(phistep_trace_get_step(trace, function, last)->pass->name, "greedy"))
        last--;

    g_autoptr(Allocation) allocation = allocation_new(trace, state, function, last, G_MAXUINT);
    for (guint i = 0; allocation && i < allocation->lines->len; i++)
        print_line(function, &g_array_index(allocation->lines, AllocationLine, i));
}

int main(int argc, char **argv)
{
    g_autoptr(PhistepTrace) trace = phistep_run(&(PhistepRequest){argv[1]}, NULL, NULL, NULL, NULL);

    if (!trace)
        return 1;

    g_autoptr(GArray) functions = phistep_trace_list_functions(trace);
    for (guint i = 0; i < functions->len; i++)
        print_function(trace, g_array_index(functions, PhistepId, i));
    return 0;
}
