#include "app/pipeline-text.h"

#include <string.h>

#define BEFORE_FIX "before-fix"
#define EXPLAINED_NAME "(?<![\\w-])(explain-[\\w-]+)"
#define SEPARATORS ",()<> "

gboolean app_pipeline_has_explained_pass(const char *pipeline)
{
    return g_regex_match_simple(EXPLAINED_NAME, pipeline, 0, 0);
}

gboolean app_pipeline_is_before_fix(const char *pipeline)
{
    return g_regex_match_simple(EXPLAINED_NAME "<([^>]*;)?" BEFORE_FIX "[;>]", pipeline, 0, 0);
}

static gboolean rewrite_pass(const GMatchInfo *match, GString *out, gpointer before_fix)
{
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_autofree char *written = g_match_info_fetch(match, 2);
    g_auto(GStrv) parameters = g_strsplit(written ? written : "", ";", -1);
    g_autoptr(GString) kept = g_string_new(*(gboolean *)before_fix ? BEFORE_FIX : "");

    for (char **parameter = parameters; *parameter; parameter++) {
        if (!g_str_equal(*parameter, BEFORE_FIX))
            g_string_append_printf(kept, "%s%s", kept->len ? ";" : "", *parameter);
    }
    g_string_append(out, name);
    if (kept->len)
        g_string_append_printf(out, "<%s>", kept->str);
    return FALSE;
}

char *app_pipeline_set_before_fix(const char *pipeline, gboolean before_fix)
{
    g_autoptr(GRegex) pass = g_regex_new(EXPLAINED_NAME "(?:<([^>]*)>)?", 0, 0, NULL);

    return g_regex_replace_eval(pass, pipeline, -1, 0, 0, rewrite_pass, &before_fix, NULL);
}

gboolean app_pipeline_find_name(const char *pipeline, gsize cursor, gsize *start, gsize *end)
{
    int depth = 0;

    *start = 0;
    for (gsize i = 0; i < cursor; i++) {
        depth += (pipeline[i] == '<') - (pipeline[i] == '>');
        if (strchr(SEPARATORS, pipeline[i]))
            *start = i + 1;
    }
    *end = cursor + strcspn(pipeline + cursor, SEPARATORS);
    return depth == 0;
}
