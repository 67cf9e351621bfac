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

/* The instruction after a block's PHIs, which must stand together. It goes on from the last PHI
 * that it found there before, so asking once for each PHI is not quadratic. */
LLVMValueRef ir_first_non_phi(LLVMBasicBlockRef block);

/* ---- Uses ---- */

void ir_use_set(LLVMUseRef use, LLVMValueRef value);

/* Which operand of its user it is. For a PHI, that is the index of the input. */
unsigned ir_use_index(LLVMUseRef use);

/* ---- Blocks ---- */

/* Moves `first` and what follows it to a new block, which the old one then branches to.
 * The PHIs of the successors are updated. */
LLVMBasicBlockRef ir_split_block(LLVMValueRef first, const char *name);

/* Deletes blocks that may refer to each other. No PHI may name them. */
void ir_delete_blocks(LLVMBasicBlockRef const *blocks, unsigned n_blocks);

/* ---- Instructions ---- */

void ir_move_before(LLVMValueRef instruction, LLVMValueRef position);
void ir_take_name(LLVMValueRef value, LLVMValueRef from);

/* nsw, exact, inbounds, fast-math flags and the like, as far as `to` can have them. */
void ir_copy_flags(LLVMValueRef to, LLVMValueRef from);

/* Gives `instruction` a source location that is true of both itself and `other`. */
void ir_merge_location(LLVMValueRef instruction, LLVMValueRef other);

/* Whether it could be erased if nothing used it. */
bool ir_has_no_effects(LLVMValueRef instruction);

/* The constant for which a switch goes to that successor, which is not 0. */
LLVMValueRef ir_switch_case_value(LLVMValueRef instruction, unsigned successor);

bool ir_is_musttail_or_deoptimize(LLVMValueRef instruction);
bool ir_is_convergent(LLVMValueRef instruction);

/* Erases an instruction. Debug records that name it are restated in terms of its operands where
 * that is possible. Any uses that are left become poison. */
void ir_erase(LLVMValueRef instruction);

/* Makes the debug records that name `from` name `to`, which has the same bits. */
void ir_redirect_debug_records(LLVMValueRef from, LLVMValueRef to);

/* ---- Intrinsics ---- */

/* Whether, on vectors, it does to each lane what it does to a scalar. */
bool ir_intrinsic_is_lane_wise(unsigned id);

/* Calls the overload that fits the types, declaring it if need be. */
LLVMValueRef ir_build_intrinsic(LLVMBuilderRef builder, unsigned id, LLVMTypeRef result,
                                LLVMValueRef *arguments, unsigned n_arguments, const char *name);

/* ---- GEPs ---- */

/* The integer type in which its offsets are added up. */
LLVMTypeRef ir_gep_index_type(LLVMValueRef gep);

/* The type that its last index selects. */
LLVMTypeRef ir_gep_result_element_type(LLVMValueRef gep);

/* Its offset in bytes, in its index type; NULL unless that is a constant. */
LLVMValueRef ir_gep_constant_offset(LLVMValueRef gep);

/* Whether that operand selects a field of a struct. */
bool ir_gep_selects_field(LLVMValueRef gep, unsigned operand);

G_END_DECLS
