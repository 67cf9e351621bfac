/* Blocks that the entry does not reach. */
#pragma once

#include <llvm-c/Core.h>

/* Deletes them all in one step, since they may use each other's values. Without any, there is no
 * step. PHIs lose their inputs from those blocks, but stay. */
void delete_unreachable_blocks(LLVMValueRef function, const char *why);
