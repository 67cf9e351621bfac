/* LLVM's values as entities of the mirror. */
#pragma once

#include "worker/mirror/entities.h"
#include "worker/worker.h"

/* Whether the value is of a kind that has an entity: not a constant, metadata or assembly. */
gboolean value_has_identity(LLVMValueRef value);

/* The first makes one if need be. The second takes a value that may be gone. */
Entity *value_entity(gpointer value);
Entity *value_find_entity(LLVMValueRef value);

/* NULL unless the trace has it now. */
Entity *value_find_recorded(LLVMValueRef value);

/* Gives each of two entities the other's value. */
void entity_swap_values(Entity *first, Entity *second);

/* The function that really holds the local, or is the value; NULL if it is not in the module. */
LLVMValueRef value_function(LLVMValueRef value);

guint terminator_count_edges(gpointer terminator, gpointer target);

/* These pass over what the trace does not have. */
void value_mark(LLVMValueRef value, Staleness staleness);
void value_mark_users(LLVMValueRef value, Staleness staleness);
void value_mark_debug_users(LLVMValueRef value);
void block_mark_phis(LLVMValueRef block, Staleness staleness);
void terminator_mark_phis(LLVMValueRef instruction, Staleness staleness);
