/* The small edits that several phases make. */
#pragma once

#include "passes/common/insertion.h"

/* "PREFIX.then" for %then, "PREFIX.7" for %7. */
char *name_after_block(const char *prefix, LLVMBasicBlockRef block);

LLVMBasicBlockRef add_block_after(LLVMBasicBlockRef previous, const char *name);

/* Builds at the end of a block that has no terminator, with the source location of `origin`. */
IrBuilder *builder_at_end(LLVMBasicBlockRef block, LLVMValueRef origin);

/* These two leave the PHIs of the blocks involved to the caller. */
void replace_terminator(LLVMBasicBlockRef block, LLVMBasicBlockRef to);
void redirect_edges(LLVMBasicBlockRef block, LLVMBasicBlockRef old_to, LLVMBasicBlockRef new_to);

/* Adds an input for each edge from the block to the PHI's. */
void phi_add_input(LLVMValueRef phi, LLVMValueRef value, LLVMBasicBlockRef from);

void phi_remove_inputs(LLVMValueRef phi, LLVMBasicBlockRef from);

/* Tells the PHIs of `block` that what came from `old_from` now takes one edge from `new_from`. */
void move_phi_inputs(LLVMBasicBlockRef block, LLVMBasicBlockRef old_from,
                     LLVMBasicBlockRef new_from);
