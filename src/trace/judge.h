/* What a decoder tells of a growing trace. A judge may end the trace with a fault. */
#pragma once

#include "trace/trace.h"

/* What ends a trace. */
enum {
    MOST_STEPS_IN_PASS = 2000000,
    MOST_STEPS = 10000000,
    LAPS_OF_A_CYCLE = 32,
    STEPS_OF_A_CYCLE = 4000,
};

typedef struct Judge Judge;
struct Judge {
    void (*add_step)(Judge *judge);
    void (*end_pass)(Judge *judge);
    /* The worker's report, which names no step yet. It lives in the trace's arena. */
    void (*add_fault)(Judge *judge, PhistepFault *fault, const PhistepPhrase *message);
    void (*free)(Judge *judge);

    /* The decoder keeps these up to date. */
    PhistepTrace *trace;
    const PhistepPass *pass; /* the latest */
    guint n_steps;

    /* The judge keeps these. */
    GHashTable *states; /* a PhistepState by function */
    gboolean is_holding_back;
    gboolean has_fault;
};
