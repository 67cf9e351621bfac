/* What the allocators that work on live intervals decide. Assigning and evicting change no row, and
 * are steps without edits. Each also sends the annotation "register" on the virtual register's id,
 * with its name and that of its physical register, or "" when it loses that. */
#pragma once

#include "worker/machine/events.h"

G_BEGIN_DECLS

MachineEvent allocation_event_assign, allocation_event_unassign, allocation_event_spill;
MachineEvent allocation_event_begin_split, allocation_event_end_split;
MachineEvent allocation_event_visit_use, allocation_event_clean_up;

G_END_DECLS
