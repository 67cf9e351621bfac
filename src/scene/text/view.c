#include "config.h"

#include "scene/text/view.h"

#include "ir/names.h"
#include "ir/row.h"

#include <glib/gi18n-lib.h>

enum {
    MAX_POINTS = 12,           /* more insertion points than this would only be clutter */
    MAX_POINTS_IN_EXCERPT = 2, /* where room is short, unless the step says why they are there */
    CONTEXT_ROWS = 2,          /* kept on each side of a mark when far rows are left out */
};

static void entry_clear(Entry *entry)
{
    g_free(entry->note);
    g_clear_pointer(&entry->listing, listing_free);
}

static GArray *entries_new(guint size)
{
    GArray *entries = g_array_sized_new(FALSE, FALSE, sizeof(Entry), size);

    g_array_set_clear_func(entries, (GDestroyNotify)entry_clear);
    return entries;
}

static char *dup_row_name(const Viewpoint *viewpoint, const PhistepRow *row)
{
    return spelling_dup_name(viewpoint->spelling, row->text, strlen(row->text));
}

/* Names the block at the other end of a move. Of adjacent rows that move together, only the first
 * has the note. */
static char *dup_move_note(const Viewpoint *viewpoint, const RowDiff *pair, const RowDiff *previous,
                           PhistepId block)
{
    gboolean away = pair->mark == MARK_MOVED_AWAY;

    if (!pair->peer || (previous && previous->mark == pair->mark && previous->peer == pair->peer))
        return NULL;
    if (pair->peer->id == block)
        return g_strdup(away ? _("from here") : _("to here"));

    g_autofree char *name = dup_row_name(viewpoint, pair->peer);
    return away ? g_strdup_printf(_("to %s"), name) : g_strdup_printf(_("from %s"), name);
}

static char *dup_point_note(const Viewpoint *viewpoint)
{
    const PhistepStep *step = viewpoint->diff->step;
    g_autofree char *reason = spelling_dup_phrase(viewpoint->spelling, step ? step->point : NULL);

    return reason ? g_strdup_printf(_("insertion point: %s"), reason)
                  : g_strdup(_("insertion point"));
}

/* Whether an insertion point goes above this row. In a diff of several steps, rows that replace
 * deleted ones get none. */
static gboolean has_point(const Viewpoint *viewpoint, const RowDiff *pair, const RowDiff *previous)
{
    const PhistepStep *step = viewpoint->diff->step;

    if (viewpoint->side == DIFF_SIDE_AFTER || (previous && row_diff_is_inserted(previous)))
        return FALSE;
    if (pair->mark == MARK_MOVED_HERE)
        return step && step->point && (!previous || previous->mark != MARK_MOVED_HERE);

    guint most = viewpoint->excerpt && !(step && step->point) ? MAX_POINTS_IN_EXCERPT : MAX_POINTS;
    return row_diff_is_inserted(pair) && viewpoint->diff->n_points <= most &&
           ir_is_instruction(pair->new_row) &&
           (step || !previous || previous->mark != MARK_DELETED);
}

/* The point for a new terminator is drawn above the deleted one, as nothing may follow that. */
static void add_point(const Viewpoint *viewpoint, GArray *entries)
{
    const Entry *last = entries->len > 0 ? &g_array_index(entries, Entry, entries->len - 1) : NULL;
    gboolean replaces = last && last->row && (last->row->flags & PHISTEP_ROW_TERMINATOR) &&
                        (last->mark == MARK_DELETED || last->mark == MARK_MOVED_AWAY);
    Entry point = {.mark = MARK_POINT, .note = dup_point_note(viewpoint)};

    g_array_insert_val(entries, entries->len - replaces, point);
}

static void add_entries(const Viewpoint *viewpoint, View *view, const GArray *pairs)
{
    for (guint i = 0; i < pairs->len; i++) {
        const RowDiff *pair = &g_array_index(pairs, RowDiff, i);
        const RowDiff *previous = i > 0 ? pair - 1 : NULL;

        if (view->mark != MARK_INSERTED && has_point(viewpoint, pair, previous))
            add_point(viewpoint, view->entries);
        if (!row_diff_is_on_side(pair, viewpoint->side))
            continue;

        Entry entry = {row_diff_get_row(pair, viewpoint->side), *pair};
        entry.mark = diff_get_mark(viewpoint->diff, pair);
        entry.note = dup_move_note(viewpoint, pair, previous, view->label->id);
        view->has_phi |= (entry.row->flags & PHISTEP_ROW_PHI) != 0;
        g_array_append_val(view->entries, entry);
    }
}

/* An insertion point goes with the row below it, or at the end with the one above. */
static gboolean is_in_excerpt(GHashTable *excerpt, const GArray *entries, guint at)
{
    const Entry *entry = &g_array_index(entries, Entry, at);

    if (!entry->row && entries->len > 1)
        entry += at + 1 < entries->len ? 1 : -1;
    return entry->row && g_hash_table_contains(excerpt, GUINT_TO_POINTER(entry->row->id));
}

