/* The live intervals of the virtual registers in a function of machine IR, worked out from its
 * rows. Places count its blocks and instructions in their order, and place p is the moment just
 * after that row: a register is live from its definition to the place before its last use. */
#pragma once

#include "ir/cfg.h"

typedef struct {
    guint start;
    guint end; /* not included; a result that nothing uses has end == start */
} IrSegment;

typedef struct {
    PhistepId id;
    char *name;
    char *class_name; /* NULL if no row gives it */
    GArray *segments; /* IrSegments, in order */
} IrInterval;

typedef struct {
    GPtrArray *intervals; /* IrIntervals, in the order in which rows first name them */
    GPtrArray *rows;      /* PhistepRows, by place */
    GHashTable *places;   /* by a row's id: its place + 1 */
} IrIntervals;

/* NULL if the function is in another dialect. */
IrIntervals *ir_intervals_new(const PhistepNode *function);
void ir_intervals_free(IrIntervals *intervals);

gboolean ir_interval_overlaps(const IrInterval *interval, guint start, guint end);
