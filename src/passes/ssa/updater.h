/* Puts one variable into SSA form: say what it holds at the end of some blocks, then ask for it
 * anywhere. PHIs are inserted where two definitions meet on the way to a question, even if both
 * define the same value. Where no definition arrives, the variable is poison.
 *
 * The work is in proportion to the blocks between the definitions and the questions. */
#pragma once

#include "passes/common/flow.h"

typedef struct SsaUpdater SsaUpdater;

/* `flow` must be up to date, and outlive the updater. New PHIs are called `name`. */
SsaUpdater *ssa_updater_new(const Flow *flow, LLVMTypeRef type, const char *name);
void ssa_updater_free(SsaUpdater *updater);

/* Every definition comes before the first question. */
void ssa_define(SsaUpdater *updater, LLVMBasicBlockRef block, LLVMValueRef value);

LLVMValueRef ssa_value_at_start(SsaUpdater *updater, LLVMBasicBlockRef block);
LLVMValueRef ssa_value_at_end(SsaUpdater *updater, LLVMBasicBlockRef block);

/* Makes an instruction's operand read the variable: for a PHI at the end of the incoming block,
 * for any other at the start of its own. */
void ssa_rewrite_use(SsaUpdater *updater, LLVMUseRef use);

/* The PHIs inserted so far, oldest first. */
const GPtrArray *ssa_inserted_phis(const SsaUpdater *updater);

/* The block that reads an instruction's operand. A PHI reads in the incoming block. */
LLVMBasicBlockRef ssa_use_block(LLVMUseRef use);

/* An empty PHI, below the PHIs that the block has. */
LLVMValueRef ssa_add_phi(LLVMBasicBlockRef block, LLVMTypeRef type, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SsaUpdater, ssa_updater_free)
