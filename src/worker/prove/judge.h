/* Gives each step its verdict, and sends it. */
#pragma once

#include "phistep.h"

typedef struct {
    PhistepId function;
    guint pass;
    const char *pass_name;
    gboolean pass_is_local; /* it runs on one function */
    gboolean pass_has_ended;
    gboolean is_wanted;
} PlannedStep;

/* `steps` goes by number, from 1. A budget of 0 is none. */
void judge_steps(const PlannedStep *steps, guint last_step, guint64 budget);

/* Two functions of the input. */
void judge_pair(PhistepId source, PhistepId target);
