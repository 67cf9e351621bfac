#include "input/refusal.h"

gboolean input_refuse(GError **error, const char *path, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *name = g_filename_display_name(path);
    g_set_error(error, PHISTEP_ERROR, PHISTEP_ERROR_INPUT, "%s: %s", name, reason);
    return FALSE;
}
