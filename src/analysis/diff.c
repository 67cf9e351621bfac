#include "analysis/diff.h"

typedef struct {
    const PhistepRow *row;
    const PhistepRow *block;
} Sighting;

/* What is known of an instruction that the steps edit. */
typedef struct {
    Sighting before;
    Sighting after;
    gboolean displaced; /* moved, or taken out and put back */
    PhistepRole role;
} Fate;

typedef struct {
    Diff *diff;
    PhistepState *state;
    PhistepId function;
    GHashTable *fates;
    GHashTable *large;
} Comparing;

static void block_diff_free(BlockDiff *block)
{
    g_array_unref(block->pairs);
    g_free(block);
}

static BlockDiff *involve_block(const Comparing *comparing, PhistepId id)
{
    Diff *diff = comparing->diff;
    BlockDiff *block = g_hash_table_lookup(diff->by_id, GUINT_TO_POINTER(id));
    if (block)
        return block;

    block = g_new0(BlockDiff, 1);
    block->sparse =
        comparing->large && g_hash_table_contains(comparing->large, GUINT_TO_POINTER(id));
    block->id = id;
    block->pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
    g_ptr_array_add(diff->blocks, block);
    g_hash_table_insert(diff->by_id, GUINT_TO_POINTER(id), block);
    return block;
}

static void note_edit(Comparing *comparing, const PhistepEdit *edit)
{
    const PhistepRow *row = phistep_edit_get_row(edit);

    if (row->level == PHISTEP_LEVEL_BLOCK)
        involve_block(comparing, row->id)->sparse = FALSE;
    if (row->level != PHISTEP_LEVEL_INSTRUCTION)
        return;

    Fate *fate = g_hash_table_lookup(comparing->fates, GUINT_TO_POINTER(row->id));
    if (!fate) {
        fate = g_new0(Fate, 1);
        g_hash_table_insert(comparing->fates, GUINT_TO_POINTER(row->id), fate);
    }
    fate->displaced |= edit->action != PHISTEP_ACTION_CHANGE;
    if (edit->role != PHISTEP_ROLE_NONE)
        fate->role = edit->role;
    if (edit->to.parent)
        involve_block(comparing, edit->to.parent->id);
    if (edit->from.parent)
        involve_block(comparing, edit->from.parent->id);
}

static const PhistepNode *find_block(const Comparing *comparing, PhistepId id)
{
    const PhistepNode *node = id ? phistep_state_lookup(comparing->state, id) : NULL;

    if (node && node->row->level == PHISTEP_LEVEL_INSTRUCTION)
        node = node->parent;
    return node && node->parent && node->parent->row->id == comparing->function ? node : NULL;
}

/* The blocks of the subjects and of the fault are involved too, wherever those are by now. */
static void involve_mentions(const Comparing *comparing)
{
    Diff *diff = comparing->diff;
    const PhistepStep *step = diff->step;
    guint n_subjects = step ? step->n_subjects : 0;
    guint n_mentions = n_subjects + (step ? step->n_debug_edits : 0);

    for (guint i = 0; i < n_mentions; i++) {
        PhistepId id =
            i < n_subjects ? step->subjects[i] : step->debug_edits[i - n_subjects].instruction;
        const PhistepNode *block = find_block(comparing, id);
        if (!block || (i >= n_subjects && step->n_edits > 0))
            continue;
        g_hash_table_add(diff->subjects, GUINT_TO_POINTER(id));
        involve_block(comparing, block->row->id);
    }

    const PhistepNode *at_fault = find_block(comparing, diff->fault);
    if (at_fault)
        involve_block(comparing, at_fault->row->id);
}

/* The block's label, then its rows; empty if there is no such block now. */
static GPtrArray *take_snapshot(const Comparing *comparing, const BlockDiff *changed)
{
    const PhistepNode *block = find_block(comparing, changed->id);
    GPtrArray *rows = g_ptr_array_new();

    if (block)
        g_ptr_array_add(rows, (gpointer)block->row);
    for (const PhistepNode *node = block && !changed->sparse ? block->first_child : NULL; node;
         node = node->next)
        g_ptr_array_add(rows, (gpointer)node->row);
    return rows;
}

