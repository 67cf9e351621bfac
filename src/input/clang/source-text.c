#include "input/clang/source-text.h"

#include <string.h>

#define MARK "\n; source text: "

GBytes *source_text_attach(GBytes *ir, GBytes *text)
{
    gsize size = 0;
    const char *bytes = g_bytes_get_data(text, &size);
    g_autofree char *valid = g_utf8_make_valid(size > 0 ? bytes : "", (gssize)size);
    g_autofree char *escaped = g_strescape(valid, "\"");
    GString *whole = g_string_new_len(g_bytes_get_data(ir, NULL), (gssize)g_bytes_get_size(ir));

    return g_string_free_to_bytes(g_string_append(g_string_append(whole, MARK), escaped));
}

char *source_text_dup(GBytes *ir)
{
    gsize size = 0;
    const char *bytes = g_bytes_get_data(ir, &size);
    const char *last_line = size > 0 ? memrchr(bytes, '\n', size) : NULL;
    g_autofree char *comment = last_line ? g_strndup(last_line, bytes + size - last_line) : NULL;

    if (!comment || !g_str_has_prefix(comment, MARK))
        return NULL;

    /* GLib warns of a lone backslash at the end, which only a damaged trace has. */
    g_autofree char *padded = g_strconcat(comment + strlen(MARK), " ", NULL);
    g_autofree char *text = g_strcompress(padded);
    return g_utf8_make_valid(text, MAX((gssize)strlen(text) - 1, 0));
}
