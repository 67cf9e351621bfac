/* Groups the hooks' events into steps. */
#pragma once

#include <glib.h>

/* Closes the open step and forgets what was learnt about the pass. In a `narrated` pass only
 * narrate() ends a step. */
void recorder_switch_pass(gboolean narrated);

void recorder_add_remark(const char *pass, const char *text);
