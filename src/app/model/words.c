#include "app/model/words.h"

#include "scene/text/spelling.h"

#include <glib/gi18n.h>

#define LONGEST_TEXT 2000

char *app_words_rewrites(guint count)
{
    return g_strdup_printf(ngettext("%u rewrite", "%u rewrites", count), count);
}

char *app_words_position(AppCursor *cursor)
{
    guint count = cursor->n_steps;

    if (count == 0)
        return g_strdup(_("No rewrites"));
    return g_strdup_printf(_("Rewrite %u of %u"), cursor->position, count);
}

char *app_words_title(const PhistepStep *step)
{
    g_autoptr(PhistepExplanation) explanation = phistep_step_explain(step);

    return app_words_shorten(explanation->title);
}

char *app_words_spoken_step(AppCursor *cursor)
{
    const PhistepStep *step = app_cursor_get_current_step(cursor);
    g_autofree char *position = app_words_position(cursor);
    g_autofree char *summary = step ? app_words_title(step) : NULL;

    return g_strconcat(position, summary ? ": " : NULL, summary, NULL);
}

char *app_words_function(PhistepTrace *trace, PhistepId function)
{
    const char *name = phistep_trace_get_function_name(trace, function);
    const char *demangled = phistep_trace_demangle(trace, name);

    return demangled ? g_utf8_make_valid(demangled, -1) : g_strconcat("@", name, NULL);
}

char *app_words_names(PhistepTrace *trace, const GPtrArray *rows, guint most)
{
    GString *list = g_string_new(NULL);

    for (guint i = 0; i < MIN(rows->len, most); i++) {
        const PhistepRow *row = rows->pdata[i];
        g_autofree char *name =
            spelling_dup_name(&(Spelling){trace}, row->text + row->name_start, row->name_length);
        g_string_append_printf(list, "%s%s", i ? ", " : "", name);
    }
    return g_string_free(g_string_append(list, rows->len > most ? ", …" : ""), FALSE);
}

char *app_words_stack(const char *const *stack, const char *const *locations)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; stack && stack[i]; i++) {
        g_string_append_printf(text, "%s%s", i ? "\n" : "", stack[i]);
        if (locations && *locations[i])
            g_string_append_printf(text, "\n  %s", locations[i]);
    }
    return g_string_free(text, FALSE);
}

char *app_words_shorten(const char *text)
{
    gsize length = strnlen(text, LONGEST_TEXT);
    g_autofree char *start = g_utf8_make_valid(text, length);

    return g_strconcat(start, text[length] ? "…" : NULL, NULL);
}
