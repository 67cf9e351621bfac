#include "app/words.h"

#include <glib/gi18n.h>

#define LONGEST_TEXT 2000

char *app_words_rewrites(guint count)
{
    return g_strdup_printf(ngettext("%u rewrite", "%u rewrites", count), count);
}

char *app_words_position(AppSession *session)
{
    guint count = app_session_count_steps(session);

    if (count == 0)
        return g_strdup(_("No rewrites"));
    return g_strdup_printf(_("Rewrite %u of %u"), app_session_get_position(session), count);
}

char *app_words_function(PhistepTrace *trace, PhistepId function)
{
    const char *name = phistep_trace_get_function_name(trace, function);
    const char *demangled = phistep_trace_demangle(trace, name);

    return demangled ? g_utf8_make_valid(demangled, -1) : g_strconcat("@", name, NULL);
}

char *app_words_shorten(const char *text)
{
    gsize length = strnlen(text, LONGEST_TEXT);
    g_autofree char *start = g_utf8_make_valid(text, length);

    return g_strconcat(start, text[length] ? "…" : NULL, NULL);
}

char *app_words_file(AppSession *session)
{
    const char *path = app_session_get_path(session);

    return g_str_equal(path, "-") ? g_strdup(_("Standard input"))
                                  : g_filename_display_basename(path);
}
