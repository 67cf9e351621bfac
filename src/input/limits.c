#include "input/limits.h"

#include "input/input.h"
#include "trace/words.h"

/* LLVM's parsers, printers and passes recurse at each level. */
enum { DEEPEST_IR = 1000, DEEPEST_PIPELINE = 100, LONGEST_PIPELINE = 100000 };

gboolean limits_check_size(const char *path, guint64 size, GError **error)
{
    return size <= LARGEST_INPUT ||
           input_refuse(error, path, _("the input is larger than the limit of %d MiB"),
                        (int)(LARGEST_INPUT >> 20));
}

/* The bracket that opens one level too many, outside strings and comments; or NULL. */
static const char *find_too_deep(const char *at, const char *end, int deepest)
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
        if (meaning == OPENS && ++depth > deepest)
            return at;
        if (meaning == CLOSES && depth > 0)
            depth--;
        if (meaning == SKIPS && !(at = memchr(at + 1, *at == ';' ? '\n' : '"', end - at - 1)))
            break;
    }
    return NULL;
}

gboolean limits_check_nesting(const char *path, GBytes *ir_text, GError **error)
{
    gsize size = 0;
    const char *line = g_bytes_get_data(ir_text, &size);
    const char *bracket = find_too_deep(line, line + size, DEEPEST_IR);
    guint number = 1;

    if (!bracket)
        return TRUE;
    for (const char *end = NULL; (end = memchr(line, '\n', bracket - line)); line = end + 1)
        number++;

    g_autofree char *place = g_strdup_printf("%s:%u:%u", path, number, (guint)(bracket - line) + 1);
    return input_refuse(error, place, _("brackets are nested deeper than the limit of %d"),
                        DEEPEST_IR);
}

gboolean limits_check_pipeline(const char *pipeline, GError **error)
{
    int depth = 0;

    for (const char *at = pipeline ?: ""; *at; at++) {
        depth += (*at == '(') - (*at == ')' && depth > 0);
        if (depth > DEEPEST_PIPELINE) {
            g_set_error(error, PHISTEP_ERROR, PHISTEP_ERROR_PIPELINE,
                        _("The pipeline is nested deeper than the limit of %d."), DEEPEST_PIPELINE);
            return FALSE;
        }
        if (at - pipeline >= LONGEST_PIPELINE) {
            g_set_error(error, PHISTEP_ERROR, PHISTEP_ERROR_PIPELINE,
                        _("The pipeline is longer than the limit of %d bytes."), LONGEST_PIPELINE);
            return FALSE;
        }
    }
    return TRUE;
}
