/* Sends machine IR or llc's output, where llvm-ir/emit.h would send a module. */
#pragma once

/* Returns if the step is one of LLVM IR. */
void llc_emit_step(void);

/* Call it when llc has ended. */
void llc_emit_output(void);
