/* Makes room for a step from the lengths of its rows, without spelling them. That is many times
 * faster than measuring and leaves wider margins, so it is used only past PLAN_MAX_STEPS. */
#include "scene/arrange/phases.h"

#include "analysis/word-diff.h"

#include <math.h>

enum { MAX_COLUMNS = 112 }; /* a larger guess would waste too much */

/* Whether the row takes one line in every scene, and no name in it grows when it is spelt. */
static gboolean is_plain(const PhistepRow *row)
{
    return !row || (row->level == PHISTEP_LEVEL_INSTRUCTION && !strstr(row->text, "@_") &&
                    !strpbrk(row->text, "\"\n") && !(row->flags & PHISTEP_ROW_TERMINATOR) &&
                    !ir_has_successor(row) && !listing_may_wrap(row));
}

/* The most columns that the edit's row can take; 0 if that is hard to say. */
static guint bound_columns(const PhistepEdit *edit)
{
    const PhistepRow *row = phistep_edit_get_row(edit);
    gsize columns = strlen(row->text);

    if (edit->action == PHISTEP_ACTION_MOVE || !is_plain(edit->old_row) || !is_plain(edit->new_row))
        return 0;
    if (edit->action == PHISTEP_ACTION_CHANGE)
        columns += 2 * word_diff_bound(edit->old_row->text, row->text) + 2;
    if ((row->flags & PHISTEP_ROW_PHI) && columns > LISTING_WRAP_COLUMNS)
        return 0;
    return columns <= MAX_COLUMNS ? columns : 0;
}

static PlanBlock *find_block(const ScenePlan *plan, const PhistepEdit *edit)
{
    return plan_block(plan, plan_find_block(plan, edit->to.parent->id));
}

gboolean plan_estimate_step(ScenePlan *plan, const PhistepStep *step)
{
    const PhistepEdit *end = step->edits + step->n_edits;

    for (const PhistepEdit *edit = step->edits; edit < end; edit++) {
        if (edit->function == plan->function && (step->point || bound_columns(edit) == 0))
            return FALSE;
    }
    /* While the step is shown, deleted rows stay and each new one may have an insertion point. */
    for (const PhistepEdit *edit = step->edits; edit < end; edit++) {
        if (edit->function != plan->function)
            continue;

        PlanBlock *block = find_block(plan, edit);
        block->n_lines += edit->action == PHISTEP_ACTION_INSERT ? 2 : 0;
        block->has_phi |= (phistep_edit_get_row(edit)->flags & PHISTEP_ROW_PHI) != 0;
        block->height = fmax(block->height, view_get_height(&(View){.n_lines = block->n_lines}));
        block->width =
            fmax(block->width, GUTTER_WIDTH + BLOCK_PADDING + bound_columns(edit) * COLUMN_WIDTH);
    }
    for (const PhistepEdit *edit = step->edits; edit < end; edit++) {
        if (edit->function == plan->function)
            find_block(plan, edit)->n_lines -= edit->action != PHISTEP_ACTION_CHANGE;
    }
    return TRUE;
}
