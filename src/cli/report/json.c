#include "cli/report/json.h"

static void append_quoted(GString *out, const char *text)
{
    g_string_append_c(out, '"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            g_string_append_c(out, '\\');
        if (*text == '\n')
            g_string_append(out, "\\n");
        else if ((guchar)*text < ' ')
            g_string_append_printf(out, "\\u%04x", *text);
        else
            g_string_append_c(out, *text);
    }
    g_string_append_c(out, '"');
}

static void begin_value(GString *out, const char *key)
{
    if (out->len > 0 && !strchr("{[\n", out->str[out->len - 1]))
        g_string_append(out, ", ");
    if (key) {
        append_quoted(out, key);
        g_string_append(out, ": ");
    }
}

void json_open(GString *out, const char *key, char bracket)
{
    begin_value(out, key);
    g_string_append_c(out, bracket);
}

void json_string(GString *out, const char *key, const char *text)
{
    begin_value(out, key);
    if (text)
        append_quoted(out, text);
    else
        g_string_append(out, "null");
}

void json_strings(GString *out, const char *key, const char *const *texts)
{
    json_open(out, key, '[');
    for (; *texts; texts++)
        json_string(out, NULL, *texts);
    g_string_append_c(out, ']');
}

void json_number(GString *out, const char *key, guint64 number)
{
    begin_value(out, key);
    g_string_append_printf(out, "%" G_GUINT64_FORMAT, number);
}

void json_boolean(GString *out, const char *key, gboolean value)
{
    begin_value(out, key);
    g_string_append(out, value ? "true" : "false");
}
