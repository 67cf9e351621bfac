/* What the hooks of bridge/hooks.def tell the recorder. Unless it says otherwise, each is called
 * just before LLVM does the thing. A function that is not yet machine IR in the trace raises none.
 */
#pragma once

#include "worker/machine/bridge/code.h"
#include "worker/steps/action.h"

G_BEGIN_DECLS

/* It takes the first three arguments of the hooked call. */
typedef void MachineEvent(gpointer first, gpointer second, gpointer third);

MachineEvent machine_event_nothing;
MachineEvent machine_event_clear, machine_event_match;

/* The instruction is the second argument of the first four, and the first of the others. */
MachineEvent machine_event_insert, machine_event_remove, machine_event_destroy;
MachineEvent machine_event_change_second;
MachineEvent machine_event_change, machine_event_move, machine_event_dead_check;
void machine_event_move_in_range(MirInstr *instr, bool is_first);
void machine_event_set_operand(MirInstr *instr, MirRegister old);
void machine_event_clone(gpointer original, gpointer copy); /* afterwards */

/* The block is the first argument, or the second. Destruction is told afterwards. */
MachineEvent machine_event_remove_block, machine_event_move_block, machine_event_destroy_block;
MachineEvent machine_event_place_second, machine_event_remove_second, machine_event_destroy_second;
MachineEvent machine_event_edges, machine_event_transfer_edges;
MachineEvent machine_event_split_edge, machine_event_renumber, machine_event_drop_types;

void machine_event_enter_call(void);
void machine_event_leave_call(void);
void machine_event_begin_action(const Action *action);
void machine_event_end_action(const Action *action);

G_END_DECLS
