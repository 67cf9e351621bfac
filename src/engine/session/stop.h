/* Decides where a recording with a PhistepStop ends. */
#pragma once

#include "phistep.h"

typedef struct {
    const PhistepStop *asked;
    PhistepId function;
} StopWatch;

/* Call it after each step, with a StopWatch as `data`. */
gboolean stop_is_due(PhistepTrace *trace, gpointer data);
