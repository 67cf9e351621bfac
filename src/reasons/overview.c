#include "reasons/overview.h"

#include "trace/words.h"

enum { FEWEST_EDITS = 16, MOST_LINES = 12 };

typedef struct {
    const PhistepRow *block;
    guint counts[PHISTEP_ACTION_MOVE + 1];
    gboolean is_new;
    gboolean is_erased;
} Tally;

static void append_tally(GString *out, const Tally *tally)
{
    const char *separator = ": ";

    g_string_append(g_string_append(out, out->len ? "\n" : ""), tally->block->text);
    if (tally->is_new || tally->is_erased)
        g_string_append_printf(out, " (%s)", tally->is_new ? _("new block") : _("deleted block"));
    for (PhistepAction action = PHISTEP_ACTION_INSERT; action <= PHISTEP_ACTION_MOVE; action++) {
        guint count = tally->counts[action];
        if (count == 0)
            continue;
        g_string_append(out, separator);
        g_string_append_printf(out,
                               action == PHISTEP_ACTION_INSERT   ? _("%u inserted")
                               : action == PHISTEP_ACTION_ERASE  ? _("%u deleted")
                               : action == PHISTEP_ACTION_CHANGE ? _("%u changed")
                                                                 : _("%u moved in"),
                               count);
        separator = ", ";
    }
}

char *overview_dup_text(const PhistepStep *step)
{
    if (step->n_edits < FEWEST_EDITS)
        return NULL;

    g_autoptr(GHashTable) by_block = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) tallies = g_ptr_array_new_with_free_func(g_free);
    for (const PhistepEdit *edit = step->edits; edit < step->edits + step->n_edits; edit++) {
        const PhistepRow *row = phistep_edit_get_row(edit);
        const PhistepRow *block = row->level == PHISTEP_LEVEL_BLOCK ? row : edit->to.parent;
        if (row->level > PHISTEP_LEVEL_BLOCK || (row == block && edit->old_row && edit->new_row))
            continue;
        Tally *tally = g_hash_table_lookup(by_block, GUINT_TO_POINTER(block->id));
        if (!tally) {
            tally = g_memdup2(&(Tally){block}, sizeof *tally);
            g_hash_table_insert(by_block, GUINT_TO_POINTER(block->id), tally);
            g_ptr_array_add(tallies, tally);
        }
        tally->counts[edit->action] += row != block;
        tally->is_new |= row == block && !edit->old_row;
        tally->is_erased |= row == block && !edit->new_row;
    }

    GString *out = g_string_new(NULL);
    guint n_shown = tallies->len > MOST_LINES ? MOST_LINES - 1 : tallies->len;
    for (guint i = 0; i < n_shown; i++)
        append_tally(out, tallies->pdata[i]);
    if (n_shown < tallies->len)
        g_string_append_printf(g_string_append_c(out, '\n'), _("Further blocks: %u"),
                               tallies->len - n_shown);
    return g_string_free(out, out->len == 0);
}
