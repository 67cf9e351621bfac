#include "lessons/comments.h"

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

static void add_if_comment(GArray *comments, const char *start, const char *end, guint line)
{
    while (start < end && g_ascii_isspace(*start))
        start++;
    if (start == end || *start != ';')
        return;
    while (start < end && *start == ';')
        start++;

    Comment comment = {g_strchomp(g_utf8_make_valid(start, end - start)), line};
    g_array_append_val(comments, comment);
}

static void clear_comment(gpointer comment)
{
    g_free(((Comment *)comment)->text);
}

GArray *comments_read(GBytes *file, const char *keyword)
{
    GArray *comments = g_array_new(FALSE, FALSE, sizeof(Comment));
    g_autoptr(GBytes) decoded = decode(file);
    gsize size = 0;
    const char *text = g_bytes_get_data(decoded, &size);

    g_array_set_clear_func(comments, clear_comment);
    if (!size || !memmem(text, size, keyword, strlen(keyword)))
        return comments;

    guint line = 1;
    for (gsize at = 0; at < size; line++) {
        const char *end = memchr(text + at, '\n', size - at) ?: text + size;
        add_if_comment(comments, text + at, end, line);
        at = end - text + 1;
    }
    return comments;
}
