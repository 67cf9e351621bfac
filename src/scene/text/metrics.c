#include "scene/text/metrics.h"

#include <math.h>

guint text_count_columns(const char *text, gssize length)
{
    const char *end = text + (length < 0 ? strlen(text) : (gsize)length);
    guint columns = 0;

    for (; text < end && (guchar)*text < 0x80; text++)
        columns++;
    for (; text < end; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        columns += g_unichar_iswide(c) ? 2 : !g_unichar_iszerowidth(c);
    }
    return columns;
}

static double estimate_advance(gunichar c)
{
    if (c >= 0x80)
        return g_unichar_iswide(c) ? 1.05 : 0.7;
    if (strchr(" .,:;'iljI", (int)c))
        return 0.32;
    if (strchr("ftr()[]-/", (int)c))
        return 0.41;
    if (strchr("%@mwMW<>=+#&~", (int)c))
        return 0.96;
    return g_ascii_isupper(c) ? 0.74 : 0.63;
}

double text_estimate_width(const char *text, double size)
{
    double width = 0;

    for (; *text; text = g_utf8_next_char(text))
        width += estimate_advance(g_utf8_get_char(text));
    return ceil(width * size);
}

char *text_dup_printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *out = g_string_new(NULL);

    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        gboolean refused = g_unichar_iscntrl(c) || c == 0xfffe || c == 0xffff;
        g_string_append_unichar(out, g_unichar_isspace(c) ? ' ' : refused ? 0xfffd : c);
    }
    return g_string_free(out, FALSE);
}
