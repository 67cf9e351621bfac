/* The state of a run in progress, and the Machine through which the semantics reach it. */
#pragma once

#include "worker/meaning/run/memory.h"

#include <glib/gi18n.h>

typedef struct {
    Machine machine;
    Run run;
    World *world;
    Memory *memory;
    guint64 choices;
    guint64 random;
    guint64 fuel;
    const Node *node;        /* the row at hand */
    const struct Call *call; /* of the function at hand; NULL for the outermost */
    bool is_over;
    bool is_throwing;
    Lane escaped; /* into the last allocation whose address an outside function may keep */
    const char *poison_cause; /* if that row has borne poison */
    guint64 n_events;         /* also those past the end of the list */
} Runner;

typedef struct {
    Runner *runner;
    const Node *function;
    Lane *lanes;  /* by each node's slot; one that has no value yet is zeros */
    int *origins; /* of poison, by slot; NULL unless the frame's walk is logged */
    guint most_walked;
    guint depth;
    guint n_lanes_below;
} Frame;

/* The world owns it. */
Runner *runner_new(World *world, const RunRequest *request);

/* Only the first call counts. */
void runner_stop(Runner *runner, Outcome outcome, const char *reason);

/* The bits of a scalar on which the course of the run depends. */
guint64 runner_decide(Runner *runner, const Lane *value, const char *reason_if_undefined);

/* NULL if the list is full. */
RunEvent *runner_add_event(Runner *runner, const char *name, const Row *row, guint n_arguments,
                           const Lane *const *arguments);
