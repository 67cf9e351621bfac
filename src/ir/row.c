#include "ir/row.h"

#include "ir/dialect.h"
#include "ir/names.h"

gboolean ir_next_operand(IrOperand *operand)
{
    const PhistepRow *row = operand->row;

    if (!operand->text && row->name_length > 0) {
        *operand = (IrOperand){row, row->text + row->name_start, row->name_length, row->id,
                               IR_ROLE_DEFINITION};
        return TRUE;
    }
    if (operand->next_ref == row->n_refs)
        return FALSE;

    const PhistepRef *ref = &row->refs[operand->next_ref];
    *operand = (IrOperand){row,
                           row->text + ref->start,
                           ref->length,
                           ref->id,
                           ir_get_dialect(row)->classify_ref(row, ref),
                           operand->next_ref + 1};
    return TRUE;
}

gboolean ir_next_successor(IrOperand *operand)
{
    if (!ir_get_dialect(operand->row)->may_branch(operand->row))
        return FALSE;
    while (ir_next_operand(operand)) {
        if (operand->role == IR_ROLE_SUCCESSOR)
            return TRUE;
    }
    return FALSE;
}

gboolean ir_has_successor(const PhistepRow *row)
{
    return row && ir_next_successor(&(IrOperand){row});
}

gboolean ir_defines(const PhistepRow *row, PhistepId id)
{
    for (IrOperand operand = {row}; ir_next_operand(&operand);) {
        if (operand.id == id && operand.role == IR_ROLE_DEFINITION)
            return TRUE;
    }
    return FALSE;
}

IrOperand ir_find_operand(const PhistepRow *row, PhistepId id)
{
    for (IrOperand operand = {row}; row && ir_next_operand(&operand);) {
        if (operand.id == id)
            return operand;
    }
    return (IrOperand){row};
}

PhistepId ir_get_incoming_block(IrOperand operand)
{
    while ((operand.row->flags & PHISTEP_ROW_PHI) && operand.role != IR_ROLE_INCOMING) {
        if (!ir_next_operand(&operand))
            break;
    }
    return operand.role == IR_ROLE_INCOMING ? operand.id : 0;
}

char *ir_dup_edge_label(const IrOperand *successor)
{
    return ir_get_dialect(successor->row)->dup_edge_label(successor);
}

const char *ir_get_opcode(const PhistepRow *row, guint *length)
{
    const char *opcode = ir_get_dialect(row)->find_opcode(row);

    *length = strcspn(opcode, " ,<\n");
    return opcode;
}

gboolean ir_is_instruction(const PhistepRow *row)
{
    const IrDialect *dialect = ir_get_dialect(row);
    return !dialect->describes_block || !dialect->describes_block(row->text);
}

gboolean ir_is_ssa(const PhistepRow *function)
{
    return ir_get_dialect(function)->is_ssa;
}

gssize ir_print_row(const PhistepRow *row, GString *out)
{
    static const char *const before[] = {"  ", "", "", ""};
    static const char *const after[] = {"\n", ":\n", " {\n", "\n"};
    gboolean drops_sigil = row->level == PHISTEP_LEVEL_BLOCK && row->name_length > 0;
    gssize origin = (gssize)g_string_append(out, before[row->level])->len - drops_sigil;

    g_string_append(g_string_append(out, row->text + drops_sigil), after[row->level]);
    return origin;
}

char *ir_dup_row_start(const PhistepRow *row)
{
    GString *printed = g_string_new(NULL);
    gssize start = ir_print_row(row, printed);

    g_string_truncate(printed, row->name_length ? start + row->name_length + strlen(" =")
                                                : strcspn(printed->str, ",("));
    return g_strstrip(g_string_free(printed, FALSE));
}

void ir_print_debug_records(const char *records, GString *out)
{
    for (const char *line = records; line && *line;) {
        gsize length = strcspn(line, "\n");
        g_string_append_printf(out, "    %.*s\n", (int)length, line);
        line += length + (line[length] == '\n');
    }
}

/* A name, a number, a keyword or a string, with any sigil; else one character. */
static guint measure_token(const char *text)
{
    const char *end = text;

    while (ir_is_name_char(*end) || ir_is_sigil(*end) || *end == '!' || *end == '#' || *end == '+')
        end++;
    if (*end == '"') {
        const char *quote = strchr(end + 1, '"');
        end = quote ? quote + 1 : end + strlen(end);
    }
    return MAX(end - text, 1);
}

GArray *ir_tokenize(const PhistepRow *row)
{
    GArray *tokens = g_array_sized_new(FALSE, FALSE, sizeof(IrToken), 24);
    IrOperand operand = {row};
    gboolean has_operand = ir_next_operand(&operand);
    gsize gap;

    for (const char *at = row->text; at[gap = strspn(at, " \n")];) {
        IrToken token = {at + gap, measure_token(at + gap), .spaced = gap > 0,
                         .new_item = memchr(at, '\n', gap) != NULL};
        while (has_operand && operand.text < token.text)
            has_operand = ir_next_operand(&operand);
        if (operand.text == token.text) {
            token.id = operand.id;
            token.role = operand.role;
        }
        g_array_append_val(tokens, token);
        at = token.text + token.length;
    }
    ir_get_dialect(row)->classify_tokens(row, (IrToken *)tokens->data, tokens->len);
    return tokens;
}

char *ir_dup_defined_function(const char *line)
{
    g_autoptr(GArray) tokens =
        g_str_has_prefix(line, "define ") ? ir_tokenize(&(PhistepRow){line}) : NULL;

    for (guint i = 0; tokens && i < tokens->len; i++) {
        const IrToken *token = &g_array_index(tokens, IrToken, i);
        if (token->role == IR_ROLE_GLOBAL)
            return ir_dup_bare_name(token->text, token->length);
    }
    return NULL;
}
