/* Goes through a plan's steps once, to learn which blocks and edges there are and what room they
 * need. It measures the very views that are drawn later. Reading a large block again at every step
 * would take quadratic time, so there it counts lines as they come and go. */
#include "config.h"

#include "scene/arrange/phases.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum {
    LARGE_BLOCK_LINES = 200,
    SIGN_ROOM = 10, /* after an edge's label, for the sign of the next edge */
};

static void measure_exits(ScenePlan *plan, guint block, const View *view)
{
    for (guint i = 0; i < view->exits->len; i++) {
        const Exit *exit = &g_array_index(view->exits, Exit, i);
        PlanEdge *edge =
            plan_edge(plan, plan_add_edge(plan, block, plan_add_block(plan, exit->target)));
        if (exit->label)
            edge->label_width =
                fmax(edge->label_width, text_estimate_width(exit->label, NOTE_SIZE) + SIGN_ROOM);
    }
}

/* Without a mark, only demangling makes a row longer than LLVM's text. */
static gboolean may_be_wider(const Entry *entry, double width)
{
    return !entry->row || spelling_may_widen(entry->row) ||
           (double)strlen(entry->row->text) * COLUMN_WIDTH > width - GUTTER_WIDTH - BLOCK_PADDING;
}

static double measure_entry(ScenePlan *plan, const Viewpoint *viewpoint, Entry *entry)
{
    if (entry->mark != MARK_NONE || !entry->row)
        return view_measure_entry(viewpoint, entry);

    guint width = GPOINTER_TO_UINT(g_hash_table_lookup(plan->widths, entry->row));
    if (width == 0) {
        width = (guint)view_measure_entry(viewpoint, entry);
        g_hash_table_insert(plan->widths, (gpointer)entry->row, GUINT_TO_POINTER(width));
    }
    return width;
}

/* Grows `size` to hold one view of the block, and returns the view's number of lines. */
static guint measure_block(ScenePlan *plan, const Viewpoint *viewpoint, PhistepId id,
                           BlockSize *size)
{
    if (!plan_shows(plan, id)) {
        plan_add_block(plan, id);
        return 0;
    }

    g_autoptr(View) view = view_new(viewpoint, id);
    if (!view)
        return 0;

    guint index = plan_add_block(plan, id);
    PlanBlock *block = plan_block(plan, index);
    g_autofree char *title = view_dup_title(viewpoint, view);
    BlockSize own = {GUTTER_WIDTH + text_count_columns(title, -1) * COLUMN_WIDTH +
                         text_estimate_width(_("loop header"), NOTE_SIZE) + 2 * BLOCK_PADDING,
                     view_get_height(view)};

    /* A sparse view has only the edited rows. Add the block's other lines, and one line for each
     * edited row in case it gets an insertion point. */
    const BlockDiff *changed = diff_get_block(viewpoint->diff, id);
    if (changed && changed->sparse)
        own = (BlockSize){fmax(own.width, block->plain_width),
                          own.height + (block->n_lines + changed->rows->len) * LINE_HEIGHT};
    block_size_grow(size, own);
    block->has_phi |= view->has_phi;
    for (guint i = 0; i < view->entries->len; i++) {
        Entry *entry = &g_array_index(view->entries, Entry, i);
        if (entry->mark != MARK_NONE || may_be_wider(entry, size->width))
            size->width = fmax(size->width, measure_entry(plan, viewpoint, entry));
    }
    measure_exits(plan, index, view);
    return view->n_lines;
}

/* Grows `size` to the width of the row without a mark. Returns its number of lines. */
static guint measure_plain_row(const Viewpoint *viewpoint, const PhistepRow *row, BlockSize *size)
{
    Entry entry = {row};

    size->width = fmax(size->width, view_measure_entry(viewpoint, &entry));

    g_autoptr(Listing) listing = entry.listing;
    return listing->n_lines;
}

/* After its step an edited row loses its mark, and may then wrap or be shortened differently. */
static guint measure_unmarked(ScenePlan *plan, const Viewpoint *viewpoint, const BlockDiff *changed,
                              BlockSize *size)
{
    if (!changed->sparse)
        return measure_block(plan, viewpoint, changed->id, size);

    const PlanBlock *block = plan_block(plan, plan_find_block(plan, changed->id));
    guint n_lines = block->n_lines;

    size->width = block->plain_width;
    for (guint i = 0; i < changed->rows->len; i++) {
        const RowDiff *pair = &g_array_index(changed->rows, RowDiff, i);
        if (pair->mark != MARK_NONE && row_diff_is_on_side(pair, DIFF_SIDE_AFTER))
            n_lines += measure_plain_row(viewpoint, pair->new_row, size);
        if (pair->mark != MARK_NONE && row_diff_is_on_side(pair, DIFF_SIDE_BEFORE))
            n_lines -= measure_plain_row(viewpoint, pair->old_row, size);
    }
    size->height = view_get_height(&(View){.n_lines = n_lines});
    return n_lines;
}

