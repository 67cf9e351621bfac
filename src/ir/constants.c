#include "ir/constants.h"

#include "ir/row.h"

static GArray *tokenize(const char *text)
{
    return ir_tokenize(&(PhistepRow){text, .level = PHISTEP_LEVEL_GLOBAL});
}

GStrv ir_split_constants(const char *text)
{
    g_autoptr(GArray) tokens = tokenize(text);
    g_autoptr(GStrvBuilder) constants = g_strv_builder_new();
    int depth = 0;

    for (guint i = 0; tokens->len > 0 && i <= tokens->len; i++) {
        const IrToken *token = i < tokens->len ? &g_array_index(tokens, IrToken, i) : NULL;
        depth += token ? ir_token_get_nesting(token) : 0;
        if (token && (depth > 0 || *token->text != ','))
            continue;
        g_autofree char *constant = token ? g_strndup(text, token->text - text) : g_strdup(text);
        g_strv_builder_add(constants, g_strstrip(constant));
        text = token ? token->text + 1 : text;
    }
    return g_strv_builder_end(constants);
}

/* The token after the type that starts at `at`. */
static const IrToken *skip_type(const IrToken *at, const IrToken *end)
{
    int depth = 0;

    do
        depth += ir_token_get_nesting(at++);
    while (at < end && (depth > 0 || g_str_has_prefix(at[-1].text, "ptr addrspace(") ||
                        g_str_has_prefix(at[-1].text, "addrspace(")));
    return at;
}

/* A type stands first, and again before each element of a vector, an array or a structure. */
char *ir_dup_untyped_constant(const char *text)
{
    g_autoptr(GArray) tokens = tokenize(text);
    const IrToken *at = (const IrToken *)tokens->data;
    const IrToken *end = at + tokens->len;
    GString *out = g_string_new(NULL);
    gboolean is_type = tokens->len > 1;

    for (; at < end; at++) {
        if (is_type && ir_token_get_nesting(at) >= 0 && (at = skip_type(at, end)) == end)
            break;
        gboolean spaced =
            is_type ? g_str_has_suffix(out->str, ",") : at->spaced && ir_token_get_nesting(at) >= 0;
        g_string_append_len(g_string_append(out, spaced ? " " : ""), at->text, at->length);
        is_type = strchr("<[{,", *at->text) && !g_str_has_prefix(at->text, "<{");
    }
    return g_string_free(out, FALSE);
}

gboolean ir_constant_has_poison(const char *text)
{
    g_autoptr(GArray) tokens = strstr(text, "poison") ? tokenize(text) : NULL;

    for (guint i = 0; tokens && i < tokens->len; i++) {
        if (g_str_has_prefix(g_array_index(tokens, IrToken, i).text, "poison"))
            return TRUE;
    }
    return FALSE;
}
