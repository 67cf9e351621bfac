/* Where nothing better is known, a rewrite is taken to tell a story: it builds, then replaces, then
 * erases. An event that does not continue the open step's story starts the next step. */
#pragma once

#include "worker/steps/steps.h"

/* In rising order of how well the event's stack names the step's rule. */
typedef enum { EVENT_ERASE = 1, EVENT_TOUCH, EVENT_MOVE, EVENT_CREATE, EVENT_REPLACE } Event;

/* Whether something is half done: out of its block, or a block without a terminator. */
gboolean is_unsettled(void);

/* Whether the open step has had very many events, and has little to show for them. */
gboolean is_going_nowhere(void);

/* Whether the open step has created, replaced, moved or changed it. */
gboolean took_part(const Entity *entity);

/* The open step must have a stack. The entities may be NULL, except that of an erase. */
gboolean continues_step(Event event, const Entity *entity, const Entity *replacement,
                        const Stack *stack);
