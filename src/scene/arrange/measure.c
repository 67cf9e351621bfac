/* Goes through a plan's steps once, to learn which blocks and edges there are and what room they
 * need. It measures the very views that are drawn later. Reading a large block again at every step
 * would take quadratic time, so there it counts lines as they come and go. */
#include "config.h"

#include "scene/arrange/phases.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum { LARGE_BLOCK_LINES = 200 };

static guint recall_lines(const ScenePlan *plan, PhistepId block)
{
    guint index = plan_find_block(plan, block);
    return index == CFG_NONE ? 0 : plan_block(plan, index)->n_lines;
}

static void remember_lines(ScenePlan *plan, PhistepId block, guint n_lines)
{
    guint index = plan_find_block(plan, block);

    if (index != CFG_NONE)
        plan_block(plan, index)->n_lines = n_lines;
    if (n_lines >= LARGE_BLOCK_LINES)
        g_hash_table_add(plan->large, GUINT_TO_POINTER(block));
    else
        g_hash_table_remove(plan->large, GUINT_TO_POINTER(block));
}

static void measure_exits(ScenePlan *plan, guint block, const View *view)
{
    for (guint i = 0; i < view->exits->len; i++) {
        const Exit *exit = &g_array_index(view->exits, Exit, i);
        PlanEdge *edge =
            plan_edge(plan, plan_add_edge(plan, block, plan_add_block(plan, exit->target)));
        if (exit->label)
            edge->label_width = MAX(edge->label_width, text_estimate_width(exit->label, NOTE_SIZE));
    }
}

/* Without a mark, only demangling makes a row longer than LLVM's text. */
static gboolean may_be_wider(const Entry *entry, double width)
{
    return !entry->row || spelling_may_widen(entry->row) ||
           (double)strlen(entry->row->text) * COLUMN_WIDTH > width - GUTTER_WIDTH - BLOCK_PADDING;
}

/* Makes room for one view of the block, and returns its number of lines. A row without a mark was
 * measured at an earlier step, so it is skipped unless `all` is set. */
static guint measure_block(ScenePlan *plan, const Viewpoint *viewpoint, PhistepId id, gboolean all)
{
    g_autoptr(View) view = view_new(viewpoint, id);
    if (!view)
        return 0;

    guint index = plan_add_block(plan, id);
    PlanBlock *block = plan_block(plan, index);
    g_autofree char *title = view_dup_title(viewpoint, view);
    double title_width = GUTTER_WIDTH + text_count_columns(title, -1) * COLUMN_WIDTH +
                         text_estimate_width(_("loop header"), NOTE_SIZE) + 2 * BLOCK_PADDING;

    /* A sparse view has only the edited rows. Add the block's other lines, and one line for each
     * edited row in case it gets an insertion point. */
    const BlockDiff *changed = diff_get_block(viewpoint->diff, id);
    guint n_unseen = changed && changed->sparse ? recall_lines(plan, id) + changed->rows->len : 0;

    block->height = MAX(block->height, view_get_height(view) + n_unseen * LINE_HEIGHT);
    block->width = MAX(block->width, title_width);
    block->has_phi |= view->has_phi;
    for (guint i = 0; i < view->entries->len; i++) {
        Entry *entry = &g_array_index(view->entries, Entry, i);
        if (entry->mark != MARK_NONE || (all && may_be_wider(entry, block->width)))
            block->width = MAX(block->width, view_measure_entry(viewpoint, entry));
    }
    measure_exits(plan, index, view);
    return view->n_lines;
}

/* Makes room in the block for the row without a mark. Returns its number of lines. */
static guint measure_plain_row(ScenePlan *plan, const Viewpoint *viewpoint, PhistepId id,
                               const PhistepRow *row)
{
    PlanBlock *block = plan_block(plan, plan_find_block(plan, id));
    Entry entry = {row};

    block->width = fmax(block->width, view_measure_entry(viewpoint, &entry));

    g_autoptr(Listing) listing = entry.listing;
    return listing->n_lines;
}

