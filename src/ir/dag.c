/* The reader of a SelectionDAG's rows. The edges of their block are in a row of machine IR. */
#include "ir/dag-syntax.h"
#include "ir/dialect.h"

static const char *find_opcode(const PhistepRow *row)
{
    return dag_find_opcode(row->text);
}

static gboolean may_branch(const PhistepRow *row)
{
    return FALSE;
}

/* A copy to a register names it after its chain. */
static IrRole classify_ref(const PhistepRow *row, const PhistepRef *ref)
{
    if (ref->kind == PHISTEP_REF_GLOBAL)
        return IR_ROLE_GLOBAL;
    if (ref->kind != PHISTEP_REF_VALUE)
        return IR_ROLE_MENTION;
    return ref == row->refs + 1 && g_str_has_prefix(find_opcode(row), "CopyToReg ")
               ? IR_ROLE_DEFINITION
               : IR_ROLE_USE;
}

static char *dup_edge_label(const IrOperand *successor)
{
    return NULL;
}

/* ---- Tokens --------------------------------------------------------------------------------- */

/* Brackets count as words, so that "Constant:i32<1>" has the value 1 and is no vector. */
static IrRole classify_word(const IrToken *token)
{
    const char *text = token->text;

    if (*text == ',' || *text == ':')
        return IR_ROLE_PUNCTUATION;
    if (text[-1] == ':')
        return g_ascii_isdigit(*text) ? IR_ROLE_KEYWORD : IR_ROLE_TYPE;
    if (*text == '@')
        return IR_ROLE_GLOBAL;
    if (g_str_has_prefix(text, "set") && text[token->length] == ':')
        return IR_ROLE_PREDICATE;
    if (g_ascii_isdigit(*text))
        return token->spaced ? IR_ROLE_KEYWORD : IR_ROLE_CONSTANT; /* an offset, or a number */
    return strchr("-$%", *text) || g_str_has_prefix(text, "undef:") ||
                   g_str_has_prefix(text, "poison:")
               ? IR_ROLE_CONSTANT
               : IR_ROLE_KEYWORD;
}

/* What an access touches is a detail, as in machine IR. Returns where it ends. */
static guint mark_access(IrToken *tokens, guint n_tokens, guint start)
{
    guint end = start;
    int depth = 0;

    do {
        depth += (*tokens[end].text == '(') - (*tokens[end].text == ')');
        end++;
    } while (end < n_tokens && (depth > 0 || strchr("(:<M", *tokens[end].text)));
    if (end < n_tokens && *tokens[end].text == '>')
        end++;
    else
        start++; /* the bracket also holds an extension or a truncation */
    end += end < n_tokens && *tokens[end].text == ',';
    for (guint i = start; i < end; i++) {
        tokens[i].role = IR_ROLE_KEYWORD;
        tokens[i].detail = end;
    }
    return end;
}

static void classify_tokens(const PhistepRow *row, IrToken *tokens, guint n_tokens)
{
    const char *opcode = find_opcode(row);
    const char *operands = opcode + dag_measure_opcode(opcode);

    for (guint i = 0; i < n_tokens; i++) {
        IrToken *token = &tokens[i];
        if (token->id)
            continue;
        if (token->text < opcode)
            token->role = g_ascii_isalpha(*token->text) ? IR_ROLE_TYPE : IR_ROLE_PUNCTUATION;
        else if (token->text < operands || i == 0)
            token->role = IR_ROLE_OPCODE;
        else
            token->role = classify_word(token);
    }
    for (guint i = 0; i < n_tokens; i++) {
        if (g_str_has_prefix(tokens[i].text, "<(") || g_str_has_prefix(tokens[i].text, "<Mem:"))
            i = mark_access(tokens, n_tokens, i) - 1;
    }
}

const IrDialect ir_dag_dialect = {
    .find_opcode = find_opcode,
    .may_branch = may_branch,
    .classify_ref = classify_ref,
    .classify_tokens = classify_tokens,
    .dup_edge_label = dup_edge_label,
};
