/* Where one rewrite of machine IR ends and the next begins. Machine passes have no one way to
 * replace a value, so this goes by the rows and registers that events have in common. */
#pragma once

#include "worker/machine/objects.h"
#include "worker/steps/event-order.h"

/* What is known of the open step. */
typedef struct {
    guint serial;
    EventKind last_event;
    Entity *last_block;
    const Stack *last_stack;
    MirInstr *newest;      /* the last instruction that it inserted */
    MirRegister rewired;   /* that its last changed operand had */
    MirRegister erased[4]; /* virtual registers of the last instruction that it erased */
    bool is_held;          /* a hook will say where it ends */
    MirRegister subject;   /* that the allocator is splitting or spilling */
    bool is_split;
    gconstpointer parts; /* once a split is done: LLVM's LiveRangeEdit */
    const char *edge[2]; /* the ends of an edge that is split */
} MachineRewrite;

MachineRewrite *rewrite_get(void);

/* `pattern` is a constant, as in llvm-names.def. `stack` may be NULL. */
gboolean stack_has_frame(const Stack *stack, const char *pattern);

/* Call it at the start of a pass that works on machine IR. */
void rewrite_begin_pass(void);

/* The title of all that the running pass does, if that is one step; else NULL. */
const char *rewrite_get_pass_title(void);

/* Call these before LLVM acts. `reg` is what a changed operand holds, or 0. */
void rewrite_add_instr_event(EventKind kind, MirInstr *instr, MirRegister reg);
void rewrite_add_block_event(EventKind kind, MirBlock *block);
