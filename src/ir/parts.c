#include "ir/parts.h"

typedef struct {
    IrParts *parts;
    const IrToken *tokens;
    guint n_tokens;
    const char *type; /* the latest */
} Reader;

const char *ir_get_kind(const PhistepRow *row, guint *length)
{
    if (row->level == PHISTEP_LEVEL_INSTRUCTION)
        return ir_get_opcode(row, length);

    const char *kind = row->level == PHISTEP_LEVEL_BLOCK     ? "block"
                       : row->level == PHISTEP_LEVEL_GLOBAL  ? "global"
                       : row->flags & PHISTEP_ROW_DEFINITION ? "define"
                                                             : "declare";
    *length = strlen(kind);
    return kind;
}

static const char *keep(const Reader *reader, guint first, guint end)
{
    const char *start = reader->tokens[first].text;
    const IrToken *last = &reader->tokens[end - 1];

    return g_string_chunk_insert_len(reader->parts->texts, start,
                                     last->text + last->length - start);
}

static guint add_value(Reader *reader, guint first, guint end)
{
    IrValue value = {keep(reader, first, end), reader->type,
                     end == first + 1 ? reader->tokens[first].id : 0};

    g_array_append_val(reader->parts->values, value);
    return end;
}

static guint add_word(Reader *reader, guint first, guint end)
{
    IrWord word = {keep(reader, first, end), reader->parts->values->len};

    g_array_append_val(reader->parts->words, word);
    return end;
}

static guint add_type(Reader *reader, guint first, guint end)
{
    IrParts *parts = reader->parts;

    if (!reader->type && parts->words->len > 0 && g_str_has_suffix(parts->opcode, "cmp"))
        parts->predicate = g_array_index(parts->words, IrWord, parts->words->len - 1).text;
    reader->type = keep(reader, first, end);
    if (!parts->type || (first > 0 && g_str_has_prefix(reader->tokens[first - 1].text, "to ") &&
                         !g_str_equal(reader->type, "label")))
        parts->type = reader->type;
    return end;
}

/* Just past the bracket that closes the one at `open`. */
static guint skip_group(const Reader *reader, guint open, gboolean *has_values)
{
    guint end = open;
    int depth = 0;

    do {
        *has_values |= reader->tokens[end].role >= IR_ROLE_CONSTANT;
        depth += ir_token_get_nesting(&reader->tokens[end++]);
    } while (depth > 0 && end < reader->n_tokens);
    return end;
}

/* Keywords and then a bracket are a constant after a space, as in "splat (i8 1)", and an attribute
 * without one. */
static guint read_keyword(Reader *reader, guint at)
{
    const IrToken *tokens = reader->tokens;
    gboolean has_values = FALSE;
    guint next = at + 1;

    if (next < reader->n_tokens && *tokens[next].text == '(' && !tokens[next].spaced)
        return add_word(reader, at, skip_group(reader, next, &has_values));
    while (next < reader->n_tokens && tokens[next].role == IR_ROLE_KEYWORD && !tokens[next].detail)
        next++;
    /* The one attribute that stands within a constant. */
    if (next < reader->n_tokens && *tokens[next].text == '(' &&
        g_str_has_prefix(tokens[next - 1].text, "inrange("))
        next = skip_group(reader, next, &has_values);
    if (next < reader->n_tokens && *tokens[next].text == '(' && tokens[next].spaced)
        return add_value(reader, at, skip_group(reader, next, &has_values));
    return add_word(reader, at, at + 1);
}

/* Arguments, cases and a PHI's inputs are read one by one. Any other group is a type or a value. */
static guint read_group(Reader *reader, guint at)
{
    const char *text = reader->tokens[at].text;
    gboolean has_values = FALSE;

    if ((*text == '(' && !reader->tokens[at].spaced) || (*text == '[' && g_ascii_isspace(text[1])))
        return at + 1;

    guint end = skip_group(reader, at, &has_values);
    return has_values ? add_value(reader, at, end) : *text == '(' ? end : add_type(reader, at, end);
}

static guint read_part(Reader *reader, guint at)
{
    const IrToken *token = &reader->tokens[at];

    if (token->detail)
        return add_word(reader, MIN(at + (*token->text == ','), token->detail - 1), token->detail);
    if (token->role == IR_ROLE_TYPE)
        return add_type(reader, at, at + 1);
    if (token->role >= IR_ROLE_CONSTANT)
        return add_value(reader, at, at + 1);
    if (g_str_has_prefix(token->text,
                         token->role == IR_ROLE_OPCODE ? reader->parts->opcode : "to "))
        return at + 1;
    if (token->role != IR_ROLE_PUNCTUATION)
        return read_keyword(reader, at);
    return ir_token_get_nesting(token) > 0 ? read_group(reader, at) : at + 1;
}

IrParts *ir_parts_new(const PhistepRow *row)
{
    g_autoptr(GArray) tokens = ir_tokenize(row);
    IrParts *parts = g_new0(IrParts, 1);
    Reader reader = {parts, (const IrToken *)tokens->data, tokens->len};
    guint length = 0;
    const char *kind = ir_get_kind(row, &length);

    parts->texts = g_string_chunk_new(256);
    parts->opcode = g_string_chunk_insert_len(parts->texts, kind, length);
    parts->values = g_array_sized_new(FALSE, FALSE, sizeof(IrValue), 4);
    parts->words = g_array_sized_new(FALSE, FALSE, sizeof(IrWord), 4);
    for (guint at = row->name_length > 0 && row->name_start == 0; at < reader.n_tokens;)
        at = read_part(&reader, at);
    return parts;
}

void ir_parts_free(IrParts *parts)
{
    g_string_chunk_free(parts->texts);
    g_array_unref(parts->values);
    g_array_unref(parts->words);
    g_free(parts);
}

gboolean ir_parts_has_word(const IrParts *parts, const char *word)
{
    for (guint i = 0; i < parts->words->len; i++) {
        if (g_str_equal(g_array_index(parts->words, IrWord, i).text, word))
            return TRUE;
    }
    return FALSE;
}

guint ir_type_get_bits(const char *type)
{
    return type && *type == 'i' ? g_ascii_strtoull(type + 1, NULL, 10) : 0;
}

gboolean ir_read_integer(const char *constant, gint64 *number)
{
    const char *space = g_str_has_prefix(constant, "splat (i") ? strrchr(constant, ' ') : NULL;
    g_autofree char *lane = space ? g_strndup(space + 1, strcspn(space + 1, ")")) : NULL;
    const char *text = lane ?: constant;

    *number = g_str_equal(text, "true");
    return *number || g_str_equal(text, "false") ||
           ((g_ascii_isdigit(*text) || *text == '-') &&
            g_ascii_string_to_signed(text, 10, G_MININT64, G_MAXINT64, number, NULL));
}
