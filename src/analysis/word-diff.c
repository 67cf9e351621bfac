#include "analysis/word-diff.h"

static gboolean same(const IrToken *a, const IrToken *b)
{
    return a->length == b->length && memcmp(a->text, b->text, a->length) == 0;
}

/* Marks all but a longest common subsequence; or, where finding one would take long, all. */
static void mark_differences(IrToken *a, gsize n_a, IrToken *b, gsize n_b)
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
            a[i++].change = WORD_CHANGED;
        } else {
            b[j++].change = WORD_CHANGED;
        }
    }
}

static gboolean is_balanced(const IrToken *tokens, guint start, guint end)
{
    int depth = 0;

    while (start < end && depth >= 0)
        depth += ir_token_get_nesting(&tokens[start++]);
    return depth == 0;
}

/* "a, b ], [" and "[ a, b ]," are the same difference, and the second is the one to show. */
static void slide_to_brackets(IrToken *tokens, guint n_tokens)
{
    for (guint start = 0, end = 0; start < n_tokens; start = ++end) {
        while (end < n_tokens && tokens[end].change)
            end++;
        for (guint from = start, to = end; from > 0 && from < to; from--, to--) {
            if (is_balanced(tokens, from, to) || tokens[from - 1].change ||
                !same(&tokens[from - 1], &tokens[to - 1]))
                break;
            tokens[from - 1].change = WORD_CHANGED;
            tokens[to - 1].change = WORD_SAME;
        }
    }
}

void word_diff_compare(GArray *old_tokens, GArray *new_tokens)
{
    IrToken *a = (IrToken *)old_tokens->data;
    IrToken *b = (IrToken *)new_tokens->data;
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

GArray *word_diff_merge(const GArray *old_tokens, const GArray *new_tokens)
{
    GArray *merged = g_array_sized_new(FALSE, FALSE, sizeof(IrToken), new_tokens->len + 4);
    const IrToken *old = (IrToken *)old_tokens->data;
    const IrToken *old_end = old + old_tokens->len;

    for (guint i = 0; i <= new_tokens->len; i++) {
        IrToken token = i < new_tokens->len ? g_array_index(new_tokens, IrToken, i) : (IrToken){0};
        for (; old < old_end && old->change; old++) {
            IrToken struck = *old;
            struck.change = WORD_STRUCK;
            struck.detail = old->detail ? token.detail : 0;
            g_array_append_val(merged, struck);
            token.spaced |= token.change != WORD_SAME;
        }
        if (old < old_end && !token.change)
            old++;
        if (token.text)
            g_array_append_val(merged, token);
    }
    return merged;
}

gsize word_diff_bound(const char *old_text, const char *new_text)
{
    gsize start = 0;
    gsize old_end = strlen(old_text);

    while (old_text[start] && old_text[start] == new_text[start])
        start++;
    for (gsize end = strlen(new_text);
         MIN(old_end, end) > start && old_text[old_end - 1] == new_text[end - 1]; end--)
        old_end--;
    while (start > 0 && old_text[start - 1] != ' ')
        start--;
    return old_end + strcspn(old_text + old_end, " ") - start;
}