static const PhistepRow *row_at(const GPtrArray *snapshot, guint index)
{
    return index < snapshot->len ? snapshot->pdata[index] : NULL;
}

static const PhistepRow *find_signature(const Comparing *comparing)
{
    const PhistepNode *node = phistep_state_lookup(comparing->state, comparing->function);
    return node ? node->row : NULL;
}

static void sight_fates(const Comparing *comparing, DiffSide side)
{
    GHashTableIter iter;
    gpointer id;
    Fate *fate;

    g_hash_table_iter_init(&iter, comparing->fates);
    while (g_hash_table_iter_next(&iter, &id, (gpointer *)&fate)) {
        const PhistepNode *block = find_block(comparing, GPOINTER_TO_UINT(id));
        if (block)
            *(side == DIFF_SIDE_BEFORE ? &fate->before : &fate->after) = (Sighting){
                phistep_state_lookup(comparing->state, GPOINTER_TO_UINT(id))->row, block->row};
    }
}

static Pair pair_up(const PhistepRow *old_row, const PhistepRow *new_row)
{
    Pair pair = {old_row, new_row};

    if (!old_row != !new_row)
        pair.mark = new_row ? MARK_INSERTED : MARK_DELETED;
    else if (old_row != new_row && strcmp(old_row->text, new_row->text) != 0)
        pair.mark = MARK_CHANGED;
    return pair;
}

static const Fate *find_fate(const Comparing *comparing, const PhistepRow *row)
{
    static const Fate unedited;
    const Fate *fate = g_hash_table_lookup(comparing->fates, GUINT_TO_POINTER(row->id));
    return fate ? fate : &unedited;
}

static Pair departure(const PhistepRow *row, const Fate *fate)
{
    return (Pair){row, fate->after.row, fate->after.block,
                  fate->after.row ? MARK_MOVED_AWAY : MARK_DELETED};
}

static Pair arrival(const PhistepRow *row, const Fate *fate)
{
    static const Mark by_role[] = {MARK_INSERTED, MARK_SPILL, MARK_RELOAD};

    return (Pair){fate->before.row, row, fate->before.block,
                  fate->before.row ? MARK_MOVED_HERE : by_role[fate->role]};
}

/* A row that was displaced and is back where it was has not moved, unless one of its two places is
 * already listed. Rows that were not displaced have kept their order. */
static void interleave(const Comparing *comparing, BlockDiff *block, const GPtrArray *before,
                       const GPtrArray *after)
{
    gboolean inserting = FALSE;

    block->label = pair_up(row_at(before, 0), row_at(after, 0));
    for (guint i = 1, j = 1; i < before->len || j < after->len;) {
        const PhistepRow *old_row = row_at(before, i);
        const PhistepRow *new_row = row_at(after, j);
        Pair pair;

        if (old_row && new_row && old_row->id == new_row->id) {
            pair = pair_up(old_row, new_row);
        } else if (old_row && (!new_row || find_fate(comparing, old_row)->displaced)) {
            pair = departure(old_row, find_fate(comparing, old_row));
        } else {
            pair = arrival(new_row, find_fate(comparing, new_row));
        }
        i += pair_is_on_side(&pair, DIFF_SIDE_BEFORE);
        j += pair_is_on_side(&pair, DIFF_SIDE_AFTER);
        comparing->diff->n_points += pair_is_inserted(&pair) && !inserting;
        inserting = pair_is_inserted(&pair);
        g_array_append_val(block->pairs, pair);
    }
}

static void add_if_sparse(const Diff *diff, const PhistepRow *label, Pair pair)
{
    const BlockDiff *block = diff_get_block(diff, label->id);

    if (block && block->sparse)
        g_array_append_val(block->pairs, pair);
}

