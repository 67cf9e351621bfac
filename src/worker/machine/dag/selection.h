/* Takes a function from IR to machine IR block by block. A block keeps its rows of IR until they
 * have become a DAG, or FastISel has been through them. */
#pragma once

#include "worker/machine/dag/bridge/dag.h"
#include "worker/machine/events.h"

G_BEGIN_DECLS

/* Before and after LLVM makes the function's machine blocks. */
void selection_prepare(void);
void selection_begin(DagLowering *lowering, MirFunction *code, Dag *dag);

/* The second argument of the first two is an instruction of the IR. */
MachineEvent selection_event_try_fast, selection_event_visit, selection_event_end_fast;
MachineEvent selection_event_built, selection_event_schedule, selection_event_emitted_all;
MachineEvent selection_event_end_blocks;

/* Afterwards. `emitted` is the InstrEmitter's map. */
void selection_note_emitted(DagNode *node, gconstpointer emitted);

/* Does nothing unless a selection has begun. */
void selection_finish(void);

G_END_DECLS
