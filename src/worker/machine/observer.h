/* Records llc's passes. Those that work on IR are recorded as any other. */
#pragma once

#include "worker/machine/events.h"

G_BEGIN_DECLS

/* Call it before the input is sent, if that is a file of machine IR. */
void machine_adopt_input(void);

void machine_record_llc(void);

/* From the hooks. `unit` is a function, a loop's header, or NULL for the module. */
void machine_before_pass(gconstpointer legacy, LLVMValueRef unit);
void machine_after_pass(void);

/* SelectionDAG is about to forget which registers hold the IR's values. */
MachineEvent machine_event_lowered;

G_END_DECLS
