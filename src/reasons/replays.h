/* Functions as they stand before a step, kept between calls so that the next step is near. */
#pragma once

#include "trace/tree.h"

typedef struct {
    Tree tree;
    PhistepId function;
    guint n_applied; /* of the function's steps */
} Replay;

/* Any thread may use it. It holds no reference to the trace. */
typedef struct Replays Replays;

Replays *replays_new(PhistepTrace *trace);
void replays_free(Replays *replays);

/* The step's function just before it. It is the caller's alone until it is given back. */
Replay *replays_take(Replays *replays, const PhistepStep *step);
void replays_give_back(Replays *replays, Replay *replay);
