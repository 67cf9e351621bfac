#include "lessons/lines.h"

#include "files/byte-order-mark.h"

#include <string.h>

static GBytes *decode(GBytes *file)
{
    gsize size = 0;
    const char *bytes = g_bytes_get_data(file, &size);
    g_autoptr(GBytes) text = decode_by_mark(file);
    /* Bitcode and traces have a zero byte early on, and may quote a comment further down. */
    gboolean is_binary = text == file && size && memchr(bytes, 0, MIN(size, 64));

    return text && !is_binary ? g_steal_pointer(&text) : g_bytes_new(NULL, 0);
}

/* What is not UTF-8 is taken for Latin-1, as in the editor. */
static char *dup_line(const char *text, gsize length)
{
    char *converted =
        g_utf8_validate_len(text, length, NULL) || memchr(text, 0, length)
            ? NULL
            : g_convert(text, (gssize)length, "UTF-8", "ISO-8859-1", NULL, NULL, NULL);

    return converted ?: g_utf8_make_valid(text, (gssize)length);
}

GPtrArray *lines_read(GBytes *file, const char *keyword)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GBytes) decoded = decode(file);
    gsize size = 0;
    const char *text = g_bytes_get_data(decoded, &size);

    if (!size || !memmem(text, size, keyword, strlen(keyword)))
        return lines;
    for (gsize start = 0, end = 0; start < size; start = ++end) {
        while (end < size && text[end] != '\n' && text[end] != '\r')
            end++;
        g_ptr_array_add(lines, g_strchomp(dup_line(text + start, end - start)));
        end += end + 1 < size && text[end] == '\r' && text[end + 1] == '\n';
    }
    return lines;
}
