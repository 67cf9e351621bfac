#include "app/views/editor/text-search.h"

#include "ir/row.h"

/* The name of the function that this line defines, or NULL. */
static char *read_definition(GtkTextIter start)
{
    GtkTextIter end = start;

    /* Most lines are indented, and are not worth copying. */
    if (g_unichar_isspace(gtk_text_iter_get_char(&start)))
        return NULL;
    gtk_text_iter_forward_to_line_end(&end);
    g_autofree char *line = gtk_text_iter_get_slice(&start, &end);
    return ir_dup_defined_function(line);
}

gboolean app_text_find_function(PhistepTrace *trace, PhistepId function, GtkTextIter *at)
{
    if (!function)
        return FALSE;
    const char *wanted = phistep_trace_get_function_name(trace, function);
    gtk_text_iter_set_offset(at, 0);
    do {
        g_autofree char *name = read_definition(*at);
        if (g_strcmp0(name, wanted) == 0)
            return TRUE;
    } while (gtk_text_iter_forward_line(at));
    return FALSE;
}

gboolean app_text_find_fault(PhistepTrace *trace, const PhistepFault *fault, GtkTextIter *at)
{
    GtkTextIter end, found;

    if (!app_text_find_function(trace, fault->function, at))
        return FALSE;
    g_autoptr(PhistepState) state = phistep_state_new(trace, fault->function);
    const PhistepNode *node = fault->row ? phistep_state_lookup(state, fault->row) : NULL;
    g_autofree char *start = node ? ir_dup_row_start(node->row) : NULL;
    if (start && gtk_text_iter_forward_search(at, "\n" IR_FUNCTION_END, 0, &end, NULL, NULL) &&
        gtk_text_iter_forward_search(at, start, 0, &found, NULL, &end))
        *at = found;
    return TRUE;
}

char *app_text_dup_function_at(GtkTextIter at)
{
    char *name;

    gtk_text_iter_set_line_offset(&at, 0);
    while (!(name = read_definition(at)) &&
           gtk_text_iter_get_char(&at) != (gunichar)*IR_FUNCTION_END &&
           gtk_text_iter_backward_line(&at))
        ;
    return name;
}
