/* A program outside Phistep, built against the installed library. Usage: count-steps FILE PIPELINE
 */
#include <phistep.h>

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    PhistepRequest request = {.path = argv[1], .pipeline = argv[2]};
    g_autoptr(PhistepTrace) trace = phistep_run(&request, NULL, NULL, NULL, &error);

    if (!trace) {
        g_printerr("%s\n", error->message);
        return 1;
    }
    g_print("%u\n", phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE));
    return 0;
}
