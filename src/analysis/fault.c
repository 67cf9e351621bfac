#include "analysis/fault.h"

/* A pass that crashes before its first step leaves `fault->step` on a step of an earlier pass. */
gboolean fault_blames(const PhistepFault *fault, const PhistepStep *step)
{
    return fault && step && step->pass == fault->pass && fault->step <= step->number &&
           step->number <= fault->last_step;
}

gboolean fault_is_present(const PhistepFault *fault, PhistepTrace *trace, PhistepId function,
                          guint position)
{
    return fault && fault->function == function &&
           phistep_trace_locate_step(trace, function, fault->step) <= position;
}
