/* Accessors for where machine code keeps its values: register classes, hints and stack slots. */
#pragma once

#include "worker/machine/bridge/code.h"

G_BEGIN_DECLS

typedef struct MirClass MirClass;

guint mir_function_count_virtual_registers(MirFunction *function);

/* NULL for a register that has none yet, or that no instruction names. */
const MirClass *mir_register_get_class(MirFunction *function, MirRegister reg);

const char *mir_class_get_name(MirFunction *function, const MirClass *of);
guint mir_class_count_allocatable(MirFunction *function, const MirClass *of);

/* The widest of the target's pressure sets that the class counts against, or -1. */
int mir_class_get_pressure_set(MirFunction *function, const MirClass *of);

/* The register that it had best share, which may be virtual; or 0. */
MirRegister mir_register_get_hint(MirFunction *function, MirRegister reg);

/* What spilling a LiveInterval would cost. Infinite if it cannot be spilled. */
float mir_interval_get_weight(gconstpointer interval);

/* Takes the LiveRange that is part of a LiveInterval. */
gconstpointer mir_range_get_interval(gconstpointer range);

typedef struct {
    const char *variable; /* the name of its alloca, or NULL */
    gint64 size;          /* 0 if only known at run time; -1 if the slot has been given up */
    gint64 offset;        /* from the stack pointer before the call; 0 until it is laid out */
    guint64 alignment;
    MirRegister saved; /* the caller's register that it keeps, or 0 */
    bool is_for_spills;
} MirSlot;

/* Slots at fixed places have negative numbers. */
int mir_frame_first_slot(MirFunction *function);
int mir_frame_end_slot(MirFunction *function);
MirSlot mir_frame_get_slot(MirFunction *function, int number);

G_END_DECLS
