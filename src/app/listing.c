#include "app/listing.h"

#define KEY GUINT_TO_POINTER

typedef struct {
    GArray *lines;
    GHashTable *marks;   /* by id: the AppMark that the step leaves on the row, plus one */
    GHashTable *deleted; /* by the id of the nearest row above that stays: an array of rows */
} Writer;

/* The next node in text order within a function. */
static const PhistepNode *following(const PhistepNode *node)
{
    if (node->first_child)
        return node->first_child;
    while (node->parent && !node->next)
        node = node->parent;
    return node->parent ? node->next : NULL;
}

static gboolean get_mark(const Writer *writer, PhistepId id, AppMark *mark)
{
    guint stored = GPOINTER_TO_UINT(g_hash_table_lookup(writer->marks, KEY(id)));

    *mark = stored - 1;
    return stored != 0;
}

static void set_mark(Writer *writer, PhistepId id, AppMark mark)
{
    g_hash_table_insert(writer->marks, KEY(id), KEY(mark + 1));
}

static void collect_marks(Writer *writer, const PhistepStep *step)
{
    AppMark earlier;

    for (guint i = 0; i < step->n_subjects; i++)
        set_mark(writer, step->subjects[i], APP_MARK_DECISION);
    for (guint i = 0; i < step->n_edits; i++) {
        const PhistepEdit *edit = &step->edits[i];
        PhistepId id = phistep_edit_get_row(edit)->id;
        if (edit->action == PHISTEP_ACTION_ERASE)
            set_mark(writer, id, APP_MARK_ERASE);
        else if (!get_mark(writer, id, &earlier) || earlier == APP_MARK_DECISION ||
                 earlier == APP_MARK_CHANGE)
            set_mark(writer, id, app_mark_of_edit(edit));
        else if (earlier == APP_MARK_ERASE)
            set_mark(writer, id, APP_MARK_MOVE);
    }
}

static void collect_deleted(Writer *writer, const PhistepNode *function)
{
    PhistepId above = function->row->id;
    AppMark mark;

    for (const PhistepNode *node = function->first_child; node; node = following(node)) {
        gboolean marked = get_mark(writer, node->row->id, &mark);
        if (marked && mark == APP_MARK_ERASE) {
            if (!g_hash_table_contains(writer->deleted, KEY(above)))
                g_hash_table_insert(writer->deleted, KEY(above), g_ptr_array_new());
            g_ptr_array_add(g_hash_table_lookup(writer->deleted, KEY(above)), (gpointer)node->row);
        } else if (!marked || mark != APP_MARK_MOVE) {
            above = node->row->id;
        }
    }
}

static void write_lines(Writer *writer, const PhistepRow *row, const char *text)
{
    AppLine line = {row};

    line.marked = row && get_mark(writer, row->id, &line.mark);
    do {
        line.text = text;
        line.length = strcspn(text, "\n");
        g_array_append_val(writer->lines, line);
        text += line.length + (text[line.length] == '\n');
    } while (*text);
}

static void write_row(Writer *writer, const PhistepRow *row)
{
    if (row->level == PHISTEP_LEVEL_BLOCK && writer->lines->len > 1)
        write_lines(writer, NULL, "");
    write_lines(writer, row, row->text);
}

static void write_function(Writer *writer, const PhistepNode *function)
{
    for (const PhistepNode *node = function; node; node = following(node)) {
        GPtrArray *deleted = g_hash_table_lookup(writer->deleted, KEY(node->row->id));
        if (node->debug_records)
            write_lines(writer, NULL, node->debug_records);
        write_row(writer, node->row);
        for (guint i = 0; deleted && i < deleted->len; i++)
            write_row(writer, deleted->pdata[i]);
    }
    write_lines(writer, NULL, "}");
}

GArray *app_listing_new(AppReplay *replay)
{
    const PhistepStep *step =
        phistep_trace_get_step(replay->trace, replay->function, replay->position);
    g_autoptr(GHashTable) marks = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) deleted =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    Writer writer = {g_array_new(FALSE, FALSE, sizeof(AppLine)), marks, deleted};
    const PhistepFault *fault = phistep_trace_get_fault(replay->trace);
    const PhistepNode *function;

    if (step) {
        collect_marks(&writer, step);
        if ((function = app_replay_seek(replay, replay->position - 1)))
            collect_deleted(&writer, function);
    }
    if (fault && fault->row && (step ? step->number : 0) >= fault->step)
        set_mark(&writer, fault->row, APP_MARK_FAULT);
    if ((function = app_replay_seek(replay, replay->position)))
        write_function(&writer, function);
    return writer.lines;
}

gssize app_line_print(const AppLine *line, GString *out)
{
    const PhistepRow *row = line->row;
    gboolean is_label = row && row->level == PHISTEP_LEVEL_BLOCK;

    if (row && row->level == PHISTEP_LEVEL_INSTRUCTION && line->text == row->text)
        g_string_append(out, "  ");
    else if (!row && line->text[0] == '#')
        g_string_append(out, "    ");
    /* A label has no sigil. */
    gssize start = (gssize)out->len - is_label;
    g_string_append_len(out, line->text + is_label, line->length - is_label);
    if (row && row->level != PHISTEP_LEVEL_INSTRUCTION)
        g_string_append(out, is_label ? ":" : " {");
    return start;
}
