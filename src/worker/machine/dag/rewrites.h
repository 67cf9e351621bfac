/* The steps that rewrite a DAG, between its building and its scheduling. While no DAG is shown, all
 * of this does nothing. */
#pragma once

#include "worker/machine/dag/bridge/dag.h"

G_BEGIN_DECLS

typedef enum {
    PHASE_NONE,
    PHASE_COMBINE,
    PHASE_TYPES,
    PHASE_VECTORS,
    PHASE_OPERATIONS,
    PHASE_SELECT, /* and what the target does just before and after that */
} DagPhase;

extern const DagListener rewrites_listener;

/* Nodes are numbered as they are made, as a build of LLVM with assertions does. */
void rewrites_restart_numbers(guint first);

/* Sends what is left of the last one. */
void rewrites_begin_phase(DagPhase next);

/* Around a call that is one step. `title` is given only for one that finds the legal form of a
 * result; {0} is the node. */
void rewrites_enter(DagNode *subject, DagPhase its_phase, const char *title);
void rewrites_leave(void);

/* These come before LLVM acts. */
void rewrites_replace(DagValue from, DagValue to);
void rewrites_change(DagNode *node);
void rewrites_set_all_operands(DagNode *node);
void rewrites_delete(DagNode *node);

/* Its users will be given `form` when their turn comes. */
void rewrites_add_legal_form(DagNode *node, DagNode *form);

G_END_DECLS