/* `n_lines` are those that the block has after the step. */
static void make_room(ScenePlan *plan, PhistepId id, BlockNeed need, guint n_lines)
{
    need.block = plan_find_block(plan, id);
    if (need.block == CFG_NONE)
        return;

    PlanBlock *block = plan_block(plan, need.block);
    block->width = fmax(block->width, fmax(need.during.width, need.after.width));
    block->height = fmax(block->height, fmax(need.during.height, need.after.height));
    block->n_lines = n_lines;
    block->plain_width = need.after.width;
    if (n_lines >= LARGE_BLOCK_LINES)
        g_hash_table_add(plan->large, GUINT_TO_POINTER(id));
    else
        g_hash_table_remove(plan->large, GUINT_TO_POINTER(id));
    if (plan->needs)
        g_array_append_val(plan->needs, need);
}

static double measure_signature(ScenePlan *plan, const Viewpoint *viewpoint)
{
    const RowDiff *pair = &viewpoint->diff->signature;
    Entry entry = {pair->new_row ? pair->new_row : pair->old_row, *pair, pair->mark};
    double width =
        entry.row && plan_shows(plan, plan->function) ? measure_entry(plan, viewpoint, &entry) : 0;

    if (width > 0 && plan->spelling.wrap_columns)
        plan->signature_lines =
            MAX(plan->signature_lines, view_get_listing(viewpoint, &entry)->n_lines);
    g_clear_pointer(&entry.listing, listing_free);
    return width;
}

/* An excerpt also needs the edges that come into it. Its master knows where to look. */
static void measure_entrances(ScenePlan *plan, const Viewpoint *viewpoint)
{
    const ScenePlan *whole = plan->master;

    for (guint i = 0; i < whole->edges->len; i++) {
        PhistepId from = plan_block(whole, plan_edge(whole, i)->from)->id;
        if (plan_shows(plan, from) ||
            !plan_shows(plan, plan_block(whole, plan_edge(whole, i)->to)->id))
            continue;
        g_autoptr(View) view = view_new(viewpoint, from);
        if (view)
            measure_exits(plan, plan_add_block(plan, from), view);
    }
}

static void measure_step(ScenePlan *plan, guint step)
{
    static const DiffSide sides[] = {DIFF_SIDE_AFTER, DIFF_SIDE_BEFORE, DIFF_SIDE_BOTH};
    g_autoptr(Diff) diff = plan_new_diff(plan, step, plan->fault);
    g_autofree BlockSize *marked = g_new0(BlockSize, diff->blocks->len + 1);
    gboolean first = step == plan->first;
    double signature_width = 0;

    for (guint side = 0; side < G_N_ELEMENTS(sides); side++) {
        Viewpoint viewpoint = plan_get_viewpoint(plan, diff, sides[side]);
        if (!(plan->sides & 1U << sides[side]))
            continue;
        for (guint i = 0; i < diff->blocks->len; i++)
            measure_block(plan, &viewpoint, ((BlockDiff *)diff->blocks->pdata[i])->id, &marked[i]);
        if (plan->excerpt && (sides[side] == DIFF_SIDE_BOTH || plan->sides != SCENE_SIDES_ALL))
            measure_entrances(plan, &viewpoint);
        signature_width = fmax(signature_width, measure_signature(plan, &viewpoint));
    }
    plan->signature_width = fmax(plan->signature_width, signature_width);
    if (plan->signature_widths)
        g_array_append_val(plan->signature_widths, signature_width);

    /* The last step is measured with its own diff, by which `near` leaves out rows. */
    g_autoptr(Diff) none =
        diff_new(plan->spelling.trace, plan->state, plan->function, step, step, NULL, NULL);
    Viewpoint plain = plan_get_viewpoint(plan, step < plan->last ? none : diff, DIFF_SIDE_AFTER);
    for (guint i = 0; i < diff->blocks->len; i++) {
        const BlockDiff *changed = diff->blocks->pdata[i];
        BlockNeed need = {step, .during = marked[i]};
        guint n_lines =
            step < plan->last ? measure_unmarked(plan, &plain, changed, &need.after) : 0;
        make_room(plan, changed->id, need, n_lines);
    }
    for (const PhistepNode *block = first ? plan_seek(plan, step) : NULL; block;
         block = block->next) {
        if (diff_get_block(diff, block->row->id))
            continue;
        BlockSize size = {0};
        guint n_lines = measure_block(plan, &plain, block->row->id, &size);
        make_room(plan, block->row->id, (BlockNeed){step, .during = size, size}, n_lines);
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
    plan->widths = g_hash_table_new(NULL, NULL);
    for (guint step = plan->first; step <= plan->last && !g_cancellable_is_cancelled(cancellable);
         step++)
        measure_step(plan, step);
    g_clear_pointer(&plan->widths, g_hash_table_unref);
    g_clear_pointer(&plan->large, g_hash_table_unref);
    return !g_cancellable_is_cancelled(cancellable);
}
