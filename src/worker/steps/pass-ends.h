/* What the recorder does at the start and at the end of a pass. */
#pragma once

#include "worker/steps/running-pass.h"

/* Call it after running_pass_push(), once the functions are filled in. */
void pass_ends_begin(void);

/* Sends what the pass changed unseen, and verifies what it edited. `loop_blocks` holds the entities
 * of the loop that it ran on, if any. The open step must be closed. */
void pass_ends_finish(bool says_changed, const GPtrArray *loop_blocks);
