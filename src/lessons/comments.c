#include "lessons/comments.h"

#include <string.h>

static gboolean starts_with(GBytes *file, const char *mark)
{
    gsize size = 0;
    const char *bytes = g_bytes_get_data(file, &size);

    return size >= strlen(mark) && memcmp(bytes, mark, strlen(mark)) == 0;
}

static GBytes *decode(GBytes *file)
{
    gsize size = 0;
    const char *bytes = g_bytes_get_data(file, &size);

    if (starts_with(file, "\xEF\xBB\xBF"))
        return g_bytes_new_from_bytes(file, 3, size - 3);
    if (starts_with(file, "\xFF\xFE") || starts_with(file, "\xFE\xFF")) {
        char *text = g_convert(bytes, (gssize)size, "UTF-8", "UTF-16", NULL, &size, NULL);
        return g_bytes_new_take(text, text ? size : 0);
    }
    /* Bitcode and traces have a zero byte early on, and may quote a comment further down. */
    return size && memchr(bytes, 0, MIN(size, 64)) ? g_bytes_new(NULL, 0) : g_bytes_ref(file);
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
