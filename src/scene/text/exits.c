#include "scene/text/exits.h"

#include "ir/row.h"

enum { MAX_LABEL_LENGTH = 14 };

typedef struct {
    GArray *exits;
    GHashTable *indices; /* by target: its index + 1 */
} Exits;

static void exit_clear(Exit *exit)
{
    g_free(exit->label);
}

static Exits start_exits(void)
{
    Exits exits = {g_array_new(FALSE, FALSE, sizeof(Exit))};

    g_array_set_clear_func(exits.exits, (GDestroyNotify)exit_clear);
    return exits;
}

static GArray *finish_exits(Exits *exits)
{
    g_clear_pointer(&exits->indices, g_hash_table_unref);
    return exits->exits;
}

/* Most blocks have one or two, and only a switch is worth an index. */
static Exit *find_exit(Exits *exits, PhistepId target)
{
    static const guint max_unindexed = 8;
    Exit *all = (Exit *)exits->exits->data;

    if (exits->exits->len <= max_unindexed) {
        for (guint i = 0; i < exits->exits->len; i++) {
            if (all[i].target == target)
                return &all[i];
        }
        return NULL;
    }
    if (!exits->indices)
        exits->indices = g_hash_table_new(NULL, NULL);
    for (guint i = g_hash_table_size(exits->indices); i < exits->exits->len; i++)
        g_hash_table_insert(exits->indices, GUINT_TO_POINTER(all[i].target),
                            GUINT_TO_POINTER(i + 1));

    guint index = GPOINTER_TO_UINT(g_hash_table_lookup(exits->indices, GUINT_TO_POINTER(target)));
    return index ? &all[index - 1] : NULL;
}

static void extend_label(Exit *exit, const char *word)
{
    if (!word || (exit->label && g_str_has_suffix(exit->label, "…")))
        return;

    g_autofree char *old = exit->label;
    if (!old)
        exit->label = g_strdup(word);
    else
        exit->label = g_strconcat(old, ", ",
                                  strlen(old) + strlen(word) < MAX_LABEL_LENGTH ? word : "…", NULL);
}

static void add_side(Exits *exits, const GArray *pairs, DiffSide side)
{
    for (guint i = 0; i < pairs->len; i++) {
        const RowDiff *pair = &g_array_index(pairs, RowDiff, i);
        IrOperand successor = {row_diff_get_row(pair, side)};

        while (row_diff_is_on_side(pair, side) && ir_next_successor(&successor)) {
            g_autofree char *label = ir_dup_edge_label(&successor);
            Exit *exit = find_exit(exits, successor.id);
            if (exit)
                extend_label(exit, label);
            else
                g_array_append_val(exits->exits, ((Exit){successor.id, g_steal_pointer(&label)}));
        }
    }
}

static gboolean has_marked_branch(const GArray *pairs)
{
    for (guint i = 0; i < pairs->len; i++) {
        const RowDiff *pair = &g_array_index(pairs, RowDiff, i);
        if (pair->mark != MARK_NONE &&
            (ir_has_successor(pair->old_row) || ir_has_successor(pair->new_row)))
            return TRUE;
    }
    return FALSE;
}

static void mark_missing(Exits *exits, Exits *others, Mark mark)
{
    for (guint i = 0; i < exits->exits->len; i++) {
        Exit *exit = &g_array_index(exits->exits, Exit, i);
        if (!find_exit(others, exit->target))
            exit->mark = mark;
    }
}

GArray *exits_new(const GArray *pairs, DiffSide side)
{
    Exits after = start_exits();
    add_side(&after, pairs, DIFF_SIDE_AFTER);
    if (!has_marked_branch(pairs))
        return finish_exits(&after);

    Exits before = start_exits();
    add_side(&before, pairs, DIFF_SIDE_BEFORE);
    mark_missing(&after, &before, MARK_INSERTED);
    mark_missing(&before, &after, MARK_DELETED);

    g_autoptr(GArray) old_exits = finish_exits(&before);
    g_autoptr(GArray) new_exits = finish_exits(&after);
    for (guint i = 0; side == DIFF_SIDE_BOTH && i < old_exits->len; i++) {
        Exit *exit = &g_array_index(old_exits, Exit, i);
        if (exit->mark == MARK_DELETED) {
            g_array_append_val(new_exits, *exit);
            exit->label = NULL;
        }
    }
    return g_array_ref(side == DIFF_SIDE_BEFORE ? old_exits : new_exits);
}
