#include "ir/variables.h"

#include "ir/cfg.h"

static gboolean has_opcode(const PhistepRow *row, const char *opcode)
{
    guint length;
    const char *own = ir_get_opcode(row, &length);

    return length == strlen(opcode) && strncmp(own, opcode, length) == 0;
}

static gboolean is_plain(const PhistepRow *row, const char *opcode)
{
    guint length;

    return has_opcode(row, opcode) &&
           !g_str_has_prefix(ir_get_opcode(row, &length) + strlen(opcode), " volatile");
}

/* Of a store's two operands, the address is the one that no pointer follows. */
static gboolean is_direct_access(const IrOperand *use)
{
    return is_plain(use->row, "load") ||
           (is_plain(use->row, "store") && !g_str_has_prefix(use->text + use->length, ", ptr"));
}

/* Not one with a count of elements, which an integer type after a comma begins. */
static gboolean is_slot(const PhistepRow *row)
{
    return has_opcode(row, "alloca") && !g_regex_match_simple(", i\\d+ [^}>]", row->text, 0, 0);
}

GPtrArray *ir_list_variables_in_memory(const PhistepNode *function)
{
    g_autoptr(GHashTable) accessed = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) escaped = g_hash_table_new(NULL, NULL);
    GPtrArray *variables = g_ptr_array_new();

    for (const PhistepNode *node = function; node; node = ir_next_node(node)) {
        for (IrOperand use = {node->row}; ir_next_operand(&use);) {
            if (use.role != IR_ROLE_USE)
                continue;
            if (is_direct_access(&use))
                g_hash_table_add(accessed, GUINT_TO_POINTER(use.id));
            else if (!strstr(node->row->text, "@llvm.lifetime."))
                g_hash_table_add(escaped, GUINT_TO_POINTER(use.id));
        }
    }
    for (const PhistepNode *node = function->first_child->first_child; node; node = node->next) {
        gpointer id = GUINT_TO_POINTER(node->row->id);
        if (g_hash_table_contains(accessed, id) && !g_hash_table_contains(escaped, id) &&
            is_slot(node->row))
            g_ptr_array_add(variables, (gpointer)node->row);
    }
    return variables;
}
