/* The text that the trace holds for an entity. Each result is valid until the next call. */
#pragma once

#include "worker/llvm-ir/values.h"

const PhistepRow *render_row(Entity *entity);

/* The debug records above an instruction, one a line; "" without any. */
const char *render_debug_records(gpointer instruction);
