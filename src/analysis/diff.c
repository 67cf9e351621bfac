#include "analysis/diff.h"

#include "analysis/fault.h"

typedef struct {
    const PhistepRow *row;
    const PhistepRow *block;
} RowInBlock;

/* What is known of an instruction that the steps edit. */
typedef struct {
    RowInBlock before;
    RowInBlock after;
    gboolean displaced; /* moved, or taken out and put back */
    PhistepRole role;
} EditedRow;

typedef struct {
    Diff *diff;
    PhistepState *state;
    PhistepId function;
    GHashTable *edited;
    GHashTable *large;
} Comparing;

static void block_diff_free(BlockDiff *block)
{
    g_array_unref(block->rows);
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
    block->rows = g_array_new(FALSE, FALSE, sizeof(RowDiff));
    g_ptr_array_add(diff->blocks, block);
    g_hash_table_insert(diff->by_id, GUINT_TO_POINTER(id), block);
    return block;
}

static void note_edit(Comparing *comparing, const PhistepEdit *edit)
{
    const PhistepRow *row = phistep_edit_get_row(edit);

    if (edit->function != comparing->function)
        return;
    if (row->level == PHISTEP_LEVEL_BLOCK)
        involve_block(comparing, row->id)->sparse = FALSE;
    if (row->level != PHISTEP_LEVEL_INSTRUCTION)
        return;

    EditedRow *known = g_hash_table_lookup(comparing->edited, GUINT_TO_POINTER(row->id));
    if (!known) {
        known = g_new0(EditedRow, 1);
        g_hash_table_insert(comparing->edited, GUINT_TO_POINTER(row->id), known);
    }
    known->displaced |= edit->action != PHISTEP_ACTION_CHANGE;
    if (edit->role != PHISTEP_ROLE_NONE)
        known->role = edit->role;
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

static void locate_edited_rows(const Comparing *comparing, DiffSide side)
{
    GHashTableIter iter;
    gpointer id;
    EditedRow *known;

    g_hash_table_iter_init(&iter, comparing->edited);
    while (g_hash_table_iter_next(&iter, &id, (gpointer *)&known)) {
        const PhistepNode *block = find_block(comparing, GPOINTER_TO_UINT(id));
        if (block)
            *(side == DIFF_SIDE_BEFORE ? &known->before : &known->after) = (RowInBlock){
                phistep_state_lookup(comparing->state, GPOINTER_TO_UINT(id))->row, block->row};
    }
}

static RowDiff pair_up(const PhistepRow *old_row, const PhistepRow *new_row)
{
    RowDiff pair = {old_row, new_row};

    if (!old_row != !new_row)
        pair.mark = new_row ? MARK_INSERTED : MARK_DELETED;
    else if (old_row != new_row && strcmp(old_row->text, new_row->text) != 0)
        pair.mark = MARK_CHANGED;
    return pair;
}

static const EditedRow *find_edited(const Comparing *comparing, const PhistepRow *row)
{
    static const EditedRow unedited;
    const EditedRow *known = g_hash_table_lookup(comparing->edited, GUINT_TO_POINTER(row->id));
    return known ? known : &unedited;
}

static RowDiff departure(const PhistepRow *row, const EditedRow *known)
{
    return (RowDiff){row, known->after.row, known->after.block,
                     known->after.row ? MARK_MOVED_AWAY : MARK_DELETED};
}

static RowDiff arrival(const PhistepRow *row, const EditedRow *known)
{
    return (RowDiff){known->before.row, row, known->before.block,
                     known->before.row ? MARK_MOVED_HERE : mark_of_insertion(known->role)};
}

/* Merges the two lists. Rows that were not displaced are in both, in the same order. A displaced
 * row counts as unmoved if it heads both lists at once. */
static void interleave(const Comparing *comparing, BlockDiff *block, const GPtrArray *before,
                       const GPtrArray *after)
{
    gboolean inserting = FALSE;

    block->label = pair_up(row_at(before, 0), row_at(after, 0));
    for (guint i = 1, j = 1; i < before->len || j < after->len;) {
        const PhistepRow *old_row = row_at(before, i);
        const PhistepRow *new_row = row_at(after, j);
        RowDiff pair;

        if (old_row && new_row && old_row->id == new_row->id) {
            pair = pair_up(old_row, new_row);
        } else if (old_row && (!new_row || find_edited(comparing, old_row)->displaced)) {
            pair = departure(old_row, find_edited(comparing, old_row));
        } else {
            pair = arrival(new_row, find_edited(comparing, new_row));
        }
        i += row_diff_is_on_side(&pair, DIFF_SIDE_BEFORE);
        j += row_diff_is_on_side(&pair, DIFF_SIDE_AFTER);
        comparing->diff->n_points += row_diff_is_inserted(&pair) && !inserting;
        inserting = row_diff_is_inserted(&pair);
        g_array_append_val(block->rows, pair);
    }
}

static void add_if_sparse(const Diff *diff, const PhistepRow *label, RowDiff pair)
{
    const BlockDiff *block = diff_get_block(diff, label->id);

    if (block && block->sparse)
        g_array_append_val(block->rows, pair);
}

static void list_sparsely(gpointer id, gpointer data, gpointer diff)
{
    const EditedRow *known = data;

    if (known->before.row && known->after.row &&
        known->before.block->id == known->after.block->id && !known->displaced) {
        add_if_sparse(diff, known->after.block, pair_up(known->before.row, known->after.row));
        return;
    }
    if (known->before.row)
        add_if_sparse(diff, known->before.block, departure(known->before.row, known));
    if (known->after.row)
        add_if_sparse(diff, known->after.block, arrival(known->after.row, known));
}

static void compare(Comparing *comparing)
{
    Diff *diff = comparing->diff;
    g_autoptr(GPtrArray) snapshots =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);

    phistep_state_seek(comparing->state, diff->from);
    involve_mentions(comparing);
    locate_edited_rows(comparing, DIFF_SIDE_BEFORE);
    for (guint i = 0; i < diff->blocks->len; i++)
        g_ptr_array_add(snapshots, take_snapshot(comparing, diff->blocks->pdata[i]));
    const PhistepRow *old_signature = find_signature(comparing);

    phistep_state_seek(comparing->state, diff->to);
    involve_mentions(comparing);
    locate_edited_rows(comparing, DIFF_SIDE_AFTER);
    for (guint i = 0; i < diff->blocks->len; i++) {
        BlockDiff *block = diff->blocks->pdata[i];
        g_autoptr(GPtrArray) after = take_snapshot(comparing, block);
        interleave(comparing, block, i < snapshots->len ? snapshots->pdata[i] : after, after);
    }
    if (comparing->large)
        g_hash_table_foreach(comparing->edited, list_sparsely, diff);
    diff->signature = pair_up(old_signature, find_signature(comparing));
}