static void list_sparsely(gpointer id, gpointer data, gpointer diff)
{
    const Fate *fate = data;

    if (fate->before.row && fate->after.row && fate->before.block->id == fate->after.block->id &&
        !fate->displaced) {
        add_if_sparse(diff, fate->after.block, pair_up(fate->before.row, fate->after.row));
        return;
    }
    if (fate->before.row)
        add_if_sparse(diff, fate->before.block, departure(fate->before.row, fate));
    if (fate->after.row)
        add_if_sparse(diff, fate->after.block, arrival(fate->after.row, fate));
}

static void compare(Comparing *comparing)
{
    Diff *diff = comparing->diff;
    g_autoptr(GPtrArray) snapshots =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);

    phistep_state_seek(comparing->state, diff->from);
    involve_mentions(comparing);
    sight_fates(comparing, DIFF_SIDE_BEFORE);
    for (guint i = 0; i < diff->blocks->len; i++)
        g_ptr_array_add(snapshots, take_snapshot(comparing, diff->blocks->pdata[i]));
    const PhistepRow *old_signature = find_signature(comparing);

    phistep_state_seek(comparing->state, diff->to);
    involve_mentions(comparing);
    sight_fates(comparing, DIFF_SIDE_AFTER);
    for (guint i = 0; i < diff->blocks->len; i++) {
        BlockDiff *block = diff->blocks->pdata[i];
        g_autoptr(GPtrArray) after = take_snapshot(comparing, block);
        interleave(comparing, block, i < snapshots->len ? snapshots->pdata[i] : after, after);
    }
    if (comparing->large)
        g_hash_table_foreach(comparing->fates, list_sparsely, diff);
    diff->signature = pair_up(old_signature, find_signature(comparing));
}

static gboolean is_blamed_by(PhistepTrace *trace, PhistepId function, guint step,
                             const PhistepFault *fault)
{
    return fault && phistep_trace_locate_step(trace, function, fault->step) <= step;
}

Diff *diff_new(PhistepTrace *trace, PhistepState *state, PhistepId function, guint from, guint to,
               const PhistepFault *fault, GHashTable *large)
{
    g_autoptr(GHashTable) fates = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Diff *diff = g_new(Diff, 1);
    Comparing comparing = {diff, state, function, fates, large};

    *diff = (Diff){
        .from = from,
        .to = to,
        .step = from + 1 == to ? phistep_trace_get_step(trace, function, to) : NULL,
        .blocks = g_ptr_array_new_with_free_func((GDestroyNotify)block_diff_free),
        .by_id = g_hash_table_new(NULL, NULL),
        .subjects = g_hash_table_new(NULL, NULL),
        .fault = is_blamed_by(trace, function, to, fault) ? fault->row : 0,
    };
    for (guint number = from + 1; number <= to; number++) {
        const PhistepStep *step = phistep_trace_get_step(trace, function, number);
        for (guint i = 0; step && i < step->n_edits; i++)
            note_edit(&comparing, &step->edits[i]);
    }
    compare(&comparing);
    return diff;
}

void diff_free(Diff *diff)
{
    g_hash_table_unref(diff->subjects);
    g_hash_table_unref(diff->by_id);
    g_ptr_array_unref(diff->blocks);
    g_free(diff);
}

const BlockDiff *diff_get_block(const Diff *diff, PhistepId block)
{
    return g_hash_table_lookup(diff->by_id, GUINT_TO_POINTER(block));
}

gboolean diff_has_subject(const Diff *diff, PhistepId id)
{
    return g_hash_table_size(diff->subjects) > 0 &&
           g_hash_table_contains(diff->subjects, GUINT_TO_POINTER(id));
}

gboolean pair_is_inserted(const Pair *pair)
{
    return !pair->old_row;
}

gboolean pair_is_on_side(const Pair *pair, DiffSide side)
{
    if (side == DIFF_SIDE_BEFORE)
        return pair->old_row && pair->mark != MARK_MOVED_HERE;
    if (side == DIFF_SIDE_AFTER)
        return pair->new_row && pair->mark != MARK_MOVED_AWAY;
    return pair->old_row || pair->new_row;
}
