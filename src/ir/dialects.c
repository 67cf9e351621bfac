/* The one list of readers. tests/ir/test-dialect.c links its own in place of this file. */
#include "ir/dialect.h"

const IrDialect *ir_get_dialect(const PhistepRow *row)
{
    static const IrDialect *const dialects[] = {&ir_llvm_dialect, &ir_machine_dialect,
                                                &ir_assembly_dialect, &ir_dag_dialect};
    return dialects[row->dialect < G_N_ELEMENTS(dialects) ? row->dialect : 0];
}
