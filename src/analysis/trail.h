/* What a walk has left behind by one of its moments: a path, and the latest value of each row. */
#pragma once

#include "analysis/marks.h"
#include "analysis/walk.h"

typedef struct Trail Trail;

Trail *trail_new(Walk *walk, guint moment);
void trail_free(Trail *trail);

typedef struct {
    const char *value; /* or NULL */
    PhistepId from;    /* for a PHI, the block whose input it took */
    Mark mark;         /* MARK_POISON where that was born, MARK_UNDEFINED, or none */
    gboolean is_poison;
    gboolean is_current; /* it has just been executed */
    gboolean is_old;     /* control has entered its block again since */
} TrailRow;

/* Below, `trail` may be NULL. A row that has not been executed is all zero. */
TrailRow trail_get_row(const Trail *trail, PhistepId id);
gboolean trail_has_block(const Trail *trail, PhistepId block);

/* How often the edge was taken. */
guint trail_count_edge(const Trail *trail, PhistepId from, PhistepId to);

/* Whether the edge has just been taken, or PHIs have just taken their inputs from it. */
gboolean trail_is_on_edge(const Trail *trail, PhistepId from, PhistepId to);

/* A bit for each Mark that it shows. */
guint trail_list_marks(const Trail *trail);
