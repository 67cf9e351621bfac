/* Accessors for machine IR. */
#pragma once

#include <glib.h>
#include <llvm-c/Core.h>
#include <stdbool.h>

G_BEGIN_DECLS

typedef struct MirFunction MirFunction;
typedef struct MirBlock MirBlock;
typedef struct MirInstr MirInstr;

/* LLVM's number for a virtual or a physical register. 0 is none. */
typedef guint32 MirRegister;

#define MIR_VIRTUAL_BIT (1U << 31)

static inline bool mir_is_virtual(MirRegister reg)
{
    return reg & MIR_VIRTUAL_BIT;
}

/* ---- Functions ---- */

LLVMValueRef mir_function_get_ir(MirFunction *function);
MirBlock *mir_function_first_block(MirFunction *function);

/* NULL if no block has this number. */
MirBlock *mir_function_find_block(MirFunction *function, guint64 number);

/* Visits each IR value for which this FunctionLoweringInfo has a register. */
void mir_visit_lowered_values(gpointer lowering,
                              void (*visit)(LLVMValueRef value, MirRegister reg));

/* ---- Registers ---- */

/* As "%5" or "$eax". */
void mir_register_print(MirFunction *function, MirRegister reg, GString *out);

/* Visits the target's registers. Those that overlap at their low end have the same `unit`. */
void mir_visit_physical_registers(MirFunction *function,
                                  void (*visit)(const char *name, guint unit, gpointer data),
                                  gpointer data);

/* Visits the instructions that name it, apart from those for debug info. */
void mir_register_visit_instrs(MirFunction *function, MirRegister reg,
                               void (*visit)(MirInstr *instr, gpointer data), gpointer data);

/* ---- Blocks ---- */

MirFunction *mir_block_get_function(MirBlock *block);

/* -1 while it is not in its function. */
int mir_block_get_number(MirBlock *block);

/* As "%bb.2". */
void mir_block_print_name(MirBlock *block, GString *out);

/* The IR block that it was made for, or NULL. */
LLVMValueRef mir_block_get_ir(MirBlock *block);

MirBlock *mir_block_previous(MirBlock *block);
MirBlock *mir_block_next(MirBlock *block);
MirInstr *mir_block_first_instr(MirBlock *block);
MirInstr *mir_block_last_instr(MirBlock *block);

guint mir_block_count_successors(MirBlock *block);

/* `probability` is out of 2^31, or G_MAXUINT32 if the block has none. */
MirBlock *mir_block_get_successor(MirBlock *block, guint index, guint32 *probability);

/* The next block, if control can run off the end of this one into it; else NULL. */
MirBlock *mir_block_get_fall_through(MirBlock *wrapped);

/* These change whenever the text of the list would. */
guint64 mir_block_fingerprint_successors(MirBlock *wrapped);
guint64 mir_block_fingerprint_live_ins(MirBlock *block);

/* Of both lists and all instructions, which it also counts. */
guint64 mir_block_fingerprint_rows(MirBlock *wrapped, guint *n_rows);

guint mir_block_count_live_ins(MirBlock *block);

/* `lanes` is all ones for the whole register. */
MirRegister mir_block_get_live_in(MirBlock *block, guint index, guint64 *lanes);

/* ---- Instructions ---- */

typedef enum {
    MIR_PHI = 1 << 0,
    MIR_TERMINATOR = 1 << 1,
    MIR_COPY = 1 << 2,
    MIR_UNFINISHED = 1 << 3, /* it has fewer operands than its opcode takes */
    MIR_BUNDLED_WITH_NEXT = 1 << 4,
    MIR_BUNDLED_WITH_PREVIOUS = 1 << 5,
    MIR_WRITES_SPILL_SLOT = 1 << 6,
    MIR_READS_SPILL_SLOT = 1 << 7,
    MIR_ONLY_MENTIONS = 1 << 8, /* it is for debuggers or unwinding, and reads no register */
} MirTraits;

MirTraits mir_instr_get_traits(MirInstr *wrapped);

/* NULL if it is in none. */
MirBlock *mir_instr_get_block(MirInstr *instr);

/* These step into bundles. */
MirInstr *mir_instr_previous(MirInstr *instr);
MirInstr *mir_instr_next(MirInstr *instr);

guint mir_instr_count_operands(MirInstr *instr);

/* 0 or NULL if the operand is of another kind. */
MirRegister mir_instr_get_register(MirInstr *instr, guint index);
LLVMValueRef mir_instr_get_global(MirInstr *instr, guint index);

/* The target's name for the registers that a call preserves, or NULL. */
const char *mir_instr_get_mask_name(MirInstr *instr);

/* A DILocation, or NULL. */
LLVMMetadataRef mir_instr_get_location(MirInstr *instr);

/* Changes whenever the instruction's text would. */
guint64 mir_instr_fingerprint(MirInstr *instr);

/* As LLVM prints it within its function, without a debug location. */
void mir_instr_print(MirInstr *wrapped, GString *out);

/* As the verifier quotes it. */
char *mir_instr_dup_quotation(MirInstr *instr);

/* ---- Register allocation ---- */

/* These take a LiveInterval, a LiveRangeEdit and a LiveRegMatrix. */
MirRegister mir_interval_get_register(gconstpointer interval);
MirRegister mir_edit_get_register(gconstpointer edit);
MirRegister mir_edit_get_part(gconstpointer wrapped, guint index); /* 0 past the last */
MirRegister mir_matrix_get_assignment(gconstpointer matrix, MirRegister reg);

G_END_DECLS
