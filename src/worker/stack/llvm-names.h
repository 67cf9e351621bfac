/* Looks things up in llvm-names.def. */
#pragma once

#include <glib.h>

/* What a hook sees. In rising order of how well the event's stack names the step's rule. */
typedef enum {
    NO_EVENT = 0,
    EVENT_START_SSA = 1 << 0, /* the SSA updater starts on a variable */
    EVENT_ERASE = 1 << 1,
    EVENT_ANNOTATE = 1 << 2,    /* a flag, an attribute or metadata is set */
    EVENT_REWIRE = 1 << 3,      /* an operand or a successor is set */
    EVENT_FOLLOW_EDGE = 1 << 4, /* the PHIs at its end may get inputs */
    EVENT_MOVE = 1 << 5,
    EVENT_CREATE = 1 << 6,
    EVENT_REPLACE = 1 << 7,
    ANY_EVENT = (1 << 8) - 1,
} EventKind;

typedef enum {
    FRAME_HIDDEN, /* the recorder's own */
    FRAME_HELPER, /* does what it is told */
    FRAME_CHORE,  /* a rule only where no rule called it */
    FRAME_RULE,
    FRAME_DRIVER,  /* the pass's main loop */
    FRAME_MANAGER, /* above the pass */
} FrameKind;

typedef enum {
    PLAIN_FUNCTION = 0,
    OPTIONAL = 1 << 0,      /* some builds of LLVM lack it, or have it inlined */
    STARTS_ONCE = 1 << 1,   /* its first event comes again only in its next call */
    PACES_STEPS = 1 << 2,   /* it asks whether an instruction is dead between two rewrites */
    PLACES_PHIS = 1 << 3,   /* it inserts them empty, and fills them as it follows edges */
    ENDS_AT_MOVE = 1 << 4,  /* what follows the move is another rewrite */
    ENDS_AT_STORE = 1 << 5, /* what it builds after a store is another rewrite */
    SPILLS = 1 << 6,        /* its stores and loads are spills and reloads */
    DISPATCHES = 1 << 7,    /* it mostly hands an instruction or a loop on to other rules */
} FunctionTraits;

typedef enum {
    PLAIN_PASS = 0,
    UNDERSTATES_CHANGES = 1 << 0,    /* it can change the IR and report that it did not */
    REMARKS_FIRST = 1 << 1,          /* a remark comes before its rewrite */
    HAS_VISITORS = 1 << 2,           /* its rules hang from one visitor for each opcode */
    POISONS_DEAD_ROWS = 1 << 3,      /* it gives poison operands to what it will delete */
    EMPTIES_DEAD_FUNCTIONS = 1 << 4, /* it drops a body only when the function will be deleted */
    SHOWS_ALL_CHANGES =
        1 << 5,               /* to hooks, nearly; in a large input it is scanned only at its end */
    WORKS_DOWNWARDS = 1 << 6, /* what it changes in place lies just below its last rewrite */
    POISONS_DEAD_COMPARES = 1 << 7, /* it does so by replacing their operands */
    DISMANTLES_IN_SETS = 1 << 8,    /* it clears all dead rows' operands before it erases one */
    ANNOUNCES_BULK = 1 << 9, /* its remark comes before the steps that prepare its bulk rewrite */
} PassTraits;

typedef struct {
    const char *name;
    FrameKind kind;
    FunctionTraits traits;
    const char *title; /* only of a bulk rewrite: all that one call does is one step */
} KnownFunction;

/* Stands for any function that the table does not name. */
extern const KnownFunction llvm_names_plain_rule;

const KnownFunction *llvm_names_find_function(const char *name);

/* These come before the table from now on. One without a name ends them. */
void llvm_names_put_first(const KnownFunction *functions);

/* The inlined rule in which `caller` would make this event, or NULL. */
const KnownFunction *llvm_names_infer_rule(const char *caller, EventKind event);

/* What is known of a step whose stack names no more than a dispatcher. */
typedef struct {
    const char *pass;
    const char *caller; /* the rule that the stack names; NULL without a stack */
    const char *const *frames;
    guint n_frames;
    const char *rewritten_row; /* or NULL */
    const char *new_row;       /* the instruction that it made to take over; or NULL */
} Clues;

/* The inlined rule that alone makes such a step, or NULL. */
const char *llvm_names_infer_inlined(const Clues *clues);

PassTraits llvm_names_get_pass_traits(const char *pass);
