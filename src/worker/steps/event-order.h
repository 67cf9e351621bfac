/* Where nothing better is known, a rewrite is taken to build, then replace, then erase, all under
 * one rule. An event that does not fit that order starts the next step. */
#pragma once

#include "worker/steps/open-step.h"

typedef struct {
    EventKind kind;
    Entity *entity;      /* NULL for a creation, or where it is not known */
    Entity *replacement; /* NULL for a constant */
} Event;

/* Whether something is half done: a row out of its block, a block without a terminator, or an edge
 * that only its PHIs have dropped. */
gboolean step_is_unsettled(void);

/* Whether the open step has had very many events, and has little to show for them. */
gboolean step_is_going_nowhere(void);

/* Whether the open step has created, replaced, moved or changed it. */
gboolean took_part(const Entity *entity);

/* Whether it is one of a set of dead rows that the pass took apart together. */
gboolean is_erased_in_series(const Entity *entity);

/* The open step must have a stack. */
gboolean continues_step(const Event *event, const Stack *stack);
