/* One line that says what a step of one of LLVM's passes did. */
#pragma once

#include "worker/mirror/changes.h"

/* Words the open step. The result is valid until the next call. */
Phrase summarize(const Changes *changes);

/* Appends an instruction without types and attributes: "icmp ugt %n, 16383". */
void append_brief(GString *out, LLVMValueRef instruction);
