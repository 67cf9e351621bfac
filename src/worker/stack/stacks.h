/* Call stacks, and the rule that each names: the innermost function that is more than a helper. */
#pragma once

#include "worker/stack/frames.h"

typedef struct {
    const char **frames; /* qualified names, innermost first, up to the pass's entry */
    const char **places; /* "file:line" or NULL for each; NULL without any */
    guint depth;
    const char *rule;          /* interned; NULL if the stack holds only helpers */
    gboolean is_exact;         /* the rule says more than that the pass ran */
    gboolean is_inferred;      /* the rule is not on the stack */
    gboolean may_hide_rule;    /* the rule mostly calls others, which may be inlined into it */
    const KnownFunction *bulk; /* the bulk rewrite that this is part of, or NULL */
    FunctionTraits traits;     /* of all its functions */
    guint number;              /* in the trace; use stack_number() */
} Stack;

/* The stack above the hook that is running. Equal stacks are the same object. */
Stack *stack_capture(EventKind event);

/* The stack above a frame, as for a signal handler. */
Stack *stack_capture_from(gconstpointer return_address, gboolean skips_recorder);

guint stack_number(Stack *stack);
