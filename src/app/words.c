#include "app/words.h"

#include "config.h"

#include <glib/gi18n.h>

#define LONGEST_TEXT 2000

char *app_words_versions(void)
{
    g_autoptr(GArray) versions = phistep_list_llvm_versions();
    GString *text = g_string_new("phistep " PHISTEP_VERSION " (LLVM");

    for (guint i = 0; i < versions->len; i++)
        g_string_append_printf(text, "%s %u", i ? "," : "", g_array_index(versions, guint, i));
    return g_string_free(g_string_append_c(text, ')'), FALSE);
}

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

char *app_words_spoken_step(AppSession *session)
{
    const PhistepStep *step = app_session_get_current_step(session);
    g_autofree char *position = app_words_position(session);
    g_autofree char *summary = step ? phistep_phrase_dup_text(step->summary) : NULL;

    return g_strconcat(position, summary ? ": " : NULL, summary, NULL);
}

char *app_words_function(PhistepTrace *trace, PhistepId function)
{
    const char *name = phistep_trace_get_function_name(trace, function);
    const char *demangled = phistep_trace_demangle(trace, name);

    return demangled ? g_utf8_make_valid(demangled, -1) : g_strconcat("@", name, NULL);
}

char *app_words_stack(const char *const *stack, const char *const *places)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; stack && stack[i]; i++) {
        g_string_append_printf(text, "%s%s", i ? "\n" : "", stack[i]);
        if (places && *places[i])
            g_string_append_printf(text, "\n  %s", places[i]);
    }
    return g_string_free(text, FALSE);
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

char *app_words_edited_file(AppSession *session)
{
    g_autofree char *file = app_words_file(session);

    return g_strconcat(file, app_session_is_modified(session) ? " •" : NULL, NULL);
}

char *app_words_file_with(AppSession *session, const char *ending)
{
    const char *path = app_session_get_path(session);
    g_autofree char *name = g_filename_display_basename(g_str_equal(path, "-") ? "input" : path);
    char *dot = strrchr(name, '.');

    if (dot && dot != name)
        *dot = '\0';
    return g_strconcat(name, ending, NULL);
}
