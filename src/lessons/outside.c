#include "lessons/outside.h"

#include "trace/request.h"

/* The words by which LLVM names such options. A test holds them against `opt --help-hidden`. */
#define OUTSIDE_WORD                                                                               \
    "files?|filename|path|dir|directory|output|log|stats|trace|export|dump|print|view\\w*|"        \
    "dot(cfg)?|plugin|exec|assembler|replay|channel|(?<!code-)model|abilist|workload|mapping|"     \
    "profile|"                                                                                     \
    "summary|gcov|polly|chr|passes|help|version|sections"

gboolean option_reaches_outside(const char *option)
{
    /* No folder, response file or substitution, whatever the option. */
    return !g_regex_match_simple("^--?\\w[\\w.-]*(=[\\w.,:=+-]*)?\\z", option, 0, 0) ||
           g_regex_match_simple("^--?(o|load)(=|$)|^[^=]*-(" OUTSIDE_WORD ")\\b", option, 0, 0);
}

static gboolean leave_out(const GMatchInfo *match, GString *result, gpointer left_out)
{
    g_ptr_array_add(left_out, g_match_info_fetch(match, 0));
    return FALSE;
}

char *pipeline_keep_inside(const char *pipeline, GPtrArray *left_out)
{
    g_autoptr(GRegex) outside =
        g_regex_new("(?<![^,()\\s])[^,()\\s]*?(" OUTSIDE_PASS ")[^,()\\s]*", 0, 0, NULL);
    g_autoptr(GRegex) gap =
        g_regex_new("(?<![^,(])(,|[^,()]*+\\(\\))|,(?=\\)|$)", G_REGEX_DOLLAR_ENDONLY, 0, NULL);
    guint n_left_out = left_out->len;
    char *kept = g_regex_replace_eval(outside, pipeline, -1, 0, 0, leave_out, left_out, NULL);

    /* Closes the gaps: spare commas, and nests that are now empty. */
    while (kept && left_out->len > n_left_out && g_regex_match(gap, kept, 0, NULL)) {
        g_autofree char *before = kept;
        kept = g_regex_replace_literal(gap, before, -1, 0, "", 0, NULL);
    }
    return kept ?: g_strdup("");
}
