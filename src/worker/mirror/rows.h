/* The text that the trace holds for an entity. Each result is valid until the next call. */
#pragma once

#include "worker/mirror/entities.h"

const PhistepRow *render_row(Entity *entity);

/* Of the identities that the row names. */
guint64 hash_refs(const PhistepRow *row);

/* The debug records above an instruction, one a line; "" without any. */
const char *render_debug_records(LLVMValueRef instruction);
