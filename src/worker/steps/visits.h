/* Lets a visitor see LLVM's own module after any steps, in one run of the pipeline. The visitor
 * runs in a forked copy of the worker, so nothing that it does can change the later steps. */
#pragma once

#include <glib.h>

typedef struct {
    gboolean (*wants)(guint step);

    /* If `is_exact`, the module stands as the trace shows it, apart from hidden entities. Otherwise
     * the recorder never saw it so. It may send replies, and may end the run. */
    void (*visit)(guint step, gboolean is_exact);

    /* Optional. Starts on the work of an exact visit, while the last of the comparing goes on in
     * another process. It must send nothing. */
    void (*prepare)(void);
} Visitor;

extern int visits_stream; /* the descriptor that a visitor's replies go to */

/* If set, is called as soon as a step has been sent, before any visit. */
extern void (*visits_on_step)(guint step);

/* In a forked worker: drops the visitor, the stop and the snapshots, which are another's. */
void visits_forget(void);

/* Without this call the others do nothing. */
void visits_set_visitor(const Visitor *chosen);

/* Hands the worker itself over to `stop` as soon as that step has been sent. It must not return. */
void visits_stop_at(guint step, void (*stop)(void));

/* The open step, which will have this number, may end here, though that is not known yet. */
void visits_consider_moment(guint step);

/* The step has been sent. */
void visits_reach_step(guint step);
