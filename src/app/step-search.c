#include "app/step-search.h"

static gboolean continues_name(char c)
{
    return c && (g_ascii_isalnum(c) || strchr("._$-", c));
}

static gboolean text_has(const char *text, const char *word)
{
    gboolean is_name = (word[0] == '%' || word[0] == '@') && word[1];

    for (; text && (text = strcasestr(text, word)); text++) {
        if (!is_name || !continues_name(text[strlen(word)]))
            return TRUE;
    }
    return FALSE;
}

static gboolean row_has(const PhistepRow *row, const char *word)
{
    return row && text_has(row->text, word);
}

static gboolean step_has(const PhistepStep *step, const char *word)
{
    if (text_has(step->pass->name, word) || text_has(step->rule, word))
        return TRUE;
    for (guint i = 0; i < step->n_edits; i++) {
        if (row_has(step->edits[i].old_row, word) || row_has(step->edits[i].new_row, word))
            return TRUE;
    }
    g_autofree char *summary = phistep_phrase_dup_text(step->summary);
    return text_has(summary, word);
}

void app_search_steps(PhistepTrace *trace, PhistepId function, guint first, guint last,
                      const char *query, GArray *matches, GCancellable *cancellable)
{
    g_auto(GStrv) words = g_strsplit(query, " ", -1);

    for (guint at = first; at <= last && !g_cancellable_is_cancelled(cancellable); at++) {
        const PhistepStep *step = phistep_trace_get_step(trace, function, at);
        char **word = words;
        while (*word && step_has(step, *word))
            word++;
        if (!*word)
            g_array_append_val(matches, at);
    }
}
