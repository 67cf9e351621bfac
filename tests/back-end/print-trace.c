/* print-trace passes FILE
 *     each function after each pass that made steps in it
 * print-trace intervals FILE PASS [STEPS]
 *     each live interval after that pass, or so many steps before its end: function, name, home and
 *     places */
#include "analysis/allocation/allocation.h"

#include <stdio.h>

static char **words;

static void print_passes(PhistepTrace *trace, PhistepId function)
{
    g_autoptr(PhistepState) state = phistep_state_new(trace, function);
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint number = 0; number <= phistep_trace_count_steps(trace, function); number++) {
        const PhistepStep *step = phistep_trace_get_step(trace, function, number);
        const PhistepStep *next = phistep_trace_get_step(trace, function, number + 1);
        if (step && next && next->pass == step->pass)
            continue;
        phistep_state_seek(state, number);

        const PhistepNode *node = phistep_state_lookup(state, function);
        g_string_printf(text, "=== %s %s\n", step ? step->pass->name : "input",
                        phistep_trace_get_function_name(trace, function));
        if (node)
            phistep_function_print(node, text);
        fputs(text->str, stdout);
    }
}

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

static void print_intervals(PhistepTrace *trace, PhistepId function)
{
    g_autoptr(PhistepState) state = phistep_state_new(trace, function);
    guint last = phistep_trace_count_steps(trace, function);

    while (last &&
           !g_str_equal(phistep_trace_get_step(trace, function, last)->pass->name, words[3]))
        last--;
    last -= words[4] ? g_ascii_strtoull(words[4], NULL, 10) : 0;

    g_autoptr(AllocationNotes) notes = allocation_notes_new(trace, function);
    g_autoptr(Allocation) allocation = allocation_new(notes, state, function, last, G_MAXUINT);
    for (guint i = 0; allocation && i < allocation->lines->len; i++)
        print_line(function, &g_array_index(allocation->lines, AllocationLine, i));
}

int main(int argc, char **argv)
{
    g_autoptr(PhistepTrace) trace = phistep_run(&(PhistepRequest){argv[2]}, NULL, NULL, NULL, NULL);
    void (*print)(PhistepTrace *, PhistepId) =
        g_str_equal(argv[1], "passes") ? print_passes : print_intervals;

    if (!trace)
        return 1;
    words = argv;

    g_autoptr(GArray) functions = phistep_trace_list_functions(trace);
    for (guint i = 0; i < functions->len; i++)
        print(trace, g_array_index(functions, PhistepId, i));
    return 0;
}
