#include "app/listing.h"

#include <glib/gi18n.h>

#define KEY GUINT_TO_POINTER

typedef struct {
    AppListing *listing;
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

static void collect_marks(Writer *writer, const PhistepStep *step, const PhistepFault *fault)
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
    if (fault && fault->row && step->number >= fault->step)
        set_mark(writer, fault->row, APP_MARK_FAULT);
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

static const char *describe_mark(AppMark mark)
{
    static const char *const words[] = {
        [APP_MARK_DECISION] = N_("examined"), [APP_MARK_INSERT] = N_("inserted"),
        [APP_MARK_ERASE] = N_("deleted"),     [APP_MARK_CHANGE] = N_("changed"),
        [APP_MARK_MOVE] = N_("moved"),        [APP_MARK_SPILL] = N_("spill"),
        [APP_MARK_RELOAD] = N_("reload"),     [APP_MARK_FAULT] = N_("malformed"),
    };

    return _(words[mark]);
}

static void write_lines(AppListing *listing, const char *indent, const char *text)
{
    do {
        gsize length = strcspn(text, "\n");
        g_string_append(listing->text, indent);
        g_string_append_c(g_string_append_len(listing->text, text, length), '\n');
        listing->n_lines++;
        text += length + (text[length] == '\n');
    } while (*text);
}

static void extend_last_line(AppListing *listing, const char *text)
{
    g_string_insert(listing->text, listing->text->len - 1, text);
}

static void write_row(Writer *writer, const PhistepRow *row)
{
    AppListing *listing = writer->listing;
    AppListingMark span = {.first_line = listing->n_lines};
    gboolean marked = get_mark(writer, row->id, &span.mark);
    gboolean is_deleted = marked && span.mark == APP_MARK_ERASE;
    const char *indent = row->level == PHISTEP_LEVEL_INSTRUCTION ? "  " : "";

    write_lines(listing, is_deleted ? "; " : indent,
                row->text + (row->level == PHISTEP_LEVEL_BLOCK));
    if (row->level != PHISTEP_LEVEL_INSTRUCTION)
        extend_last_line(listing, row->level == PHISTEP_LEVEL_BLOCK ? ":" : " {");
    if (!marked)
        return;
    if (!is_deleted) {
        extend_last_line(listing, "  ; ");
        extend_last_line(listing, describe_mark(span.mark));
    }
    span.n_lines = listing->n_lines - span.first_line;
    g_array_append_val(listing->marks, span);
}

static void write_function(Writer *writer, const PhistepNode *function)
{
    for (const PhistepNode *node = function; node; node = following(node)) {
        GPtrArray *deleted = g_hash_table_lookup(writer->deleted, KEY(node->row->id));
        if (node->row->level == PHISTEP_LEVEL_BLOCK && node->previous)
            write_lines(writer->listing, "", "");
        if (node->debug_records)
            write_lines(writer->listing, "    ", node->debug_records);
        write_row(writer, node->row);
        for (guint i = 0; deleted && i < deleted->len; i++)
            write_row(writer, deleted->pdata[i]);
    }
    write_lines(writer->listing, "", "}");
}

AppListing *app_listing_new(AppReplay *replay)
{
    const PhistepStep *step =
        phistep_trace_get_step(replay->trace, replay->function, replay->position);
    g_autoptr(GHashTable) marks = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) deleted =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    Writer writer = {g_new(AppListing, 1), marks, deleted};
    const PhistepNode *function;

    *writer.listing =
        (AppListing){g_string_new(NULL), 0, g_array_new(FALSE, FALSE, sizeof(AppListingMark))};
    if (step) {
        collect_marks(&writer, step, phistep_trace_get_fault(replay->trace));
        if ((function = app_replay_seek(replay, replay->position - 1)))
            collect_deleted(&writer, function);
    }
    if ((function = app_replay_seek(replay, replay->position)))
        write_function(&writer, function);
    else
        write_lines(writer.listing, "; ", _("The function has no body at this step."));
    return writer.listing;
}

void app_listing_free(AppListing *listing)
{
    g_string_free(listing->text, TRUE);
    g_array_unref(listing->marks);
    g_free(listing);
}
