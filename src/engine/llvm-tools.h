/* Where the programs of the LLVMs that the workers were built with are. */
#pragma once

#include <glib.h>

/* Such as "opt", of that major version: its path, or failing that "opt-22". */
char *llvm_tools_find(guint major, const char *tool);
