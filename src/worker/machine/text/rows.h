/* The text of machine rows; see ir/machine-syntax.h. */
#pragma once

#include "worker/machine/objects.h"

/* The result is valid until the next call. */
const PhistepRow *machine_render_row(Entity *entity);

/* Takes what the assembly printer wrote for an instruction. */
void machine_note_assembly(MirInstr *instr, const char *lines, gsize length);

/* Turns the rows into what has been noted. Those that have none go. */
void machine_show_assembly(MachineBody *body);
