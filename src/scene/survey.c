/* Goes through a run's steps once, to learn which blocks and edges there are and what room they
 * need. It measures the very views that are drawn later. Reading a large block again at every step
 * would take quadratic time, so there it counts lines as they come and go. */
#include "config.h"

#include "scene/run.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum { LARGE_BLOCK_LINES = 200 };

static guint recall_lines(const SceneRun *run, PhistepId block)
{
    guint index = run_find_block(run, block);
    return index == CFG_NONE ? 0 : run_block(run, index)->n_lines;
}

static void remember_lines(SceneRun *run, PhistepId block, guint n_lines)
{
    guint index = run_find_block(run, block);

    if (index != CFG_NONE)
        run_block(run, index)->n_lines = n_lines;
    if (n_lines >= LARGE_BLOCK_LINES)
        g_hash_table_add(run->large, GUINT_TO_POINTER(block));
    else
        g_hash_table_remove(run->large, GUINT_TO_POINTER(block));
}

static void survey_exits(SceneRun *run, guint block, const View *view)
{
    for (guint i = 0; i < view->exits->len; i++) {
        const Exit *exit = &g_array_index(view->exits, Exit, i);
        RunEdge *edge = run_edge(run, run_add_edge(run, block, run_add_block(run, exit->target)));
        if (exit->label)
            edge->label_width = MAX(edge->label_width, text_estimate_width(exit->label, NOTE_SIZE));
    }
}

/* Without a mark, only demangling makes a row longer than LLVM's text. */
static gboolean may_be_wider(const Entry *entry, double width)
{
    return !entry->row || strchr(entry->row->text, '@') ||
           (double)strlen(entry->row->text) * COLUMN_WIDTH > width - GUTTER_WIDTH - BLOCK_PADDING;
}

/* The width of a row without a mark is known from when it came, unless `all` are new here. Returns
 * the number of lines in the view. */
static guint survey_block(SceneRun *run, const Viewpoint *viewpoint, PhistepId id, gboolean all)
{
    g_autoptr(View) view = view_new(viewpoint, id);
    if (!view)
        return 0;

    guint index = run_add_block(run, id);
    RunBlock *block = run_block(run, index);
    g_autofree char *title = view_dup_title(viewpoint, view);
    double title_width = GUTTER_WIDTH + text_count_columns(title, -1) * COLUMN_WIDTH +
                         text_estimate_width(_("loop header"), NOTE_SIZE) + 2 * BLOCK_PADDING;

    /* A sparse view lacks the other rows, and maybe an insertion point for each of its own. */
    const BlockChange *changed = change_get_block(viewpoint->change, id);
    guint n_unseen = changed && changed->sparse ? recall_lines(run, id) + changed->pairs->len : 0;

    block->height = MAX(block->height, view_get_height(view) + n_unseen * LINE_HEIGHT);
    block->width = MAX(block->width, title_width);
    block->has_phi |= view->has_phi;
    for (guint i = 0; i < view->entries->len; i++) {
        Entry *entry = &g_array_index(view->entries, Entry, i);
        if (entry->mark != MARK_NONE || (all && may_be_wider(entry, block->width)))
            block->width = MAX(block->width, view_measure_entry(viewpoint, entry));
    }
    survey_exits(run, index, view);
    return view->n_lines;
}

/* Makes room in the block for the row without a mark. Returns its number of lines. */
static guint survey_plain_row(SceneRun *run, const Viewpoint *viewpoint, PhistepId id,
                              const PhistepRow *row)
{
    RunBlock *block = run_block(run, run_find_block(run, id));
    Entry entry = {row};

    block->width = fmax(block->width, view_measure_entry(viewpoint, &entry));

    g_autoptr(Listing) listing = entry.listing;
    return listing->n_lines;
}

