/* Tells the trace what rows do not say of a function's register classes and stack slots. The
 * annotations are described in ir/machine-notes.h. */
#pragma once

#include "worker/machine/objects.h"

/* Both annotate the step that is sent next, with what is new. */
void storage_annotate(MachineBody *body);
void storage_annotate_class(MachineBody *body, MirRegister reg);

/* As rows have it. */
char *storage_dup_slot_name(MachineBody *body, int number);
