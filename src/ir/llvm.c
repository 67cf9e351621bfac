/* The reader of LLVM IR. */
#include "ir/dialect.h"
#include "ir/names.h"

static const char *const constants[] = {
    "true", "false", "null", "none", "undef", "poison", "zeroinitializer", NULL,
};

static const char *const types[] = {
    "void",      "half",    "bfloat", "float", "double",   "fp128",  "x86_fp80",
    "ppc_fp128", "x86_amx", "label",  "token", "metadata", "vscale", NULL,
};

static const char *const call_prefixes[] = {"tail", "musttail", "notail", NULL};
static const char *const comparisons[] = {"icmp", "fcmp", "samesign", NULL};

static const char *const attributes[] = {
    "align",
    "allocalign",
    "allocptr",
    "captures",
    "comdat",
    "dead_on_return",
    "dead_on_unwind",
    "dereferenceable",
    "dereferenceable_or_null",
    "dso_local",
    "immarg",
    "initializes",
    "inreg",
    "local_unnamed_addr",
    "noalias",
    "nocapture",
    "nofpclass",
    "nofree",
    "nonnull",
    "noundef",
    "range",
    "readnone",
    "readonly",
    "returned",
    "signext",
    "unnamed_addr",
    "writable",
    "writeonly",
    "zeroext",
    NULL,
};

/* ---- Operands ------------------------------------------------------------------------------- */

static const char *find_opcode(const PhistepRow *row)
{
    const char *at = row->text + row->name_start + row->name_length;

    at += strspn(at, " =");
    for (const char *const *prefix = call_prefixes; *prefix; prefix++) {
        if (g_str_has_prefix(at, *prefix) && at[strlen(*prefix)] == ' ')
            return at + strlen(*prefix) + 1;
    }
    return at;
}

static gboolean may_branch(const PhistepRow *row)
{
    return (row->flags & PHISTEP_ROW_TERMINATOR) != 0;
}

/* A row that names a block twice gives both refs one kind, also if one is in "blockaddress(@f,
 * %b)". Only there does a bracket close after a block. */
static IrRole classify_ref(const PhistepRow *row, const PhistepRef *ref)
{
    if (ref->kind == PHISTEP_REF_VALUE)
        return row->level == PHISTEP_LEVEL_FUNCTION ? IR_ROLE_DEFINITION : IR_ROLE_USE;
    if (ref->kind == PHISTEP_REF_GLOBAL)
        return IR_ROLE_GLOBAL;
    if (ref->kind == PHISTEP_REF_WEAK || row->text[ref->start + ref->length] == ')')
        return IR_ROLE_MENTION;
    if (row->flags & PHISTEP_ROW_PHI)
        return IR_ROLE_INCOMING;
    return may_branch(row) ? IR_ROLE_SUCCESSOR : IR_ROLE_MENTION;
}

/* Where `suffix` starts, if the row's text has it just before `end`; else NULL. */
static const char *find_before(const PhistepRow *row, const char *end, const char *suffix)
{
    gssize length = (gssize)strlen(suffix);
    return end - row->text >= length && g_str_has_prefix(end - length, suffix) ? end - length
                                                                               : NULL;
}

static char *dup_edge_label(const IrOperand *successor)
{
    const PhistepRow *row = successor->row;
    const char *after = successor->text + successor->length;

    if (g_str_has_prefix(row->text, "br i1 "))
        return g_strdup(g_str_has_prefix(after, ", label ") ? "true" : "false");
    if (!g_str_has_prefix(row->text, "switch "))
        return find_before(row, successor->text, "unwind label ") ? g_strdup("unwind") : NULL;
    if (g_str_has_prefix(after, " ["))
        return g_strdup("default");

    const char *end = find_before(row, successor->text, ", label ");
    const char *space = end ? memrchr(row->text, ' ', end - row->text) : NULL;
    return space ? g_strndup(space + 1, end - space - 1) : NULL;
}

/* ---- Tokens --------------------------------------------------------------------------------- */

static gboolean token_is(const IrToken *token, const char *text)
{
    return *token->text == *text && strncmp(token->text, text, token->length) == 0 &&
           text[token->length] == '\0';
}

