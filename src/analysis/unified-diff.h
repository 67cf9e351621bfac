/* A function's whole text after a step, with the rows that the step deleted still in place. */
#pragma once

#include "analysis/marks.h"

typedef struct {
    const PhistepRow *row; /* NULL for a blank line, a debug record or the closing brace */
    Mark mark;
    guint start; /* in the text */
    guint length;
    int offset; /* of the line's start in row->text; negative where the line is indented */
} DiffLine;

typedef struct {
    GString *text;
    GArray *lines; /* DiffLine; none if the function has no body at this step */
} UnifiedDiff;

/* `state` is of `function`, and is left at `position`. Takes time in proportion to the function.
 * Unless `is_marked`, it has the text alone. */
UnifiedDiff *unified_diff_new(PhistepTrace *trace, PhistepState *state, PhistepId function,
                              guint position, gboolean is_marked);
void unified_diff_free(UnifiedDiff *unified);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(UnifiedDiff, unified_diff_free)
