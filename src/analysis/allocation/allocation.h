/* Where machine code keeps its values after a step: the live intervals of virtual registers with
 * what they were assigned, the register pressure, and the frame's slots. */
#pragma once

#include "analysis/allocation/notes.h"
#include "ir/intervals.h"

typedef struct {
    const IrInterval *interval;
    const char *home; /* its physical register or stack slot; NULL while it has none */
    gboolean is_subject;
} AllocationLine;

/* On one kind of register. Values that are already in physical registers do not count. */
typedef struct {
    const char *name; /* of the largest class of that kind in use */
    guint capacity;   /* 0 if unknown */
    guint peak;
    guint *counts; /* of live virtual registers, by place */
} AllocationPressure;

typedef struct {
    const char *name;
    const char *size;   /* in bytes; "" if only known at run time */
    const char *offset; /* from the stack pointer before the call; "" until it is laid out */
    char *content;      /* in words */
    gboolean is_subject;
} AllocationSlot;

typedef struct {
    IrIntervals *intervals;
    guint start; /* the places to show: all, or those around `focus` */
    guint end;
    guint focus;        /* where the step acts; G_MAXUINT if nowhere */
    GArray *lines;      /* AllocationLines: those nearest to the step, by their start */
    GArray *pressures;  /* AllocationPressures, that of the step's register first */
    GArray *slots;      /* AllocationSlots, from the top of the frame once it is laid out */
    guint n_more_lines; /* that were left out */
} Allocation;

/* `notes` and `state` are those of `function`, and may be at any step. NULL unless that is machine
 * IR at `position`. It must not outlive the trace. */
Allocation *allocation_new(AllocationNotes *notes, PhistepState *state, PhistepId function,
                           guint position, guint most_lines);
void allocation_free(Allocation *allocation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Allocation, allocation_free)

/* Whether the row at this place is a call, which overwrites the registers that it need not keep. */
gboolean allocation_has_call_at(const Allocation *allocation, guint place);

/* Where a list of at most so many slots starts, if it is to show the step's own. */
guint allocation_find_first_slot(const Allocation *allocation, guint most_slots);
