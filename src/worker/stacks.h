/* Call stacks, and the rule that each names: the innermost function that is more than a helper. */
#pragma once

#include <glib.h>

typedef struct {
    const char **frames; /* qualified names, innermost first, up to the pass's entry */
    guint depth;
    const char *rule;  /* interned; NULL if the stack holds only helpers */
    gboolean is_exact; /* the rule says more than that the pass ran */
    const char *bulk;  /* the summary of a large rewrite that this is part of, or NULL */
    guint number;      /* in the trace; use stack_number() */
} Stack;

/* The stack above the hook that is running. Equal stacks are the same object. */
Stack *stack_capture(void);

/* The stack above a frame, as for a signal handler. */
Stack *stack_capture_from(gconstpointer return_address);

guint stack_number(Stack *stack);

/* Whether code at this address calls isInstructionTriviallyDead() before each visit that it makes,
 * so that the call falls between two rewrites. */
gboolean stack_caller_paces_steps(gconstpointer return_address);
