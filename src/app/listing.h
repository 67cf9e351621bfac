/* A function as lines of text after a step, with the rows that the step deleted still in place. */
#pragma once

#include "app/marks.h"
#include "app/replay.h"

G_BEGIN_DECLS

/* Its text belongs to the trace. */
typedef struct {
    const PhistepRow *row; /* NULL for a blank line, a debug record or the closing brace */
    const char *text;
    guint length;
    gboolean marked;
    AppMark mark;
} AppLine;

/* The AppLines; none if the function has no body at this step. Slow. */
GArray *app_listing_new(AppReplay *replay);

/* Appends the line in LLVM's syntax. Returns where `text` would begin in `out`. */
gssize app_line_print(const AppLine *line, GString *out);

G_END_DECLS
