#include "ir/names.h"

/* The byte that "\XX" at `at` stands for; else -1. */
static int read_escape(const char *at, const char *end)
{
    if (*at != '\\' || end - at < 3 || !g_ascii_isxdigit(at[1]) || !g_ascii_isxdigit(at[2]))
        return -1;
    return g_ascii_xdigit_value(at[1]) << 4 | g_ascii_xdigit_value(at[2]);
}

char *ir_dup_bare_name(const char *spelling, gsize length)
{
    g_autoptr(GString) name = g_string_new(NULL);

    for (const char *at = spelling + 1, *end = spelling + length; at < end; at++) {
        int byte = read_escape(at, end);
        if (*at != '"')
            g_string_append_c(name, byte >= 0 ? byte : *at);
        at += byte >= 0 ? 2 : *at == '\\';
    }
    return g_utf8_make_valid(name->str, name->len);
}

char *ir_dup_readable_name(const char *spelling, gsize length)
{
    if (!memchr(spelling, '\\', length))
        return g_utf8_make_valid(spelling, (gssize)length);

    g_autoptr(GString) name = g_string_sized_new(length);
    for (const char *at = spelling, *end = spelling + length; at < end; at++) {
        int byte = read_escape(at, end);
        g_string_append_c(name, byte >= 0x80 ? byte : *at);
        if (byte >= 0x80)
            at += 2;
        else if (*at == '\\' && at + 1 < end)
            g_string_append_c(name, *++at);
    }

    gboolean printable = g_utf8_validate(name->str, -1, NULL);
    for (const char *at = name->str; printable && *at; at = g_utf8_next_char(at))
        printable = g_unichar_isprint(g_utf8_get_char(at));
    return printable ? g_strdup(name->str) : g_utf8_make_valid(spelling, (gssize)length);
}

gboolean ir_name_equals(const char *spelling, gsize length, const char *name)
{
    if (length < 2)
        return FALSE;
    name += name[0] == spelling[0];
    if (strncmp(spelling + 1, name, length - 1) == 0 && name[length - 1] == '\0')
        return TRUE;

    g_autofree char *bare = spelling[1] == '"' ? ir_dup_bare_name(spelling, length) : NULL;
    return g_strcmp0(bare, name) == 0;
}
