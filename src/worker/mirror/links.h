/* Ties a value to its replacement. The link is sent with the step, when both have ids. */
#pragma once

#include "worker/mirror/entities.h"

/* Call it before LLVM replaces the uses. Takes `constant`, the text of a replacement that has no
 * entity. */
void links_note_replacement(Entity *entity, Entity *replacement, char *constant);

/* Call it when the step's edits have been collected. */
void links_send_replacements(void);

/* For a step that turned out empty. */
void links_drop_replacements(void);
