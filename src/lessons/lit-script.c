#include "lessons/lit-script.h"

#include "lessons/lines.h"
#include "pipeline/pattern.h"

/* Far above any real test. What lies past them is not read. */
enum { LONGEST_COMMAND = 4096, MOST_BYTES = 32 * 1024 };

/* The first keyword anywhere in a line counts. */
#define DIRECTIVE "(RUN:|(?:RE)?DEFINE:|END\\.|XFAIL:|REQUIRES:|UNSUPPORTED:|ALLOW_RETRIES:)(.*)"

/* What %if finds in a release build of LLVM on Linux. */
#define TRUE_FEATURE "^(true|shell|system-linux|.+-registered-target)$"

/* Stands for "%%" while substituting. It is not valid UTF-8, so no line holds it. */
#define ESCAPED_PERCENT "\xff"

/* ---- %if CONDITION %{ … %} %else %{ … %} ---- */

static gboolean skip_token(const char **at, const char *token)
{
    const char *start = *at + strspn(*at, " \t");

    if (strncmp(start, token, strlen(token)) != 0)
        return FALSE;
    *at = start + strlen(token);
    return TRUE;
}

static gboolean evaluate_or(const char **at);

static gboolean evaluate_operand(const char **at)
{
    if (skip_token(at, "!"))
        return !evaluate_operand(at);
    if (skip_token(at, "(")) {
        gboolean value = evaluate_or(at);
        return skip_token(at, ")") && value;
    }
    skip_token(at, "");

    g_autofree char *feature = g_strndup(*at, strcspn(*at, " \t!&|()%"));
    *at += strlen(feature);
    return pattern_is_in(TRUE_FEATURE, feature);
}

static gboolean evaluate_or(const char **at)
{
    gboolean any = FALSE;

    do {
        gboolean all = evaluate_operand(at);
        while (skip_token(at, "&&"))
            all &= evaluate_operand(at);
        any |= all;
    } while (skip_token(at, "||"));
    return any;
}

/* Copies text to `out`, if that is not NULL, up to the end or to the "%}" that closes an arm.
 * Returns FALSE on a mistake. */
static gboolean choose_arms(const char **at, gboolean is_in_arm, GString *out)
{
    while (**at && !(is_in_arm && strncmp(*at, "%}", 2) == 0)) {
        if (strncmp(*at, "%if ", 4) != 0) {
            if (out)
                g_string_append_c(out, **at);
            ++*at;
            continue;
        }
        skip_token(at, "%if");

        gboolean holds = evaluate_or(at);
        if (!skip_token(at, "%{") || !choose_arms(at, TRUE, holds ? out : NULL))
            return FALSE;
        if (skip_token(at, "%else") &&
            (!skip_token(at, "%{") || !choose_arms(at, TRUE, holds ? NULL : out)))
            return FALSE;
    }
    return !is_in_arm || skip_token(at, "%}");
}

/* ---- Directives ---- */

typedef struct {
    GArray *commands;
    GPtrArray *definitions; /* GStrv: a name and its value, in the order of their DEFINE */
    gsize n_bytes;
} Script;

/* REDEFINE keeps the definition's place, which decides what it can refer to. */
static void define(Script *script, const char *text)
{
    g_auto(GStrv) definition = g_strsplit(text, "=", 2);

    if (g_strv_length(definition) != 2 || !g_str_has_prefix(g_strstrip(definition[0]), "%{"))
        return;
    g_strstrip(definition[1]);
    for (guint i = 0; i < script->definitions->len; i++) {
        GStrv known = script->definitions->pdata[i];
        if (g_str_equal(known[0], definition[0])) {
            g_strfreev(known);
            script->definitions->pdata[i] = g_steal_pointer(&definition);
            return;
        }
    }
    g_ptr_array_add(script->definitions, g_steal_pointer(&definition));
}

/* Each definition is applied once, the latest first, so that its value can use earlier ones. */
static void add_command(Script *script, GString *text, guint line)
{
    g_autoptr(GString) command = g_string_new(NULL);

    g_string_replace(text, "%%", ESCAPED_PERCENT, 0);
    if (!choose_arms(&(const char *){text->str}, FALSE, command))
        return;
    for (guint i = script->definitions->len; i-- > 0 && command->len <= LONGEST_COMMAND;) {
        GStrv definition = script->definitions->pdata[i];
        g_string_replace(command, definition[0], definition[1], 0);
        g_string_replace(command, "%%", ESCAPED_PERCENT, 0);
    }
    script->n_bytes += command->len - MIN(command->len, text->len);
    if (command->len > LONGEST_COMMAND)
        return;
    g_strdelimit(command->str, ESCAPED_PERCENT, '%');
    g_array_append_vals(script->commands, &(LitCommand){g_strdup(command->str), line}, 1);
}

static void clear_command(gpointer command)
{
    g_free(((LitCommand *)command)->text);
}

GArray *lit_script_read(GBytes *file)
{
    g_autoptr(GPtrArray) lines = lines_read(file, "RUN:");
    g_autoptr(GPtrArray) definitions = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_autoptr(GRegex) directive = g_regex_new(DIRECTIVE, G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GString) text = g_string_new(NULL); /* of a directive and its continuations */
    Script script = {g_array_new(FALSE, FALSE, sizeof(LitCommand)), definitions};
    guint first_line = 0;

    g_array_set_clear_func(script.commands, clear_command);
    for (guint i = 0; i < lines->len && script.n_bytes < MOST_BYTES; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(directive, lines->pdata[i], 0, &match))
            continue;

        g_autofree char *keyword = g_match_info_fetch(match, 1);
        g_autofree char *rest = g_match_info_fetch(match, 2);
        gboolean is_command = g_str_equal(keyword, "RUN:");
        if (g_str_equal(keyword, "END.") && !*rest)
            break;
        if (!is_command && !g_str_has_suffix(keyword, "DEFINE:"))
            continue;
        first_line = first_line ?: i + 1;
        script.n_bytes += strlen(keyword) + strlen(rest);
        g_string_append(text, rest);
        if (g_str_has_suffix(rest, "\\")) {
            g_string_truncate(text, text->len - 1);
            g_string_append(text, is_command ? "" : " ");
            continue;
        }
        if (text->len <= LONGEST_COMMAND && is_command)
            add_command(&script, text, first_line);
        else if (text->len <= LONGEST_COMMAND)
            define(&script, text->str);
        g_string_truncate(text, 0);
        first_line = 0;
    }
    return script.commands;
}
