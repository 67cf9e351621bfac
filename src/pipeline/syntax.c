#include "pipeline/syntax.h"

#include "pipeline/pattern.h"

/* As for LLVM, these end an element even between its angle brackets. */
#define SEPARATORS ",() \t\n\v\f\r"

#define EXPLAINED_NAME "(?<![\\w-])(explain-[\\w-]+)"
#define BEFORE_FIX "before-fix"

/* Found in the text of each pass that reads or writes other files, or starts a viewer. */
#define OUTSIDE_WORD "dot-|view-|gcov|polly|filename="

/* ---- Reading ---- */

static void clear_element(gpointer data)
{
    PipelineElement *element = data;

    g_free(element->name);
    g_free(element->text);
}

GArray *pipeline_read(const char *pipeline)
{
    GArray *elements = g_array_new(FALSE, FALSE, sizeof(PipelineElement));
    guint depth = 0;

    g_array_set_clear_func(elements, clear_element);
    for (const char *at = pipeline; *at; at += *at != '\0') {
        gsize length = strcspn(at, SEPARATORS);
        if (length > 0) {
            PipelineElement element = {g_strndup(at, strcspn(at, "<" SEPARATORS)),
                                       g_strndup(at, length), at - pipeline, depth,
                                       at[length] == '('};
            g_array_append_val(elements, element);
        }
        at += length;
        depth += (*at == '(') - (*at == ')' && depth > 0);
    }
    return elements;
}

GStrv pipeline_split(const char *pipeline)
{
    GPtrArray *parts = g_ptr_array_new();
    const char *start = pipeline;
    int depth = 0;

    for (const char *at = pipeline; *start; at++) {
        depth += (*at == '(') - (*at == ')');
        if (*at == '\0' || (*at == ',' && depth == 0)) {
            if (at > start)
                g_ptr_array_add(parts, g_strndup(start, at - start));
            start = at + (*at == ',');
        }
    }
    g_ptr_array_add(parts, NULL);
    return (GStrv)g_ptr_array_free(parts, FALSE);
}

char *pipeline_tidy(const char *typed)
{
    static const Rewrite rewrites[] = {
        /* The patterns below would take quadratic time on a long gap. */
        {"\\s+", " "},
        {"^\\s*(--?passes=)?['\"]?|['\"]?\\s*$", ""},
        {"\\s*([,()])\\s*", "\\1"},
        /* The old pass manager's spelling: -sroa -instcombine. */
        {"^--?(?=[a-zA-Z])", ""},
        {"\\s+-{0,2}", ","},
        {"(?<![^,(])-?[Oo]([0-3sz])(?![^,)])", "default<O\\1>"},
        {NULL},
    };

    return pattern_rewrite(g_utf8_make_valid(typed, -1), rewrites);
}

char *pipeline_find_level(const char *pipeline)
{
    g_autoptr(GRegex) level =
        g_regex_new("(?<![^,(])default<(O[0-3sz])>(?![^,)])", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    return g_regex_match(level, pipeline, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

char *pipeline_take_llc(const char *pipeline, char **llc)
{
    const char *comma = strrchr(pipeline, ',');
    const char *last = comma ? comma + 1 : pipeline;

    *llc = NULL;
    if (!g_str_has_prefix(last, "llc") || !pattern_is("llc(<O[0-3]>)?", last))
        return g_strdup(pipeline);
    *llc = g_strdup(strchr(last, '<') ? last : "llc<O2>");
    return g_strndup(pipeline, comma ? comma - pipeline : 0);
}

gboolean pipeline_has_pass(const char *pipeline, const char *name)
{
    g_autoptr(GArray) elements = pipeline_read(pipeline);

    for (guint i = 0; i < elements->len; i++) {
        if (g_str_equal(g_array_index(elements, PipelineElement, i).name, name))
            return TRUE;
    }
    return FALSE;
}

gboolean pipeline_find_name(const char *pipeline, gsize cursor, gsize *start, gsize *end)
{
    int depth = 0;

    *start = 0;
    for (gsize i = 0; i < cursor; i++) {
        depth += (pipeline[i] == '<') - (pipeline[i] == '>');
        if (strchr("<>" SEPARATORS, pipeline[i]))
            *start = i + 1;
    }
    *end = cursor + strcspn(pipeline + cursor, "<>" SEPARATORS);
    return depth == 0;
}

/* ---- Passes that reach outside ---- */

gboolean pipeline_reaches_outside(const char *pipeline)
{
    return pattern_is_in(OUTSIDE_WORD, pipeline);
}

static gboolean leave_out(const GMatchInfo *match, GString *result, gpointer left_out)
{
    g_ptr_array_add(left_out, g_match_info_fetch(match, 0));
    return FALSE;
}

char *pipeline_keep_inside(const char *pipeline, GPtrArray *left_out)
{
    g_autoptr(GRegex) outside =
        g_regex_new("(?<![^,()\\s])[^,()\\s]*?(" OUTSIDE_WORD ")[^,()\\s]*", 0, 0, NULL);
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

/* ---- Explained passes ---- */

gboolean pipeline_has_explained_pass(const char *pipeline)
{
    return pattern_is_in(EXPLAINED_NAME, pipeline);
}

gboolean pipeline_is_before_fix(const char *pipeline)
{
    return g_regex_match_simple(EXPLAINED_NAME "<([^>]*;)?" BEFORE_FIX "[;>]", pipeline,
                                G_REGEX_RAW, 0);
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

char *pipeline_set_before_fix(const char *pipeline, gboolean before_fix)
{
    g_autoptr(GRegex) pass = g_regex_new(EXPLAINED_NAME "(?:<([^>]*)>)?", G_REGEX_RAW, 0, NULL);

    return g_regex_replace_eval(pass, pipeline, -1, 0, 0, rewrite_pass, &before_fix, NULL);
}
