#include "scene/text/tokens.h"

static const char *const constants[] = {
    "true", "false", "null", "none", "undef", "poison", "zeroinitializer", NULL,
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

gboolean token_is(const Token *token, const char *text)
{
    return *token->text == *text && strncmp(token->text, text, token->length) == 0 &&
           text[token->length] == '\0';
}

static gboolean is_one_of(const Token *token, const char *const *words)
{
    /* Most tokens are names, types and punctuation, and no word here is that short. */
    if (token->length < 4 || !g_ascii_islower(*token->text))
        return FALSE;
    while (*words && !token_is(token, *words))
        words++;
    return *words != NULL;
}

static int nesting(const Token *token)
{
    char c = *token->text;
    return (c == '(' || c == '[' || c == '{' || c == '<') -
           (c == ')' || c == ']' || c == '}' || c == '>');
}

static guint measure_token(const char *text)
{
    const char *end = text;

    while (*end && (g_ascii_isalnum(*end) || strchr("%@!#$_.-+", *end)))
        end++;
    if (*end == '"') {
        const char *quote = strchr(end + 1, '"');
        end = quote ? quote + 1 : end + strlen(end);
    }
    return MAX(end - text, 1);
}

static Ink choose_ink(const Token *token, const Token *previous)
{
    char first = *token->text;

    if (first == '@')
        return INK_GLOBAL;
    if (token->id || (previous && is_one_of(previous, comparisons)))
        return INK_TEXT;
    if (strncmp(token->text + token->length, " x ", 3) == 0) /* a length within a type */
        return INK_DIM;
    if (g_ascii_isdigit(first) || first == '-' || first == '"' || is_one_of(token, constants))
        return INK_CONSTANT;
    return g_ascii_isalpha(first) || strchr("%!#", first) ? INK_DIM : INK_TEXT;
}

static void name_token(Token *token, const PhistepRow *row, guint *next_ref)
{
    guint start = token->text - row->text;

    while (*next_ref < row->n_refs && row->refs[*next_ref].start < start)
        (*next_ref)++;
    if (row->name_length > 0 && start == row->name_start) {
        token->id = row->id;
        token->flags |= TEXT_DEFINED;
    } else if (*next_ref < row->n_refs && row->refs[*next_ref].start == start) {
        token->id = row->refs[*next_ref].id;
        if ((row->flags & PHISTEP_ROW_PHI) && row->refs[*next_ref].kind == PHISTEP_REF_BLOCK)
            token->flags |= TEXT_INCOMING;
    }
}

static void embolden_opcode(Token *tokens, guint n_tokens)
{
    for (guint i = n_tokens > 2 && token_is(&tokens[1], "=") ? 2 : 0; i < n_tokens; i++) {
        tokens[i].ink = INK_TEXT;
        tokens[i].flags |= TEXT_BOLD;
        if (!is_one_of(&tokens[i], call_prefixes))
            break;
    }
}

/* Where the detail that starts at `at` ends; `at` if none starts there. */
static guint measure_detail(const Token *tokens, guint n_tokens, guint at, int depth)
{
    guint end = at + (token_is(&tokens[at], ",") && depth == 0);
    if (end == n_tokens)
        return at;

    const Token *word = &tokens[end++];
    if (token_is(word, "align") || (*word->text == '!' && depth == 0))
        end = MIN(end + 1, n_tokens);
    else if (word != &tokens[at] || (*word->text != '#' && !is_one_of(word, attributes)))
        return at;

    /* Its arguments follow without a space. */
    int open = 0;
    while (end < n_tokens && (open > 0 || (nesting(&tokens[end]) > 0 && !tokens[end].spaced)))
        open += nesting(&tokens[end++]);
    return end;
}

static void find_details(Token *tokens, guint n_tokens)
{
    int depth = 0;

    for (guint i = 0; i < n_tokens;) {
        guint end = measure_detail(tokens, n_tokens, i, depth);
        if (end == i)
            depth += nesting(&tokens[i++]);
        for (; i < end; i++)
            tokens[i].detail = end;
    }
}

static void find_inputs(Token *tokens, guint n_tokens)
{
    for (guint i = 0, start = 0; i + 1 < n_tokens; i++) {
        start = tokens[i].new_item ? i : start;
        for (guint j = start; (tokens[i].flags & TEXT_INCOMING) && j <= i + 1; j++)
            tokens[j].input = tokens[i].id;
    }
}

GArray *tokens_new(const PhistepRow *row)
{
    GArray *tokens = g_array_sized_new(FALSE, FALSE, sizeof(Token), 24);
    const char *at = row->text;
    guint next_ref = 0;
    Token previous;

    while (TRUE) {
        gsize gap = strspn(at, " \n");
        if (!at[gap])
            break;

        Token token = {.text = at + gap, .length = measure_token(at + gap), .spaced = gap > 0};
        token.new_item = memchr(at, '\n', gap) != NULL && *token.text != ']';
        if (row->flags & PHISTEP_ROW_PHI)
            token.new_item = token.text[0] == '[' && token.text[1] == ' ';
        name_token(&token, row, &next_ref);
        token.ink = choose_ink(&token, tokens->len > 0 ? &previous : NULL);
        g_array_append_val(tokens, token);
        previous = token;
        at = token.text + token.length;
    }
    embolden_opcode((Token *)tokens->data, tokens->len);
    find_details((Token *)tokens->data, tokens->len);
    if (row->flags & PHISTEP_ROW_PHI)
        find_inputs((Token *)tokens->data, tokens->len);
    return tokens;
}

static gboolean same(const Token *a, const Token *b)
{
    return a->length == b->length && memcmp(a->text, b->text, a->length) == 0;
}

/* Marks all but a longest common subsequence; or, where finding one would take long, all. */
static void mark_differences(Token *a, gsize n_a, Token *b, gsize n_b)
{
    static const gsize max_cells = 1 << 16;
    gsize stride = n_b + 1;
    g_autofree guint16 *common =
        n_a * n_b <= max_cells ? g_new0(guint16, (n_a + 1) * stride) : NULL;

    for (gsize i = n_a; common && i-- > 0;) {
        for (gsize j = n_b; j-- > 0;) {
            guint16 *cell = &common[i * stride + j];
            *cell = same(&a[i], &b[j]) ? cell[stride + 1] + 1 : MAX(cell[stride], cell[1]);
        }
    }
    for (gsize i = 0, j = 0; i < n_a || j < n_b;) {
        gboolean both = common && i < n_a && j < n_b;
        if (both && same(&a[i], &b[j])) {
            i++;
            j++;
        } else if (both ? common[(i + 1) * stride + j] >= common[i * stride + j + 1] : i < n_a) {
            a[i++].flags |= TEXT_CHANGED;
        } else {
            b[j++].flags |= TEXT_CHANGED;
        }
    }
}

static gboolean is_balanced(const Token *tokens, guint start, guint end)
{
    int depth = 0;

    while (start < end && depth >= 0)
        depth += nesting(&tokens[start++]);
    return depth == 0;
}

/* "a, b ], [" and "[ a, b ]," are the same difference, and the second is the one to show. */
static void slide_to_brackets(Token *tokens, guint n_tokens)
{
    for (guint start = 0, end = 0; start < n_tokens; start = ++end) {
        while (end < n_tokens && (tokens[end].flags & TEXT_CHANGED))
            end++;
        for (guint from = start, to = end; from > 0 && from < to; from--, to--) {
            if (is_balanced(tokens, from, to) || (tokens[from - 1].flags & TEXT_CHANGED) ||
                !same(&tokens[from - 1], &tokens[to - 1]))
                break;
            tokens[from - 1].flags |= TEXT_CHANGED;
            tokens[to - 1].flags &= ~TEXT_CHANGED;
        }
    }
}

void tokens_compare(GArray *old_tokens, GArray *new_tokens)
{
    Token *a = (Token *)old_tokens->data;
    Token *b = (Token *)new_tokens->data;
    guint n_a = old_tokens->len;
    guint n_b = new_tokens->len;
    guint start = 0;

    while (start < n_a && start < n_b && same(&a[start], &b[start]))
        start++;
    while (start < n_a && start < n_b && same(&a[n_a - 1], &b[n_b - 1])) {
        n_a--;
        n_b--;
    }
    mark_differences(a + start, n_a - start, b + start, n_b - start);
    slide_to_brackets(a, old_tokens->len);
    slide_to_brackets(b, new_tokens->len);
}

void tokens_hide_details(GArray *array)
{
    Token *tokens = (Token *)array->data;
    guint kept = 0;

    for (guint start = 0, end = 0; start < array->len; start = end) {
        guint detail = tokens[start].detail;
        gboolean shown = detail == 0;
        for (; end < array->len && tokens[end].detail == detail; end++)
            shown |= (tokens[end].flags & (TEXT_CHANGED | TEXT_STRUCK)) != 0;
        for (guint i = start; shown && i < end; i++)
            tokens[kept++] = tokens[i];
    }
    g_array_set_size(array, kept);
}

GArray *tokens_merge(const GArray *old_tokens, const GArray *new_tokens)
{
    GArray *merged = g_array_sized_new(FALSE, FALSE, sizeof(Token), new_tokens->len + 4);
    const Token *old = (Token *)old_tokens->data;
    const Token *old_end = old + old_tokens->len;

    for (guint i = 0; i <= new_tokens->len; i++) {
        Token token = i < new_tokens->len ? g_array_index(new_tokens, Token, i) : (Token){0};
        for (; old < old_end && (old->flags & TEXT_CHANGED); old++) {
            Token struck = *old;
            struck.flags = TEXT_STRUCK;
            struck.ink = INK_DELETED;
            struck.detail = old->detail ? token.detail : 0;
            g_array_append_val(merged, struck);
            token.spaced |= (token.flags & TEXT_CHANGED) != 0;
        }
        if (old < old_end && !(token.flags & TEXT_CHANGED))
            old++;
        if (token.text)
            g_array_append_val(merged, token);
    }
    return merged;
}
