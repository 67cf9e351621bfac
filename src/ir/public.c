/* The calls of phistep.h that need IR syntax. Only libphistep has this file. */
#include "ir/cfg.h"
#include "ir/names.h"

char *phistep_row_dup_name(const PhistepRow *row)
{
    return row->name_length ? ir_dup_bare_name(row->text + row->name_start, row->name_length)
                            : NULL;
}

void phistep_function_print(const PhistepNode *function, GString *out)
{
    for (const PhistepNode *node = function; node; node = ir_next_node(node)) {
        const PhistepRow *row = node->row;
        if (row->level == PHISTEP_LEVEL_INSTRUCTION)
            ir_print_debug_records(node->debug_records, out);
        else if (row->level == PHISTEP_LEVEL_BLOCK && node->previous)
            g_string_append_c(out, '\n');
        else if (row->level == PHISTEP_LEVEL_BLOCK && g_ascii_isdigit(row->text[!!*row->text]))
            continue; /* LLVM prints no label on an entry block without a name */
        ir_print_row(row, out);
    }
    g_string_append(out, IR_FUNCTION_END "\n");
}
