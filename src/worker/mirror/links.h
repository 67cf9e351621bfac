/* What ties one value to another across steps: a copy to its original, a value to its replacement.
 */
#pragma once

#include "worker/mirror/entities.h"

/* Call these before LLVM replaces the uses, and when the step's edits have been collected. */
void links_note_replacement(Entity *entity, LLVMValueRef replacement);
void links_send_replacements(void);

/* For a step that turned out empty. */
void links_drop_replacements(void);
