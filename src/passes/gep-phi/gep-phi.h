/* What the rules of explain-gep-phi share. Start reading in gep-phi.c. */
#pragma once

#include "passes/common/flow.h"
#include "passes/narration.h"

#include <stdbool.h>

/* ---- worklist.c ---- */

typedef struct {
    bool before_fix;
    Flow *flow;
    GQueue waiting;
    GHashTable *links;    /* an instruction → its link in `waiting` */
    GHashTable *declined; /* an instruction → the reason last given for leaving it */
    bool any_declined;
} Combiner;

Combiner *combiner_new(LLVMValueRef function, bool before_fix);
void combiner_free(Combiner *combiner);

/* Makes it the next to be visited, if it is an instruction that the entry reaches. */
void combiner_push(Combiner *combiner, LLVMValueRef value);

/* Pushes it and what uses it. */
void combiner_push_changed(Combiner *combiner, LLVMValueRef value);

/* Pushes a value that lost a use, and so may be dead or have one user left. */
void combiner_push_released(Combiner *combiner, LLVMValueRef value);

/* NULL when none is waiting. */
LLVMValueRef combiner_pop(Combiner *combiner);

/* These keep the worklist up to date. combiner_replace() also erases `old`. */
void combiner_erase(Combiner *combiner, LLVMValueRef instruction);
void combiner_replace(Combiner *combiner, LLVMValueRef old, LLVMValueRef replacement);

/* Says why the first subject is left alone, unless it was left for the same reason last time.
 * Returns false, for a rule to pass on. */
bool combiner_decline(Combiner *combiner, const Narration *narration);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Combiner, combiner_free)

/* ---- The rules. Each returns whether it changed anything. ---- */

bool delete_if_dead(Combiner *combiner, LLVMValueRef instruction);   /* tidy.c */
bool fold_trivial_phi(Combiner *combiner, LLVMValueRef instruction); /* tidy.c */
bool fold_phi_of_geps(Combiner *combiner, LLVMValueRef instruction); /* sink.c */
bool fold_gep_of_phi(Combiner *combiner, LLVMValueRef instruction);  /* sink.c */
bool fold_gep_of_gep(Combiner *combiner, LLVMValueRef instruction);  /* merge.c */

/* ---- census.c ---- */

typedef struct {
    guint n_geps;
    guint n_loop_pointers; /* pointers that are live all the way round some loop */
} Census;

Census census_take(LLVMValueRef function, const Flow *flow);
