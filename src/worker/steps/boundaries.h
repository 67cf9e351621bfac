/* Groups a dialect's events into steps. */
#pragma once

#include "worker/steps/event-order.h"

/* Closes the open step and forgets what was learnt about the pass. In a `narrated` pass only
 * narrate() ends a step. */
void boundaries_switch_pass(gboolean narrated);

/* For the running pass, `continues` says whether an event belongs to the open step, in place of
 * event-order.h. What the pass changes unseen then belongs to the step before. */
void boundaries_set_order(gboolean (*continues)(const Event *event, const Stack *stack));

/* The open step is over, and is sent now. In a small input, so is what has changed unseen since the
 * last. */
void boundaries_close_rewrite(void);

/* Call it before LLVM acts. The event joins the open step, or starts the next. */
void boundaries_add_event(const Event *event);

/* The open step is over, and takes only remarks until the next event. */
void boundaries_end_rewrite(void);

/* Whether boundaries_end_rewrite() has been called for the open step. */
gboolean boundaries_rewrite_has_ended(void);

/* Whether an action or an explained pass gives the open step its title. */
gboolean boundaries_step_has_title(void);

/* Around a hooked call. The events within it belong to its step. */
void boundaries_enter_call(void);
void boundaries_leave_call(void);

/* The row that is being erased was the last user of `operand`, which may be erased next. */
void boundaries_note_freed(Entity *operand);

/* Without hooks: LLVM has destroyed this entity's object. */
void boundaries_note_destruction(Entity *entity);

/* A pass that paces itself is between two rewrites. The caller has marked what the last one may
 * have changed, if it `may_have_changed` anything. `visitor` names the next one's rule, or is NULL.
 */
void boundaries_pace(gboolean may_have_changed, const char *visitor);
gboolean boundaries_is_in_action(void);

/* Returns whether the action is a step of its own. `subject` may be NULL. */
gboolean boundaries_begin_action(const Action *action, Entity *subject);
void boundaries_end_action(const Action *action, bool result);

void boundaries_add_remark(const char *text);
