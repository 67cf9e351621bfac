/* The step that is being made, and how it is closed and sent. recorder.c decides when. */
#pragma once

#include "worker/events.h"
#include "worker/mirror/changes.h"
#include "worker/stack/stacks.h"

typedef struct {
    guint serial; /* counts up, also for steps that turn out empty */
    guint n_events;
    bool is_joined; /* it went on past the end of a rewrite */
    bool has_created;
    bool has_replaced;
    bool has_moved;
    bool has_erased;
    bool made_access; /* its latest insertion was a load or a store, as ends a spill or a reload */

    /* Its start is known for certain, so changes that no hook saw are its own. */
    bool is_bracketed;

    Stack *first_stack;
    Stack *stack; /* the one that names the rule best */
    int stack_rank;
    const char *visitor; /* the rule, if the stack names none */
    const Action *action;
    Entity *subject; /* of the action */
    Entity *function;

    /* For the summary, taken before the values go. */
    GString *replaced;
    GString *replacement;
    Entity *new_replacement; /* instead, if it is made in this step */

    const char *source_file;
    guint source_line;
    GPtrArray *remarks;
} OpenStep;

extern OpenStep open_step;

/* Sends the module as step 0. */
void steps_send_input(void);

/* Sends the open step if it has edits, and opens the next. */
void steps_close(void);

/* At the end of a rewrite: whether the open step takes in the next one too. */
gboolean steps_join_next(void);

/* Without hooks: whether closing the step now keeps the cost of scans in proportion. */
gboolean steps_can_afford_scan(void);

/* Sends whatever is stale as a step that an explained pass has worded. */
void steps_close_narrated(EncodedStep *narrated, PhistepRole role, PhistepId default_function);

/* Sends what a scan found at the end of a pass, as a step of its own. */
void steps_close_leftovers(void);

guint steps_count(void);
