/* Sends machine IR or llc's output, where llvm-ir/emit.h would send a module. */
#pragma once

#include <glib.h>

/* Returns if the step is one of LLVM IR, or was never seen exactly. */
void llc_emit_step(gboolean is_exact);

/* Call it when llc has ended. */
void llc_emit_output(void);
