/* The readers of machine IR, and of the assembly that its rows end as. */
#include "ir/dialect.h"
#include "ir/machine-syntax.h"

static const char *find_opcode(const PhistepRow *row)
{
    return machine_find_opcode(row->text);
}

static gboolean may_branch(const PhistepRow *row)
{
    return g_str_has_prefix(row->text, MACHINE_SUCCESSORS);
}

/* Whether the flags before an operand say that it is written. */
static gboolean is_flagged_as_definition(const PhistepRow *row, const char *operand)
{
    const char *start = operand;

    while (start > row->text && start[-1] != ',')
        start--;
    return g_strstr_len(start, operand - start, "-def ") ||
           g_strstr_len(start, operand - start, " def ");
}

static IrRole classify_ref(const PhistepRow *row, const PhistepRef *ref)
{
    const char *operand = row->text + ref->start;

    if (ref->kind == PHISTEP_REF_GLOBAL)
        return IR_ROLE_GLOBAL;
    if (ref->kind == PHISTEP_REF_WEAK)
        return IR_ROLE_MENTION;
    if (ref->kind == PHISTEP_REF_BLOCK && row->flags & PHISTEP_ROW_PHI)
        return IR_ROLE_INCOMING;
    if (ref->kind == PHISTEP_REF_BLOCK)
        return may_branch(row) ? IR_ROLE_SUCCESSOR : IR_ROLE_MENTION;
    return operand < find_opcode(row) || is_flagged_as_definition(row, operand) ? IR_ROLE_DEFINITION
                                                                                : IR_ROLE_USE;
}

static char *dup_edge_label(const IrOperand *successor)
{
    const char *comment = strstr(successor->text, MACHINE_FALLS_THROUGH);
    const char *target = comment ? comment + strlen(MACHINE_FALLS_THROUGH) : "";

    return strlen(target) == successor->length &&
                   strncmp(target, successor->text, successor->length) == 0
               ? g_strdup("falls")
               : NULL;
}

/* ---- Tokens --------------------------------------------------------------------------------- */

static IrRole classify_word(const IrToken *token, const IrToken *previous)
{
    char first = *token->text;

    if (first == '@' || first == '&')
        return IR_ROLE_GLOBAL;
    if (previous && *previous->text == ':' && !token->spaced)
        return IR_ROLE_TYPE; /* a register's class */
    if (g_ascii_isdigit(first) || first == '-' || first == '"' || machine_is_register_sigil(first))
        return IR_ROLE_CONSTANT;
    return g_ascii_isalpha(first) || first == '!' ? IR_ROLE_KEYWORD : IR_ROLE_PUNCTUATION;
}

static gboolean starts_hidden_operand(const IrToken *token)
{
    static const char *const words[] = {"implicit ", "implicit-def ", MACHINE_NAMED_MASK,
                                        MACHINE_MASK, "debug-instr-number "};

    for (gsize i = 0; i < G_N_ELEMENTS(words); i++) {
        if (token->spaced && g_str_has_prefix(token->text, words[i]))
            return TRUE;
    }
    return FALSE;
}

static gboolean starts_tail(const IrToken *token)
{
    return token->spaced && (g_str_has_prefix(token->text - 1, MACHINE_ACCESSES) ||
                             g_str_has_prefix(token->text - 1, MACHINE_FALLS_THROUGH));
}

/* Where the detail that starts at `at` ends; `at` if none starts there. */
static guint measure_detail(const IrToken *tokens, guint n_tokens, guint at)
{
    guint end = at + (*tokens[at].text == ',' && at + 1 < n_tokens);

    if (starts_tail(&tokens[at]))
        return n_tokens;
    if (g_str_has_prefix(tokens[at].text, "(0x")) /* an edge's probability */
        return MIN(at + 3, n_tokens);
    if (g_str_has_prefix(tokens[at].text, "target-flags(")) {
        while (end + 1 < n_tokens && *tokens[end].text != ')')
            end++;
        return end + 1;
    }
    if (!starts_hidden_operand(&tokens[end]))
        return at + machine_is_flag(tokens[at].text, tokens[at].length);
    for (end++; end < n_tokens && *tokens[end].text != ',' && !starts_tail(&tokens[end]);)
        end++;
    return end;
}

/* An input is "%1, %bb.0". */
static void find_inputs(IrToken *tokens, guint n_tokens, const char *opcode)
{
    for (guint i = 0, start = 0; i < n_tokens; i++) {
        if (!start && tokens[i].text > opcode && *tokens[i].text != ',')
            tokens[start = i].new_item = TRUE;
        for (guint j = start; start && tokens[i].role == IR_ROLE_INCOMING && j <= i; j++)
            tokens[j].input = tokens[i].id;
        start = tokens[i].role == IR_ROLE_INCOMING ? 0 : start;
    }
}

static void classify_tokens(const PhistepRow *row, IrToken *tokens, guint n_tokens)
{
    const char *opcode = machine_is_block_list(row->text) ? NULL : find_opcode(row);

    for (guint i = 0; i < n_tokens; i++) {
        if (!tokens[i].id)
            tokens[i].role = tokens[i].text == opcode
                                 ? IR_ROLE_OPCODE
                                 : classify_word(&tokens[i], i > 0 ? &tokens[i - 1] : NULL);
    }
    for (guint i = 0; i < n_tokens;) {
        guint end = measure_detail(tokens, n_tokens, i);
        i += end == i;
        for (; i < end; i++)
            tokens[i].detail = end;
    }
    if (row->flags & PHISTEP_ROW_PHI && opcode)
        find_inputs(tokens, n_tokens, opcode);
}

/* Whether a function is still in SSA form is for LLVM's machine verifier to check. */
const IrDialect ir_machine_dialect = {
    .find_opcode = find_opcode,
    .may_branch = may_branch,
    .classify_ref = classify_ref,
    .classify_tokens = classify_tokens,
    .dup_edge_label = dup_edge_label,
    .describes_block = machine_is_block_list,
};

/* ---- Assembly ------------------------------------------------------------------------------- */

static const char *find_mnemonic(const PhistepRow *row)
{
    return row->text;
}

/* Targets differ in their sign for comments, but none has a space after it in an operand. */
static gboolean starts_comment(const IrToken *token)
{
    return g_str_has_prefix(token->text, "// ") ||
           (strchr("#;@!", *token->text) && token->text[1] == ' ');
}

static void classify_assembly(const PhistepRow *row, IrToken *tokens, guint n_tokens)
{
    gboolean is_comment = FALSE;

    for (guint i = 0; i < n_tokens; i++) {
        IrToken *token = &tokens[i];
        gboolean starts_line = i == 0 || token->new_item;
        is_comment = (is_comment && !starts_line) || starts_comment(token);
        if (is_comment || (starts_line && *token->text == '.'))
            token->role = IR_ROLE_KEYWORD;
        else if (starts_line)
            token->role = IR_ROLE_OPCODE;
        else if (g_ascii_isdigit(token->text[strspn(token->text, "$#-")]))
            token->role = IR_ROLE_CONSTANT;
        else if (token->length > 1 || g_ascii_isalpha(*token->text))
            token->role = IR_ROLE_USE;
    }
}

/* The rows that list successors stay machine IR. */
const IrDialect ir_assembly_dialect = {
    .find_opcode = find_mnemonic,
    .may_branch = may_branch,
    .classify_ref = classify_ref,
    .classify_tokens = classify_assembly,
    .dup_edge_label = dup_edge_label,
};
