#include "config.h"

#include "scene/text/view.h"

#include <glib/gi18n-lib.h>

enum {
    MAX_POINTS = 12,  /* more insertion points than this would only be clutter */
    CONTEXT_ROWS = 2, /* kept on each side of a mark when far rows are left out */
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

/* The first of the rows that move together says where the other end is. */
static char *dup_move_note(const Viewpoint *viewpoint, const Pair *pair, const Pair *previous,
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

/* Over several steps, rows that take the place of deleted ones need no pointing out. */
static gboolean has_point(const Viewpoint *viewpoint, const Pair *pair, const Pair *previous)
{
    const PhistepStep *step = viewpoint->diff->step;

    if (viewpoint->side == DIFF_SIDE_AFTER || (previous && pair_is_inserted(previous)))
        return FALSE;
    if (pair->mark == MARK_MOVED_HERE)
        return step && step->point && (!previous || previous->mark != MARK_MOVED_HERE);
    return pair_is_inserted(pair) && viewpoint->diff->n_points <= MAX_POINTS &&
           (step || !previous || previous->mark != MARK_DELETED);
}

static const PhistepRow *shown_row(const Pair *pair, DiffSide side)
{
    gboolean old = side == DIFF_SIDE_BEFORE || !pair_is_on_side(pair, DIFF_SIDE_AFTER);
    return old ? pair->old_row : pair->new_row;
}

static Mark choose_mark(const Viewpoint *viewpoint, const Pair *pair, const PhistepRow *row)
{
    if (pair->mark != MARK_NONE)
        return pair->mark;
    return diff_has_subject(viewpoint->diff, row->id) ? MARK_SUBJECT : MARK_NONE;
}

/* What replaces a terminator goes in before it: nothing ever follows one. */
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
        const Pair *pair = &g_array_index(pairs, Pair, i);
        const Pair *previous = i > 0 ? pair - 1 : NULL;

        if (view->mark != MARK_INSERTED && has_point(viewpoint, pair, previous))
            add_point(viewpoint, view->entries);
        if (!pair_is_on_side(pair, viewpoint->side))
            continue;

        Entry entry = {shown_row(pair, viewpoint->side), *pair};
        entry.mark = choose_mark(viewpoint, pair, entry.row);
        entry.note = dup_move_note(viewpoint, pair, previous, view->label->id);
        view->has_phi |= (entry.row->flags & PHISTEP_ROW_PHI) != 0;
        g_array_append_val(view->entries, entry);
    }
}

static gboolean is_wanted(const Viewpoint *viewpoint, const GArray *entries, guint at)
{
    for (guint i = at - MIN(at, CONTEXT_ROWS); i < MIN(at + CONTEXT_ROWS + 1, entries->len); i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        if (entry->mark != MARK_NONE || entry->row->id == viewpoint->diff->fault ||
            entry->row->id == viewpoint->kept)
            return TRUE;
    }
    return at + 1 == entries->len;
}

static GArray *leave_out_far_rows(const Viewpoint *viewpoint, GArray *entries)
{
    GArray *kept = entries_new(0);

    for (guint start = 0, end = 0; start < entries->len; start = end) {
        while (!is_wanted(viewpoint, entries, end))
            end++;
        guint n_far = end++ - start;
        if (n_far > 1) {
            char *note = g_strdup_printf(
                g_dngettext(GETTEXT_PACKAGE, "… %u instruction", "… %u instructions", n_far),
                n_far);
            g_array_append_val(kept, ((Entry){.note = note}));
            start += n_far;
        }
        g_array_append_vals(kept, &g_array_index(entries, Entry, start), end - start);
    }

    /* The far rows own nothing, and the others have been handed over. */
    g_array_set_clear_func(entries, NULL);
    g_array_unref(entries);
    return kept;
}

static gboolean shows_difference(const Entry *entry)
{
    const Pair *pair = &entry->pair;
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
    if (!entry->row || !listing_may_wrap(entry->row))
        return 1;

    guint n_lines = GPOINTER_TO_UINT(g_hash_table_lookup(viewpoint->line_counts, entry->row));
    if (n_lines == 0) {
        n_lines = view_get_listing(viewpoint, entry)->n_lines;
        g_hash_table_insert(viewpoint->line_counts, (gpointer)entry->row,
                            GUINT_TO_POINTER(n_lines));
    }
    return n_lines;
}

static View *view_pairs(const Viewpoint *viewpoint, const Pair *label, const GArray *pairs)
{
    View *view = g_new0(View, 1);

    view->label = shown_row(label, viewpoint->side);
    view->mark = choose_mark(viewpoint, label, view->label);
    view->entries = entries_new(pairs->len + 1);
    view->exits = exits_new(pairs, viewpoint->side);
    add_entries(viewpoint, view, pairs);
    if (viewpoint->near)
        view->entries = leave_out_far_rows(viewpoint, view->entries);
    for (guint i = 0; i < view->entries->len; i++) {
        Entry *entry = &g_array_index(view->entries, Entry, i);
        entry->line = view->n_lines;
        entry->n_lines = count_lines(viewpoint, entry);
        view->n_lines += entry->n_lines;
    }
    return view;
}

View *view_new(const Viewpoint *viewpoint, PhistepId block)
{
    const BlockDiff *changed = diff_get_block(viewpoint->diff, block);
    if (changed) {
        gboolean present = pair_is_on_side(&changed->label, viewpoint->side);
        return present ? view_pairs(viewpoint, &changed->label, changed->pairs) : NULL;
    }

    phistep_state_seek(viewpoint->state, viewpoint->diff->to);
    const PhistepNode *node = phistep_state_lookup(viewpoint->state, block);
    if (!node || !node->parent || !viewpoint->diff->signature.new_row ||
        node->parent->row->id != viewpoint->diff->signature.new_row->id)
        return NULL;

    g_autoptr(GArray) pairs = g_array_sized_new(FALSE, FALSE, sizeof(Pair), 16);
    for (const PhistepNode *child = node->first_child; child; child = child->next)
        g_array_append_val(pairs, ((Pair){child->row, child->row}));
    return view_pairs(viewpoint, &(Pair){node->row, node->row}, pairs);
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
    return g_strdup(name + (*name == '%'));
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