/* From the next step on a row has no mark, which can wrap or shorten it differently. */
static void survey_aftermath(SceneRun *run, const Viewpoint *viewpoint, const BlockChange *changed)
{
    guint n_lines = recall_lines(run, changed->id);

    for (guint i = 0; i < changed->pairs->len; i++) {
        const Pair *pair = &g_array_index(changed->pairs, Pair, i);
        if (pair->mark != MARK_NONE && pair_is_on_side(pair, SCENE_SIDE_AFTER))
            n_lines += survey_plain_row(run, viewpoint, changed->id, pair->new_row);
        if (pair->mark != MARK_NONE && changed->sparse && pair_is_on_side(pair, SCENE_SIDE_BEFORE))
            n_lines -= survey_plain_row(run, viewpoint, changed->id, pair->old_row);
    }
    if (changed->sparse) {
        RunBlock *block = run_block(run, run_find_block(run, changed->id));
        block->height = fmax(block->height, view_get_height(&(View){.n_lines = n_lines}));
    } else {
        n_lines = survey_block(run, viewpoint, changed->id, FALSE);
    }
    remember_lines(run, changed->id, n_lines);
}

static void survey_signature(SceneRun *run, const Viewpoint *viewpoint)
{
    const Pair *pair = &viewpoint->change->signature;
    Entry entry = {pair->new_row ? pair->new_row : pair->old_row, *pair};

    if (entry.row) {
        run->signature_width = MAX(run->signature_width, view_measure_entry(viewpoint, &entry));
        listing_free(entry.listing);
    }
}

static void survey_step(SceneRun *run, guint step)
{
    static const SceneSide sides[] = {SCENE_SIDE_AFTER, SCENE_SIDE_BEFORE, SCENE_SIDE_BOTH};
    g_autoptr(Change) change = run_new_change(run, step, run->fault);
    gboolean first = step == run->first;

    for (guint side = 0; side < G_N_ELEMENTS(sides) - run->apart; side++) {
        Viewpoint viewpoint = run_get_viewpoint(run, change, sides[side]);
        for (guint i = 0; i < change->blocks->len; i++)
            survey_block(run, &viewpoint, ((BlockChange *)change->blocks->pdata[i])->id, first);
        if (first || change->signature.mark != MARK_NONE)
            survey_signature(run, &viewpoint);
    }

    /* A run of one step keeps its own viewpoint, which may leave out far rows. */
    g_autoptr(Change) none =
        change_new(run->spelling.trace, run->state, run->function, step, step, NULL, NULL);
    Viewpoint plain = run_get_viewpoint(run, step < run->last ? none : change, SCENE_SIDE_AFTER);
    for (guint i = 0; step < run->last && i < change->blocks->len; i++)
        survey_aftermath(run, &plain, change->blocks->pdata[i]);
    for (const PhistepNode *block = first ? run_seek(run, step) : NULL; block;
         block = block->next) {
        if (!change_get_block(change, block->row->id))
            remember_lines(run, block->row->id, survey_block(run, &plain, block->row->id, TRUE));
    }
}

gboolean run_survey(SceneRun *run, GCancellable *cancellable)
{
    for (guint step = run->since + 1; step <= run->last; step++) {
        const PhistepStep *next = phistep_trace_get_step(run->spelling.trace, run->function, step);
        if (step_weigh(next, run->function) > 0)
            g_array_append_val(run->cfg_steps, step);
    }
    for (const PhistepNode *block = run_seek(run, run->first); block; block = block->next)
        run_add_block(run, block->row->id);
    run->large = g_hash_table_new(NULL, NULL);
    for (guint step = run->first; step <= run->last && !g_cancellable_is_cancelled(cancellable);
         step++) {
        if (step - run->first < RUN_MAX_STEPS ||
            !run_tally_step(run, phistep_trace_get_step(run->spelling.trace, run->function, step)))
            survey_step(run, step);
    }
    g_clear_pointer(&run->large, g_hash_table_unref);
    return !g_cancellable_is_cancelled(cancellable);
}
