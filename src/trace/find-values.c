#include "trace/trace.h"
#include "trace/words.h"

typedef struct {
    const char *name;
    GArray *found;
    GHashTable *seen;
} Search;

static void consider(Search *search, PhistepId id, const char *spelling, gsize length)
{
    if (name_equals(spelling, length, search->name) &&
        g_hash_table_add(search->seen, GUINT_TO_POINTER(id)))
        g_array_append_val(search->found, id);
}

static void search_row(Search *search, const PhistepRow *row)
{
    if (row->level < PHISTEP_LEVEL_FUNCTION)
        consider(search, row->id, row->text + row->name_start, row->name_length);
    for (guint i = 0; row->level == PHISTEP_LEVEL_FUNCTION && i < row->n_refs; i++) {
        if (row->refs[i].kind == PHISTEP_REF_VALUE)
            consider(search, row->refs[i].id, row->text + row->refs[i].start, row->refs[i].length);
    }
}

GArray *phistep_trace_find_values(PhistepTrace *trace, PhistepId function, const char *name)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Search search = {name, g_array_new(FALSE, FALSE, sizeof(PhistepId)), seen};
    guint number = 0;

    for (const PhistepStep *step = trace->input; step;
         step = phistep_trace_get_step(trace, function, ++number)) {
        for (const PhistepEdit *edit = step->edits; edit < step->edits + step->n_edits; edit++) {
            if (edit->new_row && (!function || edit->function == function))
                search_row(&search, edit->new_row);
        }
    }
    return search.found;
}
