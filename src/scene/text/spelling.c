#include "scene/text/spelling.h"

#include "ir/names.h"
#include "scene/text/metrics.h"

enum { MAX_NAME_LENGTH = 44 };

/* Replaces what is between the outermost brackets, as in "vector<…>::at(…)". */
static void empty_brackets(GString *name, char open, char close)
{
    g_autoptr(GString) out = g_string_sized_new(name->len);
    guint depth = 0;

    for (const char *at = name->str; *at; at++) {
        if (*at == close && depth == 1 && at[-1] != open)
            g_string_append(out, "…");
        depth -= *at == close && depth > 0;
        if (depth == 0)
            g_string_append_c(out, *at);
        depth += *at == open;
    }
    if (depth == 0)
        g_string_assign(name, out->str);
}

/* From the outermost in, keeping the sigil: "@…::lexer<…>::get()". */
static void drop_namespaces(GString *name)
{
    gssize start = name->str[1] == '"' ? 2 : 1;
    const char *cut = NULL;

    for (const char *at = name->str; (at = strstr(at + 1, "::"));) {
        cut = at;
        if (start + 1 + g_utf8_strlen(cut, -1) <= MAX_NAME_LENGTH)
            break;
    }
    if (cut && cut > name->str + start)
        g_string_insert(g_string_erase(name, start, cut - name->str - start), start, "…");
}

/* Keeps more of the end, which is where names differ. */
static char *shorten(const char *full)
{
    GString *name = g_string_new(full);

    if (g_utf8_strlen(name->str, -1) > MAX_NAME_LENGTH)
        empty_brackets(name, '(', ')');
    if (g_utf8_strlen(name->str, -1) > MAX_NAME_LENGTH)
        empty_brackets(name, '<', '>');
    if (g_utf8_strlen(name->str, -1) > MAX_NAME_LENGTH)
        drop_namespaces(name);

    glong excess = g_utf8_strlen(name->str, -1) - MAX_NAME_LENGTH;
    if (excess > 0) {
        const char *start = g_utf8_offset_to_pointer(name->str, MAX_NAME_LENGTH / 3);
        gssize offset = start - name->str;
        g_string_erase(name, offset, g_utf8_offset_to_pointer(start, excess + 1) - start);
        g_string_insert(name, offset, "…");
    }
    return g_string_free(name, FALSE);
}

static char *demangle(const Spelling *spelling, const char *name)
{
    if (spelling->mangled || *name != IR_GLOBAL_SIGIL)
        return NULL;

    g_autofree char *bare = ir_dup_bare_name(name, strlen(name));
    const char *source_name = phistep_trace_demangle(spelling->trace, bare);
    g_autofree char *printable = source_name ? text_dup_printable(source_name) : NULL;
    return printable ? g_strconcat("@", printable, NULL) : NULL;
}

gboolean spelling_is_literal(const char *word, gsize length)
{
    return *word != IR_GLOBAL_SIGIL && word[length - 1] != '"' &&
           (*word != IR_LOCAL_SIGIL || length <= MAX_NAME_LENGTH);
}

gboolean spelling_may_widen(const PhistepRow *row)
{
    return strchr(row->text, IR_GLOBAL_SIGIL) != NULL;
}

gboolean spelling_may_alter(const PhistepRow *row)
{
    return spelling_may_widen(row) || strchr(row->text, '\\');
}

char *spelling_dup_name(const Spelling *spelling, const char *name, gsize length)
{
    g_autofree char *decoded = ir_dup_readable_name(name, length);
    g_autofree char *demangled = demangle(spelling, decoded);
    char **full = demangled ? &demangled : &decoded;

    if (spelling->details || strlen(*full) <= MAX_NAME_LENGTH)
        return g_steal_pointer(full);
    return shorten(*full);
}

static gboolean spell_match(const GMatchInfo *match, GString *out, gpointer spelling)
{
    g_autofree char *name = g_match_info_fetch(match, 0);
    g_autofree char *spelt = spelling_dup_name(spelling, name, strlen(name));

    g_string_append(out, spelt);
    return FALSE;
}

char *spelling_dup_prose(const Spelling *spelling, const char *text)
{
    if (!text)
        return NULL;

    g_autoptr(GRegex) names = g_regex_new(IR_NAME_PATTERN, 0, 0, NULL);
    g_autofree char *printable = text_dup_printable(text);
    return g_regex_replace_eval(names, printable, -1, 0, 0, spell_match, (gpointer)spelling, NULL);
}

char *spelling_dup_phrase(const Spelling *spelling, const PhistepPhrase *phrase)
{
    g_autofree char *text = phistep_phrase_dup_text(phrase);
    return spelling_dup_prose(spelling, text);
}

char *spelling_dup_function(const Spelling *spelling, PhistepId function)
{
    const char *name = phistep_trace_get_function_name(spelling->trace, function);
    g_autofree char *printable = text_dup_printable(name ? name : "");
    g_autofree char *global = g_strconcat("@", printable, NULL);

    return spelling_dup_name(spelling, global, strlen(global));
}
