#include "ir/compare/pair.h"

#include "ir/names.h"
#include "ir/row.h"

/* Added to the numbers of the later module's metadata and attribute groups. */
enum { NUMBER_SHIFT = 100000000 };

typedef struct {
    const char *function;
    const char *new_name;
    guint shift;
    gboolean is_copy; /* a second function cannot have the same debug info */
} Respelling;

static gboolean token_is(const IrToken *token, const char *text)
{
    return token->length == strlen(text) && g_str_has_prefix(token->text, text);
}

/* How many tokens from here the new function cannot keep. */
static guint count_dropped(const IrToken *token, const IrToken *end, const Respelling *respelling)
{
    guint n_commas = *token->text == ',' && token + 1 < end;

    if (respelling->is_copy &&
        (token_is(token + n_commas, "!dbg") || token_is(token + n_commas, "!DIAssignID")))
        return n_commas + 2;
    if (respelling->new_name && token_is(token, "comdat"))
        return token + 1 < end && *token[1].text == '(' ? 4 : 1;
    return 0;
}

static void append_line(GString *out, const char *line, const Respelling *respelling)
{
    g_autoptr(GArray) tokens = ir_tokenize(&(PhistepRow){line});
    const IrToken *end = (IrToken *)tokens->data + tokens->len;
    const char *done = line;

    if (respelling->is_copy && tokens->len > 0 &&
        g_str_has_prefix(g_array_index(tokens, IrToken, 0).text, "#dbg_"))
        return;
    for (const IrToken *token = (IrToken *)tokens->data; token < end; token++) {
        guint n_dropped = MIN(count_dropped(token, end, respelling), end - token);

        g_string_append_len(out, done, token->text - done);
        if (n_dropped)
            token += n_dropped - 1;
        else if (strchr("!#", *token->text) && g_ascii_isdigit(token->text[1]))
            g_string_append_printf(out, "%c%" G_GUINT64_FORMAT, *token->text,
                                   g_ascii_strtoull(token->text + 1, NULL, 10) + respelling->shift);
        else if (respelling->new_name && *token->text == IR_GLOBAL_SIGIL &&
                 ir_name_equals(token->text, token->length, respelling->function))
            g_string_append(out, respelling->new_name);
        else
            g_string_append_len(out, token->text, token->length);
        done = token->text + token->length;
    }
    g_string_append_c(out, '\n');
}

static char **find_definition(char **lines, const char *function)
{
    for (; *lines; lines++) {
        g_autofree char *name = ir_dup_defined_function(*lines);
        if (g_strcmp0(name, function) == 0)
            return lines;
    }
    return NULL;
}

static void append_function(GString *out, char **lines, const Respelling *respelling)
{
    while (*lines) {
        append_line(out, *lines, respelling);
        if (g_str_equal(*lines++, IR_FUNCTION_END))
            break;
    }
}

/* The name of the function or global that the line introduces; else NULL. */
static char *dup_introduced_name(const char *line)
{
    if (*line != IR_GLOBAL_SIGIL && !g_str_has_prefix(line, "declare ") &&
        !g_str_has_prefix(line, "define "))
        return NULL;

    g_autoptr(GArray) tokens = ir_tokenize(&(PhistepRow){line});
    for (guint i = 0; i < tokens->len; i++) {
        const IrToken *token = &g_array_index(tokens, IrToken, i);
        if (*token->text == IR_GLOBAL_SIGIL)
            return g_strndup(token->text, token->length);
    }
    return NULL;
}

static void append_needs(GString *out, char **before, char **after)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (; *before; before++)
        g_hash_table_add(known, dup_introduced_name(*before) ?: g_strdup(""));
    for (; *after; after++) {
        const char *line = *after;
        g_autofree char *name = dup_introduced_name(line);

        if (name ? !g_hash_table_contains(known, name) && !g_str_has_prefix(line, "define ")
                 : g_str_has_prefix(line, "attributes #") ||
                       (*line == '!' && g_ascii_isdigit(line[1])))
            append_line(out, line, &(Respelling){.shift = NUMBER_SHIFT});
    }
}

char *ir_dup_pair_module(const char *before, const char *after, const char *function,
                         gboolean keeps_function)
{
    g_auto(GStrv) old_lines = g_strsplit(before, "\n", -1);
    g_auto(GStrv) new_lines = g_strsplit(after, "\n", -1);
    char **old_definition = find_definition(old_lines, function);
    char **new_definition = find_definition(new_lines, function);
    Respelling source = {function, "@src", .is_copy = keeps_function};

    if (!old_definition || !new_definition)
        return NULL;

    GString *out = g_string_new(NULL);
    for (char **line = old_lines; *line; line++) {
        if (keeps_function)
            g_string_append_c(g_string_append(out, *line), '\n');
        else
            append_line(out, *line, &source);
    }
    if (keeps_function)
        append_function(out, old_definition, &source);
    append_function(out, new_definition, &(Respelling){function, "@tgt", NUMBER_SHIFT, TRUE});
    append_needs(out, old_lines, new_lines);
    return g_string_free(out, FALSE);
}
