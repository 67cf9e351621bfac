/* LLVM's machine verifier, spared some work whose result it never reads. */
#pragma once

#include "worker/machine/bridge/code.h"

G_BEGIN_DECLS

/* It prints its complaints to standard error. In a hurry it accepts no more than otherwise. */
bool verifier_accepts(MirFunction *function, bool hurries);

/* The properties, such as having no PHIs, that decide what the verifier asks of the code. */
guint64 verifier_get_promises(MirFunction *function);

/* For hooks.def. */
void verifier_shorten_walk(gpointer traversal);
void verifier_keep_walks_whole(gpointer);

G_END_DECLS