Diff *diff_new(PhistepTrace *trace, PhistepState *state, PhistepId function, guint from, guint to,
               const PhistepFault *fault, GHashTable *large)
{
    g_autoptr(GHashTable) edited = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Diff *diff = g_new(Diff, 1);
    Comparing comparing = {diff, state, function, edited, large};

    *diff = (Diff){
        .from = from,
        .to = to,
        .step = from + 1 == to ? phistep_trace_get_step(trace, function, to) : NULL,
        .blocks = g_ptr_array_new_with_free_func((GDestroyNotify)block_diff_free),
        .by_id = g_hash_table_new(NULL, NULL),
        .subjects = g_hash_table_new(NULL, NULL),
        .fault = fault_is_present(fault, trace, function, to) ? fault->row : 0,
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

GArray *diff_list_rows(const Diff *diff, PhistepState *state, PhistepId block, RowDiff *label)
{
    const BlockDiff *involved = diff_get_block(diff, block);
    if (involved) {
        *label = involved->label;
        return g_array_ref(involved->rows);
    }

    phistep_state_seek(state, diff->to);
    const PhistepNode *node = phistep_state_lookup(state, block);
    if (!node || !node->parent || node->parent->row != diff->signature.new_row)
        return NULL;

    GArray *rows = g_array_sized_new(FALSE, FALSE, sizeof(RowDiff), 16);
    *label = (RowDiff){node->row, node->row};
    for (node = node->first_child; node; node = node->next)
        g_array_append_val(rows, ((RowDiff){node->row, node->row}));
    return rows;
}

Mark diff_get_mark(const Diff *diff, const RowDiff *pair)
{
    gboolean is_subject =
        pair->mark == MARK_NONE && g_hash_table_size(diff->subjects) > 0 &&
        g_hash_table_contains(diff->subjects, GUINT_TO_POINTER(pair->new_row->id));
    return is_subject ? MARK_SUBJECT : pair->mark;
}

const PhistepRow *row_diff_get_row(const RowDiff *pair, DiffSide side)
{
    gboolean old = side == DIFF_SIDE_BEFORE || !row_diff_is_on_side(pair, DIFF_SIDE_AFTER);
    return old ? pair->old_row : pair->new_row;
}

gboolean row_diff_is_inserted(const RowDiff *pair)
{
    return !pair->old_row;
}

gboolean row_diff_is_on_side(const RowDiff *pair, DiffSide side)
{
    if (side == DIFF_SIDE_BEFORE)
        return pair->old_row && pair->mark != MARK_MOVED_HERE;
    if (side == DIFF_SIDE_AFTER)
        return pair->new_row && pair->mark != MARK_MOVED_AWAY;
    return pair->old_row || pair->new_row;
}