static gboolean is_wanted(const Viewpoint *viewpoint, const GArray *entries, guint at)
{
    if (viewpoint->excerpt)
        return is_in_excerpt(viewpoint->excerpt, entries, at);
    for (guint i = at - MIN(at, CONTEXT_ROWS); i < MIN(at + CONTEXT_ROWS + 1, entries->len); i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        if (entry->mark != MARK_NONE || entry->row->id == viewpoint->diff->fault ||
            entry->row->id == viewpoint->kept)
            return TRUE;
    }
    return at + 1 == entries->len;
}

static char *dup_gap_note(const Entry *entries, guint n_entries)
{
    guint count = 0;

    for (const Entry *entry = entries; entry < entries + n_entries; entry++)
        count += entry->row && ir_is_instruction(entry->row);
    if (count == 0)
        return g_strdup("…");
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "… %u instruction", "… %u instructions", count), count);
}

static GArray *leave_out_far_rows(const Viewpoint *viewpoint, GArray *entries)
{
    GArray *kept = entries_new(0);

    for (guint start = 0, end = 0; start < entries->len; start = end) {
        while (end < entries->len && !is_wanted(viewpoint, entries, end))
            end++;
        guint n_far = end - start;
        end += end < entries->len;
        if (n_far > 1 || (n_far > 0 && viewpoint->excerpt)) {
            g_array_append_val(
                kept,
                ((Entry){.note = dup_gap_note(&g_array_index(entries, Entry, start), n_far)}));
            for (guint i = start; i < start + n_far; i++)
                entry_clear(&g_array_index(entries, Entry, i));
            start += n_far;
        }
        g_array_append_vals(kept, (Entry *)entries->data + start, end - start);
    }

    /* Each has been cleared or handed over. */
    g_array_set_clear_func(entries, NULL);
    g_array_unref(entries);
    return kept;
}

static gboolean shows_difference(const Entry *entry)
{
    const RowDiff *pair = &entry->pair;
    return pair->old_row && pair->new_row && pair->mark != MARK_NONE &&
           pair->old_row != pair->new_row;
}

const Listing *view_get_listing(const Viewpoint *viewpoint, Entry *entry)
{
    if (entry->listing)
        return entry->listing;

    DiffSide side = entry->mark == MARK_MOVED_AWAY ? DIFF_SIDE_BEFORE : viewpoint->side;
    if (shows_difference(entry))
        entry->listing =
            listing_new(viewpoint->spelling, entry->pair.old_row, entry->pair.new_row, side);
    else
        entry->listing = listing_new(viewpoint->spelling, NULL, entry->row, side);
    return entry->listing;
}

static guint count_lines(const Viewpoint *viewpoint, Entry *entry)
{
    if (shows_difference(entry))
        return view_get_listing(viewpoint, entry)->n_lines;
    if (!entry->row || !(viewpoint->spelling->wrap_columns || listing_may_wrap(entry->row)))
        return 1;

    guint n_lines = GPOINTER_TO_UINT(g_hash_table_lookup(viewpoint->line_counts, entry->row));
    if (n_lines == 0) {
        n_lines = view_get_listing(viewpoint, entry)->n_lines;
        g_hash_table_insert(viewpoint->line_counts, (gpointer)entry->row,
                            GUINT_TO_POINTER(n_lines));
    }
    return n_lines;
}

View *view_new(const Viewpoint *viewpoint, PhistepId block)
{
    RowDiff label;
    g_autoptr(GArray) pairs = diff_list_rows(viewpoint->diff, viewpoint->state, block, &label);
    if (!pairs || !row_diff_is_on_side(&label, viewpoint->side))
        return NULL;

    View *view = g_new0(View, 1);
    view->label = row_diff_get_row(&label, viewpoint->side);
    view->mark = diff_get_mark(viewpoint->diff, &label);
    view->entries = entries_new(pairs->len + 1);
    view->exits = exits_new(pairs, viewpoint->side);
    add_entries(viewpoint, view, pairs);
    if (viewpoint->near || viewpoint->excerpt)
        view->entries = leave_out_far_rows(viewpoint, view->entries);
    for (guint i = 0; i < view->entries->len; i++) {
        Entry *entry = &g_array_index(view->entries, Entry, i);
        entry->line = view->n_lines;
        entry->n_lines = count_lines(viewpoint, entry);
        view->n_lines += entry->n_lines;
    }
    return view;
}

void view_free(View *view)
{
    g_array_unref(view->entries);
    g_array_unref(view->exits);
    g_free(view);
}

char *view_dup_title(const Viewpoint *viewpoint, const View *view)
{
    g_autofree char *name = dup_row_name(viewpoint, view->label);
    return g_strdup(name + (*name == IR_LOCAL_SIGIL));
}

double view_measure_entry(const Viewpoint *viewpoint, Entry *entry)
{
    double width = GUTTER_WIDTH + BLOCK_PADDING;

    if (entry->row)
        width += view_get_listing(viewpoint, entry)->n_columns * COLUMN_WIDTH;
    if (entry->note)
        width += text_estimate_width(entry->note, NOTE_SIZE) + 2 * BLOCK_PADDING;
    return width;
}

double view_get_height(const View *view)
{
    return TITLE_HEIGHT + view->n_lines * LINE_HEIGHT + BLOCK_FOOT;
}
