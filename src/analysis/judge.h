/* Gives a growing trace its fault: one that the worker reports, or a pass that does not end. */
#pragma once

#include "trace/trace.h"

typedef struct {
    PhistepTrace *trace;
    GHashTable *states;      /* for blame.h */
    const PhistepPass *pass; /* the latest */
    guint n_steps;
    gboolean is_holding_back;
    gboolean has_fault;
    gboolean limits_all_steps; /* traces of version 1 were recorded without that limit */
} Judge;

void judge_init(Judge *judge, PhistepTrace *trace);
void judge_clear(Judge *judge);

/* A fault at the present point, for the caller to fill in. */
PhistepFault *judge_new_fault(Judge *judge, PhistepFaultKind kind);

/* Finds the step to blame, and ends the trace with the fault. */
void judge_accept_fault(Judge *judge, PhistepFault *fault, const PhistepPhrase *message);

void judge_latest_step(Judge *judge);
void judge_end_pass(Judge *judge);
