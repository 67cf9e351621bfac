/* How well the pictures of a function's steps use their room, and how often they move. */
#pragma once

#include "phistep.h"

typedef struct {
    GArray *ratios; /* double: a step's area over that of a layout made for it alone */
    guint n_small;  /* steps that leave the CFG alone */
    guint n_small_moving;
    guint n_small_swapping; /* after which two blocks that stand side by side have changed sides */
    guint n_large;
    guint n_large_swapping;
} Room;

/* Adds the function's steps; to `ratios`, only one in `stride`. */
void room_measure(Room *room, PhistepTrace *trace, PhistepId function, guint stride);

/* The median for 0.5, and the worst for 1. */
double room_get_ratio(Room *room, double quantile);
