/* What the source calls a function or a global whose name is mangled. */
#pragma once

#include <llvm-c/Core.h>

/* Tells the trace, if the name is mangled. Returns it, or NULL. */
char *demangle_announce(LLVMValueRef global);
