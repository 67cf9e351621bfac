#include "input/limits.h"

#include "input/refusal.h"
#include "ir/names.h"
#include "pipeline/syntax.h"
#include "trace/words.h"

/* LLVM's parsers, printers and passes recurse at each level. */
enum { DEEPEST_IR = 1000, DEEPEST_PIPELINE = 100, LONGEST_PIPELINE = 100000 };
enum { LONGEST_METADATA_CHAIN = 10000 };

gboolean limits_check_size(const char *path, guint64 size, GError **error)
{
    return size <= LARGEST_INPUT ||
           input_refuse(error, path, _("the input is larger than the limit of %d MiB"),
                        (int)(LARGEST_INPUT >> 20));
}

/* The bracket that opens one level too many, outside strings and comments; or NULL. */
static const char *find_too_deep_bracket(const char *at, const char *end)
{
    enum { OPENS = 1, CLOSES, SKIPS };
    static const guint8 meanings[256] = {
        ['('] = OPENS,  ['['] = OPENS,  ['{'] = OPENS,  ['<'] = OPENS, [')'] = CLOSES,
        [']'] = CLOSES, ['}'] = CLOSES, ['>'] = CLOSES, ['"'] = SKIPS, [';'] = SKIPS,
    };

    for (int depth = 0; at < end; at++) {
        guint8 meaning = meanings[(guint8)*at];
        if (G_LIKELY(!meaning))
            continue;
        if (meaning == OPENS && ++depth > DEEPEST_IR)
            return at;
        if (meaning == CLOSES && depth > 0)
            depth--;
        if (meaning == SKIPS && !(at = memchr(at + 1, *at == ';' ? '\n' : '"', end - at - 1)))
            break;
    }
    return NULL;
}

/* The end of the name that starts at this sigil. */
static const char *skip_name(const char *at, const char *end)
{
    at++;
    if (at < end && *at == '"')
        return (const char *)(memchr(at + 1, '"', end - at - 1) ?: end - 1) + 1;
    while (at < end && ir_is_name_char(*at))
        at++;
    return at;
}

static guint measure_members(GHashTable *depths, char sigil, const char *at, const char *end)
{
    guint deepest = 0;

    while ((at = memchr(at, sigil, end - at))) {
        const char *name_end = skip_name(at, end);
        g_autofree char *name = g_strndup(at, name_end - at);
        at = name_end;
        if (at == end || *at != '*')
            deepest = MAX(deepest, GPOINTER_TO_UINT(g_hash_table_lookup(depths, name)));
    }
    return deepest;
}

/* LLVM walks all that a new struct type holds, so a chain of them takes quadratic time. Returns the
 * line of the first that is too deep, or NULL. */
static const char *find_too_deep_type(const char *text, const char *end)
{
    static const char mark[] = " = type ";
    g_autoptr(GHashTable) depths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (const char *at = text; (at = memmem(at, end - at, mark, strlen(mark)));) {
        const char *previous_end = memrchr(text, '\n', at - text);
        const char *line = previous_end ? previous_end + 1 : text;
        const char *line_end = memchr(at, '\n', end - at) ?: end;
        guint depth = *line == '%' ? 1 + measure_members(depths, '%', at, line_end) : 0;
        if (depth > DEEPEST_IR)
            return line;
        g_hash_table_insert(depths, g_strndup(line, at - line), GUINT_TO_POINTER(depth));
        at = line_end;
    }
    return NULL;
}

/* Follows references one way, up or down the file, so it may find less than there is. */
static guint measure_metadata_chain(GStrv lines, gboolean goes_down)
{
    g_autoptr(GHashTable) depths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint n_lines = g_strv_length(lines);
    guint longest = 0;

    for (guint i = 0; i < n_lines; i++) {
        const char *line = lines[goes_down ? n_lines - 1 - i : i];
        const char *end = line + strlen(line);
        if (*line != '!')
            continue;
        const char *name_end = skip_name(line, end);
        guint depth = 1 + measure_members(depths, '!', name_end, end);
        g_hash_table_insert(depths, g_strndup(line, name_end - line), GUINT_TO_POINTER(depth));
        longest = MAX(longest, depth);
    }
    return longest;
}

gboolean limits_has_long_metadata_chain(GBytes *ir_text)
{
    g_autofree char *text = g_strndup(g_bytes_get_data(ir_text, NULL), g_bytes_get_size(ir_text));
    g_auto(GStrv) lines = g_strsplit_set(text ?: "", "\n", -1);

    return measure_metadata_chain(lines, TRUE) > LONGEST_METADATA_CHAIN ||
           measure_metadata_chain(lines, FALSE) > LONGEST_METADATA_CHAIN;
}

gboolean limits_check_nesting(const char *path, GBytes *ir_text, GError **error)
{
    gsize size = 0;
    const char *line = g_bytes_get_data(ir_text, &size);
    const char *at =
        find_too_deep_bracket(line, line + size) ?: find_too_deep_type(line, line + size);
    guint number = 1;

    if (!at)
        return TRUE;
    for (const char *end = NULL; (end = memchr(line, '\n', at - line)); line = end + 1)
        number++;

    g_autofree char *place = g_strdup_printf("%s:%u:%u", path, number, (guint)(at - line) + 1);
    return input_refuse(error, place, _("this is nested deeper than the limit of %d levels"),
                        DEEPEST_IR);
}

gboolean limits_check_pipeline(const char *pipeline, GError **error)
{
    if (strlen(pipeline) > LONGEST_PIPELINE) {
        g_set_error(error, PHISTEP_ERROR, PHISTEP_ERROR_PIPELINE,
                    _("The pipeline is longer than the limit of %d bytes."), LONGEST_PIPELINE);
        return FALSE;
    }

    g_autoptr(GArray) elements = pipeline_read(pipeline);
    for (guint i = 0; i < elements->len; i++) {
        if (g_array_index(elements, PipelineElement, i).depth > DEEPEST_PIPELINE) {
            g_set_error(error, PHISTEP_ERROR, PHISTEP_ERROR_PIPELINE,
                        _("The pipeline is nested deeper than the limit of %d."), DEEPEST_PIPELINE);
            return FALSE;
        }
    }
    return TRUE;
}
