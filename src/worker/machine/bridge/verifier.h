/* LLVM's machine verifier, spared some work whose result it never reads. */
#pragma once

#include "worker/machine/bridge/code.h"

G_BEGIN_DECLS

/* It prints its complaints to standard error. In a hurry it comes to the same verdict, but may
 * make more complaints about invalid code. */
bool verifier_accepts(MirFunction *function, bool hurries);

/* For hooks.def. */
void verifier_shorten_walk(gpointer traversal);
void verifier_keep_walks_whole(gpointer);

G_END_DECLS
