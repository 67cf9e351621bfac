#include "cli/report/missed-format.h"

#include "cli/report/json.h"

#include <glib/gi18n.h>

typedef struct {
    const PhistepMissed *missed;
    guint step;
    const char *function;
    const PhistepRow *row; /* or NULL */
} Entry;

static void append_json(const Entry *entry, GString *out)
{
    const PhistepMissed *missed = entry->missed;

    json_open(out, NULL, '{');
    json_number(out, "after_step", entry->step);
    json_string(out, "pass", missed->pass->name);
    json_string(out, "function", entry->function);
    json_string(out, "name", missed->name);
    json_string(out, "summary", missed->summary);
    if (entry->row) {
        json_number(out, "id", missed->row);
        json_string(out, "text", entry->row->text);
    }
    if (missed->source_file) {
        json_open(out, "source", '{');
        json_string(out, "file", missed->source_file);
        json_number(out, "line", missed->source_line);
        g_string_append_c(out, '}');
    } else {
        json_string(out, "source", NULL);
    }
    g_string_append(out, "}\n");
}

static void append_text(PhistepTrace *trace, const Entry *entry, GString *out)
{
    const PhistepMissed *missed = entry->missed;
    g_autofree char *function = phistep_trace_dup_readable(trace, entry->function);

    if (missed->source_file)
        g_string_append_printf(out, "%s:%u: ", missed->source_file, missed->source_line);
    g_string_append_printf(out, "%s%s%s, ", missed->pass->name, function ? " @" : "",
                           function ?: "");
    g_string_append_printf(out, _("after step %u"), entry->step);
    g_string_append_printf(out, "\n      %s\n", missed->summary);
    if (entry->row)
        g_string_append_printf(out, "        %.*s%s\n", (int)strcspn(entry->row->text, "\n"),
                               entry->row->text,
                               entry->row->level == PHISTEP_LEVEL_BLOCK ? ":" : "");
}

void format_missed(PhistepTrace *trace, PhistepId function, const GArray *list, gboolean as_json,
                   GString *out)
{
    g_autoptr(PhistepState) state = phistep_state_new(trace, function);

    for (guint i = 0; i < list->len; i++) {
        const PhistepMissed *missed = &g_array_index(list, PhistepMissed, i);
        Entry entry = {missed, phistep_trace_locate_step(trace, function, missed->step),
                       phistep_trace_get_function_name(trace, missed->function)};

        phistep_state_seek(state, entry.step);

        const PhistepNode *node = missed->row ? phistep_state_lookup(state, missed->row) : NULL;
        entry.row = node ? node->row : NULL;
        if (as_json)
            append_json(&entry, out);
        else
            append_text(trace, &entry, out);
    }
}
