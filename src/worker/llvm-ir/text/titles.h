/* One line that says what a step of one of LLVM's passes did. It is worded from the step's edits,
 * so that it is true whatever the rule meant to do. */
#pragma once

#include "worker/mirror/changes.h"

#include <llvm-c/Core.h>

/* Words the open step. The result is valid until the next call. */
Phrase title_step(const Changes *collected);

/* Appends an instruction without types and attributes: "icmp ugt %n, 16383". */
void append_brief(GString *out, LLVMValueRef instruction);
