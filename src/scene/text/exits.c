/* Reads a block's edges, and what to call them, from its terminators. */
#include "scene/text/view.h"

enum { MAX_LABEL_LENGTH = 14 };

typedef struct {
    GArray *exits;
    GHashTable *places; /* by target: its index + 1 */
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
    g_clear_pointer(&exits->places, g_hash_table_unref);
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
    if (!exits->places)
        exits->places = g_hash_table_new(NULL, NULL);
    for (guint i = g_hash_table_size(exits->places); i < exits->exits->len; i++)
        g_hash_table_insert(exits->places, GUINT_TO_POINTER(all[i].target),
                            GUINT_TO_POINTER(i + 1));

    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(exits->places, GUINT_TO_POINTER(target)));
    return place ? &all[place - 1] : NULL;
}

/* The number in "i32 7, label %target", given the text up to the target. */
static char *dup_case_value(const char *start, const char *end)
{
    const char *comma = g_strrstr_len(start, end - start, ",");
    const char *space = comma ? g_strrstr_len(start, comma - start, " ") : NULL;

    return space ? g_strndup(space + 1, comma - space - 1) : NULL;
}

/* These are LLVM's own words, and are not translated. `since` is the end of the ref before. */
static char *dup_label(const PhistepRow *row, const PhistepRef *ref, guint number, guint since)
{
    static const char unwind[] = "unwind label ";
    const char *name = row->text + ref->start;

    if (g_str_has_prefix(row->text, "br i1 "))
        return g_strdup(number == 0 ? "true" : "false");
    if (g_str_has_prefix(row->text, "switch "))
        return number == 0 ? g_strdup("default") : dup_case_value(row->text + since, name);
    if (ref->start >= strlen(unwind) && strncmp(name - strlen(unwind), unwind, strlen(unwind)) == 0)
        return g_strdup("unwind");
    return NULL;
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

static void add_terminator(Exits *exits, const PhistepRow *row)
{
    guint number = 0;
    guint since = 0;

    for (const PhistepRef *ref = row->refs; ref < row->refs + row->n_refs; ref++) {
        if (ref->kind != PHISTEP_REF_BLOCK)
            continue;

        g_autofree char *label = dup_label(row, ref, number++, since);
        Exit *exit = find_exit(exits, ref->id);
        if (exit)
            extend_label(exit, label);
        else
            g_array_append_val(exits->exits, ((Exit){ref->id, g_steal_pointer(&label)}));
        since = ref->start + ref->length;
    }
}

/* Halfway through a rewrite a block may have no terminator, or several. Returns whether any of them
 * is marked. */
static gboolean add_side(Exits *exits, const GArray *pairs, DiffSide side)
{
    gboolean marked = FALSE;

    for (guint i = 0; i < pairs->len; i++) {
        const Pair *pair = &g_array_index(pairs, Pair, i);
        const PhistepRow *any = pair->new_row ? pair->new_row : pair->old_row;
        if (!(any->flags & PHISTEP_ROW_TERMINATOR))
            continue;
        marked |= pair->mark != MARK_NONE;
        if (pair_is_on_side(pair, side))
            add_terminator(exits, side == DIFF_SIDE_BEFORE ? pair->old_row : pair->new_row);
    }
    return marked;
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
    if (!add_side(&after, pairs, DIFF_SIDE_AFTER))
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