static gboolean is_one_of(const IrToken *token, const char *const *words)
{
    /* A shortcut: each word in the lists is in lower case and has at least four letters. */
    if (token->length < 4 || !g_ascii_islower(*token->text))
        return FALSE;
    while (*words && !token_is(token, *words))
        words++;
    return *words != NULL;
}

static gboolean is_type(const IrToken *token)
{
    return (token->text[0] == 'i' && g_ascii_isdigit(token->text[1])) || token_is(token, "ptr") ||
           token_is(token, "x") || *token->text == IR_LOCAL_SIGIL || is_one_of(token, types) ||
           strncmp(token->text + token->length, " x ", 3) == 0;
}

static IrRole classify_word(const IrToken *token, const IrToken *previous)
{
    char first = *token->text;

    if (first == IR_GLOBAL_SIGIL)
        return IR_ROLE_GLOBAL;
    if (previous && is_one_of(previous, comparisons))
        return IR_ROLE_PREDICATE;
    if (is_type(token))
        return IR_ROLE_TYPE;
    if (g_ascii_isdigit(first) || first == '-' || first == '"' || is_one_of(token, constants))
        return IR_ROLE_CONSTANT;
    return g_ascii_isalpha(first) || first == '!' || first == '#' ? IR_ROLE_KEYWORD
                                                                  : IR_ROLE_PUNCTUATION;
}

/* Where the detail that starts at `at` ends; `at` if none starts there. */
static guint measure_detail(const IrToken *tokens, guint n_tokens, guint at, int depth)
{
    guint end = at + (token_is(&tokens[at], ",") && depth == 0);
    if (end == n_tokens)
        return at;

    const IrToken *word = &tokens[end++];
    if (token_is(word, "align") || (*word->text == '!' && depth == 0))
        end = MIN(end + 1, n_tokens);
    else if (word != &tokens[at] || (*word->text != '#' && !is_one_of(word, attributes)))
        return at;

    /* Its arguments follow without a space. */
    int open = 0;
    while (end < n_tokens &&
           (open > 0 || (ir_token_get_nesting(&tokens[end]) > 0 && !tokens[end].spaced)))
        open += ir_token_get_nesting(&tokens[end++]);
    return end;
}

static void find_details(IrToken *tokens, guint n_tokens)
{
    int depth = 0;

    for (guint i = 0; i < n_tokens;) {
        guint end = measure_detail(tokens, n_tokens, i, depth);
        if (end == i)
            depth += ir_token_get_nesting(&tokens[i++]);
        for (; i < end; i++)
            tokens[i].detail = end;
    }
}

/* An input is "[ value, %block ]". LLVM prints an array without the space. */
static void find_inputs(IrToken *tokens, guint n_tokens)
{
    for (guint i = 0, start = 0; i < n_tokens; i++) {
        tokens[i].new_item = tokens[i].text[0] == '[' && tokens[i].text[1] == ' ';
        start = tokens[i].new_item ? i : start;
        for (guint j = start; tokens[i].role == IR_ROLE_INCOMING && j < MIN(i + 2, n_tokens); j++)
            tokens[j].input = tokens[i].id;
    }
}

static void classify_tokens(const PhistepRow *row, IrToken *tokens, guint n_tokens)
{
    const char *opcode = row->level == PHISTEP_LEVEL_FUNCTION ? row->text : find_opcode(row);

    for (guint i = 0; i < n_tokens; i++) {
        IrToken *token = &tokens[i];
        if (token->text <= opcode && g_ascii_isalpha(*token->text))
            token->role = IR_ROLE_OPCODE;
        else if (!token->id)
            token->role = classify_word(token, i > 0 ? token - 1 : NULL);
        if (token->role == IR_ROLE_CONSTANT && i > 0 && token[-1].new_item && may_branch(row))
            token->role = IR_ROLE_CASE;
        token->new_item &= *token->text != ']'; /* the end of a switch */
    }
    find_details(tokens, n_tokens);
    if (row->flags & PHISTEP_ROW_PHI)
        find_inputs(tokens, n_tokens);
}

const IrDialect ir_llvm_dialect = {
    .is_ssa = TRUE,
    .find_opcode = find_opcode,
    .may_branch = may_branch,
    .classify_ref = classify_ref,
    .classify_tokens = classify_tokens,
    .dup_edge_label = dup_edge_label,
};
