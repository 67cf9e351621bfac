/* What the allocators that work on live intervals decide. Assigning and evicting change no row, and
 * are steps without edits. ir/machine-notes.h describes their annotations. */
#pragma once

#include "worker/machine/events.h"

G_BEGIN_DECLS

MachineEvent allocation_event_assign, allocation_event_unassign, allocation_event_begin_spill,
    allocation_event_spill;
MachineEvent allocation_event_query, allocation_event_begin_split, allocation_event_end_split;
MachineEvent allocation_event_visit_copy, allocation_event_visit_use, allocation_event_clean_up;

G_END_DECLS
