#include "files/shell.h"

void shell_append_argument(GString *command, const char *prefix, const char *value)
{
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_=.,/+";
    gboolean needs_quotes = value[strspn(value, plain)] || (!*prefix && !*value);
    g_autofree char *quoted = needs_quotes ? g_shell_quote(value) : NULL;

    g_string_append_printf(command, " %s%s", prefix, quoted ?: value);
}
