/* When only one function will be looked at, the others get less care. They are verified only after
 * the pipeline. In a large module, a series, which is the function passes that run on one of them
 * in a row, is one step: the hooks are muted, and a scan catches up. The steps of the wanted
 * function stay the same, since nothing that decides them is shared between functions; see scan.h.
 */
#pragma once

#include "worker/mirror/entities.h"

/* A function is wanted once it has had this in its name. */
void focus_on(const char *name);
void focus_note_name(Entity *function, const char *name);

gboolean focus_passes_over(const Entity *function);

/* For while the hooks are muted. */
void focus_mute(Entity *function);
void focus_count_call(void); /* of a hook or of a pass */
void focus_unmute(void);
