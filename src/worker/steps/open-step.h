/* The step that is being made, and how it is closed and sent. boundaries.c decides when. */
#pragma once

#include "worker/mirror/changes.h"
#include "worker/stack/stacks.h"
#include "worker/steps/action.h"
#include "worker/worker.h"

typedef struct {
    guint serial; /* counts up, also for steps that turn out empty */
    guint n_events;
    EventKind events;  /* of all the kinds that it has had */
    guint n_unerased;  /* values that it has replaced and not erased */
    bool is_joined;    /* it went on past the end of a rewrite */
    bool is_built;     /* whatever is created next belongs to another rewrite */
    bool is_bracketed; /* its start is certain, so changes that no hook saw are its own */

    /* Edges that the PHIs of their target have dropped one of, and the terminator has not yet. */
    struct {
        Entity *terminator;
        Entity *target;
        guint count;
    } lost_edge;

    Stack *first_stack;
    Stack *stack; /* the one that names the rule best */
    guint stack_rank;
    Stack *hint;         /* of a rule that fired no event, but showed that it changed something */
    const char *visitor; /* the rule, if the stack names none */
    const Action *action;
    Entity *subject;    /* of the action */
    Entity *rebuilt;    /* a function whose name and identity have gone to a new one */
    Entity *superseded; /* the old one's remains */
    Entity *function;
    PhistepRole role; /* that an explained pass gives to what it inserts */

    Phrase title; /* if set, the dialect is not asked about the step */

    /* For the title, taken before the values go. */
    Entity *replaced;
    GString *replaced_name;
    GString *replacement_name;
    Entity *new_replacement; /* instead, if it is made in this step */

    const char *source_file;
    guint source_line;
    GPtrArray *remarks;
} OpenStep;

extern OpenStep open_step;

/* Sends the module as step 0. */
void step_send_input(void);

/* Sends the open step if it has edits, and opens the next. */
void step_close(void);

/* Between two steps: looks for changes that no hook saw, in the functions that the pass is working
 * on. They become stale. `function` may be NULL. */
void step_scan_gap(Entity *function);

/* Sends what is stale as a step of its own, made in place by no known rule. */
void step_close_unhooked(void);

/* At the end of a rewrite: whether the open step takes in the next one too. */
gboolean step_joins_next(void);

/* Without hooks: whether closing the step now keeps the cost of scans in proportion. */
gboolean step_can_afford_scan(void);

/* Sends whatever is stale as a step that an explained pass has worded. */
void step_close_narrated(EncodedStep *narrated, PhistepRole role, PhistepId default_function);

/* Sends a step without edits. The open step must have had no events. */
void step_send_decision(EncodedStep *decision);

/* Sends what a scan found at the end of a pass. */
void step_close_leftovers(gboolean was_put_off);

guint step_count(void);

/* Whether the step with this number is about a function that is LLVM IR after it. */
gboolean step_is_of_llvm_ir(guint number);
