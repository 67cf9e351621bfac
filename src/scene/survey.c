/* Goes through a run's steps once, to learn which blocks and edges there are and what room they
 * need. It measures the very views that are drawn later. */
#include "config.h"

#include "scene/run.h"

#include <glib/gi18n-lib.h>

static void survey_exits(SceneRun *run, guint block, const View *view)
{
    for (guint i = 0; i < view->exits->len; i++) {
        const Exit *exit = &g_array_index(view->exits, Exit, i);
        RunEdge *edge = run_edge(run, run_add_edge(run, block, run_add_block(run, exit->target)));
        if (exit->label)
            edge->label_width = MAX(edge->label_width, text_estimate_width(exit->label, NOTE_SIZE));
    }
}

/* The width of a row without a mark is known from when it came, unless `all` are new here. */
static void survey_block(SceneRun *run, const Viewpoint *viewpoint, PhistepId id, gboolean all)
{
    g_autoptr(View) view = view_new(viewpoint, id);
    if (!view)
        return;

    guint index = run_add_block(run, id);
    RunBlock *block = run_block(run, index);
    g_autofree char *title = view_dup_title(viewpoint, view);
    double title_width = GUTTER_WIDTH + text_count_columns(title, -1) * COLUMN_WIDTH +
                         text_estimate_width(_("loop header"), NOTE_SIZE) + 2 * BLOCK_PADDING;

    block->height = MAX(block->height, view_get_height(view));
    block->width = MAX(block->width, title_width);
    for (guint i = 0; i < view->entries->len; i++) {
        Entry *entry = &g_array_index(view->entries, Entry, i);
        if (all || entry->mark != MARK_NONE)
            block->width = MAX(block->width, view_measure_entry(viewpoint, entry));
    }
    survey_exits(run, index, view);
}

/* From the next step on a row has no mark, which can wrap or shorten it differently. */
static void survey_aftermath(SceneRun *run, const Change *change)
{
    Change none = *change;
    g_autoptr(GHashTable) empty = g_hash_table_new(NULL, NULL);
    Viewpoint viewpoint = run_get_viewpoint(run, &none, SCENE_SIDE_AFTER);

    none.by_id = empty;
    for (guint i = 0; i < change->blocks->len; i++) {
        const BlockChange *block = change->blocks->pdata[i];
        survey_block(run, &viewpoint, block->id, FALSE);
        for (guint j = 0; j < block->pairs->len; j++) {
            const Pair *pair = &g_array_index(block->pairs, Pair, j);
            if (pair->mark == MARK_NONE || !pair_is_on_side(pair, SCENE_SIDE_AFTER))
                continue;
            Entry entry = {pair->new_row};
            RunBlock *place = run_block(run, run_find_block(run, block->id));
            place->width = MAX(place->width, view_measure_entry(&viewpoint, &entry));
            listing_free(entry.listing);
        }
    }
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
    if (step < run->last)
        survey_aftermath(run, change);

    Viewpoint viewpoint = run_get_viewpoint(run, change, SCENE_SIDE_AFTER);
    for (const PhistepNode *block = first ? run_seek(run, step) : NULL; block;
         block = block->next) {
        if (!change_get_block(change, block->row->id))
            survey_block(run, &viewpoint, block->row->id, TRUE);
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
    for (guint step = run->first; step <= run->last; step++) {
        if (g_cancellable_is_cancelled(cancellable))
            return FALSE;
        survey_step(run, step);
    }
    return TRUE;
}
