/* Pass plugins, which are built for one LLVM and know nothing of the hooks. */
#pragma once

#include <glib.h>

/* Loads the request's plugins so that their calls reach the hooks, and refuses one that is for
 * another LLVM. Call it before LLVM reads its options, to which plugins add their own. */
void plugins_load(void);

/* Lets a loaded plugin add its passes to the pass builder. Exits if LLVM refuses it. */
void plugins_register(const char *path);
