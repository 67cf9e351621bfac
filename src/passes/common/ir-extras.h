/* The IR calls that LLVM-C lacks. Each is a thin wrapper, in worker/bridge/ir-extras.cpp. */
#pragma once

#include <glib.h>
#include <llvm-c/Core.h>
#include <stdbool.h>

G_BEGIN_DECLS

/* ---- PHIs ---- */

void ir_phi_set_value(LLVMValueRef phi, unsigned index, LLVMValueRef value);
void ir_phi_set_block(LLVMValueRef phi, unsigned index, LLVMBasicBlockRef block);

/* The other inputs keep their order. The PHI stays even if it is left empty. */
void ir_phi_remove_input(LLVMValueRef phi, unsigned index);

/* The first input that comes from `block`, or -1. */
int ir_phi_find_block(LLVMValueRef phi, LLVMBasicBlockRef block);

/* ---- Uses ---- */

void ir_use_set(LLVMUseRef use, LLVMValueRef value);

/* Which operand of its user it is. For a PHI, that is the index of the input. */
unsigned ir_use_index(LLVMUseRef use);

/* ---- Blocks ---- */

/* Moves `first` and what follows it to a new block, which the old one then branches to.
 * The PHIs of the successors are updated. */
LLVMBasicBlockRef ir_split_block(LLVMValueRef first, const char *name);

/* ---- Instructions ---- */

void ir_move_before(LLVMValueRef instruction, LLVMValueRef position);
void ir_take_name(LLVMValueRef value, LLVMValueRef from);

/* nsw, exact, inbounds, fast-math flags and the like, as far as `to` can have them. */
void ir_copy_flags(LLVMValueRef to, LLVMValueRef from);

/* Gives `instruction` a source location that is true of both itself and `other`. */
void ir_merge_location(LLVMValueRef instruction, LLVMValueRef other);

/* Whether it has no uses and no effects. */
bool ir_is_dead(LLVMValueRef instruction);

bool ir_is_musttail_or_deoptimize(LLVMValueRef instruction);

/* Erases an instruction. Debug records that name it are restated in terms of its operands where
 * that is possible. Any uses that are left become poison. */
void ir_erase(LLVMValueRef instruction);

/* Makes the debug records that name `from` name `to`, which has the same bits. */
void ir_redirect_debug_records(LLVMValueRef from, LLVMValueRef to);

G_END_DECLS
