#include "engine/session/stop.h"

enum { STEPS_BETWEEN_LOOKUPS = 256, MOST_STEPS_BEYOND = 256 };

static PhistepId find_function(PhistepTrace *trace, const PhistepStop *asked)
{
    return asked->function ? phistep_trace_find_function(trace, asked->function, NULL) : 0;
}

/* Only a later step shows that the wanted one is not the last, and only one of a later pass that
 * its own has ended without a fault. */
gboolean stop_is_due(PhistepTrace *trace, gpointer data)
{
    StopWatch *watch = data;
    const PhistepStop *asked = watch->asked;
    guint n_steps = phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE);

    /* A pass may make the function, or give its name to another. */
    if (!watch->function && n_steps % STEPS_BETWEEN_LOOKUPS == 1)
        watch->function = find_function(trace, asked);
    if (n_steps == 0 || (asked->function && !watch->function))
        return FALSE;

    const PhistepStep *wanted = phistep_trace_get_step(trace, watch->function, asked->step);
    if (asked->step > 0 &&
        (!wanted || (wanted->pass == phistep_trace_get_step(trace, 0, n_steps)->pass &&
                     (asked->examines || n_steps < wanted->number + MOST_STEPS_BEYOND))))
        return FALSE;

    PhistepId known = watch->function;
    watch->function = find_function(trace, asked);
    return watch->function == known;
}
