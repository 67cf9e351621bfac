#include "ir/names.h"
#include "ir/row.h"
#include "trace/trace.h"

static void search_row(const PhistepRow *row, const char *name, GHashTable *seen, GArray *found)
{
    for (IrOperand operand = {row}; ir_next_operand(&operand);) {
        if (operand.role == IR_ROLE_DEFINITION && *operand.text != IR_GLOBAL_SIGIL &&
            ir_name_equals(operand.text, operand.length, name) &&
            g_hash_table_add(seen, GUINT_TO_POINTER(operand.id)))
            g_array_append_val(found, operand.id);
    }
}

GArray *phistep_trace_find_values(PhistepTrace *trace, PhistepId function, const char *name)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GArray *found = g_array_new(FALSE, FALSE, sizeof(PhistepId));
    guint number = 0;

    for (const PhistepStep *step = trace->input; step;
         step = phistep_trace_get_step(trace, function, ++number)) {
        for (const PhistepEdit *edit = step->edits; edit < step->edits + step->n_edits; edit++) {
            if (edit->new_row && (!function || edit->function == function))
                search_row(edit->new_row, name, seen, found);
        }
    }
    return found;
}
