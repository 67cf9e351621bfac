/* Replays a trace, and prints a function after each pass that made steps in it. */
#include "phistep.h"

#include <stdio.h>

static void print_function(PhistepTrace *trace, PhistepId function)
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
