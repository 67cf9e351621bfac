#include "files/byte-order-mark.h"

#define UTF8_MARK "\xef\xbb\xbf"

gboolean bytes_start_with(GBytes *bytes, const char *prefix)
{
    return g_bytes_get_size(bytes) >= strlen(prefix) &&
           memcmp(g_bytes_get_data(bytes, NULL), prefix, strlen(prefix)) == 0;
}

GBytes *decode_by_mark(GBytes *saved)
{
    gsize size = g_bytes_get_size(saved);

    if (bytes_start_with(saved, UTF8_MARK))
        return g_bytes_new_from_bytes(saved, strlen(UTF8_MARK), size - strlen(UTF8_MARK));
    if (!bytes_start_with(saved, "\xff\xfe") && !bytes_start_with(saved, "\xfe\xff"))
        return g_bytes_ref(saved);

    char *text =
        g_convert(g_bytes_get_data(saved, NULL), size, "UTF-8", "UTF-16", NULL, &size, NULL);
    return text ? g_bytes_new_take(text, size) : NULL;
}
