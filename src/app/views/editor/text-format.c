#include "app/views/editor/text-format.h"

#include <string.h>

#define MARK "\xEF\xBB\xBF"

static const char *choose_charset(const char *bytes, gsize size)
{
    if (size >= 2 && memcmp(bytes, "\xFF\xFE", 2) == 0)
        return "UTF-16LE";
    if (size >= 2 && memcmp(bytes, "\xFE\xFF", 2) == 0)
        return "UTF-16BE";
    return g_utf8_validate_len(bytes, size, NULL) ? "UTF-8" : "ISO-8859-1";
}

static gboolean has_only_crlf(const char *text)
{
    const char *end = strchr(text, '\n');

    if (!end)
        return FALSE;
    while (end && end > text && end[-1] == '\r')
        end = strchr(end + 1, '\n');
    return !end;
}

/* g_string_replace() moves the rest of the text at each line. */
static char *replace(const char *text, const char *old, const char *new)
{
    GString *out = g_string_sized_new(strlen(text));

    for (const char *found; (found = strstr(text, old)); text = found + strlen(old))
        g_string_append(g_string_append_len(out, text, found - text), new);
    return g_string_free(g_string_append(out, text), FALSE);
}

char *app_text_decode(GBytes *bytes, AppTextFormat *format)
{
    gsize size = 0, length = 0;
    const char *data = g_bytes_get_data(bytes, &size) ?: "";

    format->charset = choose_charset(data, size);
    g_autofree char *text = g_convert(data, size, "UTF-8", format->charset, NULL, &length, NULL);
    if (!text || strlen(text) != length)
        return NULL;
    format->has_mark = g_str_has_prefix(text, MARK);
    format->crlf = has_only_crlf(text);
    const char *start = text + (format->has_mark ? strlen(MARK) : 0);
    return format->crlf ? replace(start, "\r\n", "\n") : g_strdup(start);
}

GBytes *app_text_encode(const char *text, const AppTextFormat *format, GError **error)
{
    g_autofree char *lines = format->crlf ? replace(text, "\n", "\r\n") : g_strdup(text);
    g_autofree char *marked = g_strconcat(format->has_mark ? MARK : "", lines, NULL);
    gsize size = 0;
    char *bytes = g_convert(marked, -1, format->charset, "UTF-8", NULL, &size, error);

    return bytes ? g_bytes_new_take(bytes, size) : NULL;
}
