/* What a reader of one dialect fills in. The rest of src/ir is written once, on top of this.
 *
 * Edges come only from operands. A dialect whose blocks fall through, or branch through tables,
 * lists each block's successors in a row of the block, as machine IR prints them. */
#pragma once

#include "ir/row.h"

typedef struct {
    gboolean is_ssa;

    /* Where an instruction's opcode starts. */
    const char *(*find_opcode)(const PhistepRow *row);

    /* FALSE if the row is sure to have no successors. It is asked of every row, so keep it quick.
     */
    gboolean (*may_branch)(const PhistepRow *row);

    IrRole (*classify_ref)(const PhistepRow *row, const PhistepRef *ref);

    /* Operands have their `id` and `role` by now. Sets `role` on the other tokens, and `detail`,
     * `new_item` and `input` on all. */
    void (*classify_tokens)(const PhistepRow *row, IrToken *tokens, guint n_tokens);

    char *(*dup_edge_label)(const IrOperand *successor);

    /* Whether a row with this text is no instruction. NULL if all are. */
    gboolean (*describes_block)(const char *text);
} IrDialect;

extern const IrDialect ir_llvm_dialect;
extern const IrDialect ir_machine_dialect;
extern const IrDialect ir_assembly_dialect;
extern const IrDialect ir_dag_dialect;

/* In dialects.c, by PhistepRow.dialect. */
const IrDialect *ir_get_dialect(const PhistepRow *row);