/* After its step an edited row loses its mark, and may then wrap or be shortened differently. */
static void measure_unmarked(ScenePlan *plan, const Viewpoint *viewpoint, const BlockDiff *changed)
{
    guint n_lines = recall_lines(plan, changed->id);

    for (guint i = 0; i < changed->rows->len; i++) {
        const RowDiff *pair = &g_array_index(changed->rows, RowDiff, i);
        if (pair->mark != MARK_NONE && row_diff_is_on_side(pair, DIFF_SIDE_AFTER))
            n_lines += measure_plain_row(plan, viewpoint, changed->id, pair->new_row);
        if (pair->mark != MARK_NONE && changed->sparse &&
            row_diff_is_on_side(pair, DIFF_SIDE_BEFORE))
            n_lines -= measure_plain_row(plan, viewpoint, changed->id, pair->old_row);
    }
    if (changed->sparse) {
        PlanBlock *block = plan_block(plan, plan_find_block(plan, changed->id));
        block->height = fmax(block->height, view_get_height(&(View){.n_lines = n_lines}));
    } else {
        n_lines = measure_block(plan, viewpoint, changed->id, FALSE);
    }
    remember_lines(plan, changed->id, n_lines);
}

static void measure_signature(ScenePlan *plan, const Viewpoint *viewpoint)
{
    const RowDiff *pair = &viewpoint->diff->signature;
    Entry entry = {pair->new_row ? pair->new_row : pair->old_row, *pair};

    if (entry.row) {
        plan->signature_width = MAX(plan->signature_width, view_measure_entry(viewpoint, &entry));
        listing_free(entry.listing);
    }
}

static void measure_step(ScenePlan *plan, guint step)
{
    static const DiffSide sides[] = {DIFF_SIDE_AFTER, DIFF_SIDE_BEFORE, DIFF_SIDE_BOTH};
    g_autoptr(Diff) diff = plan_new_diff(plan, step, plan->fault);
    gboolean first = step == plan->first;

    for (guint side = 0; side < G_N_ELEMENTS(sides) - plan->apart; side++) {
        Viewpoint viewpoint = plan_get_viewpoint(plan, diff, sides[side]);
        for (guint i = 0; i < diff->blocks->len; i++)
            measure_block(plan, &viewpoint, ((BlockDiff *)diff->blocks->pdata[i])->id, first);
        if (first || diff->signature.mark != MARK_NONE)
            measure_signature(plan, &viewpoint);
    }

    /* The last step is measured with its own diff, by which `near` leaves out rows. */
    g_autoptr(Diff) none =
        diff_new(plan->spelling.trace, plan->state, plan->function, step, step, NULL, NULL);
    Viewpoint plain = plan_get_viewpoint(plan, step < plan->last ? none : diff, DIFF_SIDE_AFTER);
    for (guint i = 0; step < plan->last && i < diff->blocks->len; i++)
        measure_unmarked(plan, &plain, diff->blocks->pdata[i]);
    for (const PhistepNode *block = first ? plan_seek(plan, step) : NULL; block;
         block = block->next) {
        if (!diff_get_block(diff, block->row->id))
            remember_lines(plan, block->row->id, measure_block(plan, &plain, block->row->id, TRUE));
    }
}

gboolean plan_measure(ScenePlan *plan, GCancellable *cancellable)
{
    for (guint step = plan->since + 1; step <= plan->last; step++) {
        const PhistepStep *next =
            phistep_trace_get_step(plan->spelling.trace, plan->function, step);
        if (step_count_cfg_edits(next, plan->function) > 0)
            g_array_append_val(plan->cfg_steps, step);
    }
    for (const PhistepNode *block = plan_seek(plan, plan->first); block; block = block->next)
        plan_add_block(plan, block->row->id);
    plan->large = g_hash_table_new(NULL, NULL);
    for (guint step = plan->first; step <= plan->last && !g_cancellable_is_cancelled(cancellable);
         step++) {
        if (step - plan->first < PLAN_MAX_STEPS ||
            !plan_estimate_step(plan,
                                phistep_trace_get_step(plan->spelling.trace, plan->function, step)))
            measure_step(plan, step);
    }
    g_clear_pointer(&plan->large, g_hash_table_unref);
    return !g_cancellable_is_cancelled(cancellable);
}
