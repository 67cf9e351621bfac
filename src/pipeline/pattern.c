#include "pipeline/pattern.h"

gboolean pattern_is_in(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_DOTALL, 0);
}

gboolean pattern_is(const char *pattern, const char *text)
{
    g_autofree char *whole = g_strdup_printf("\\A(?:%s)\\z", pattern);

    return pattern_is_in(whole, text);
}

char *pattern_rewrite(char *text, const Rewrite *rewrites)
{
    for (; rewrites->pattern; rewrites++) {
        g_autoptr(GRegex) regex = g_regex_new(rewrites->pattern, 0, 0, NULL);
        g_autofree char *before = text;
        text = g_regex_replace(regex, before, -1, 0, rewrites->replacement, 0, NULL);
    }
    return text;
}
