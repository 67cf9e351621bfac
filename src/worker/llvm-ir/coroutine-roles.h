/* Spills and reloads in LLVM's own coro-split, told by the names that it gives their addresses. */
#pragma once

#include "worker/worker.h"

PhistepRole coroutine_role(LLVMValueRef instruction);
