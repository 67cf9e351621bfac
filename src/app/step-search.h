/* Finds the steps whose pass, rule, summary or edited rows hold some words. */
#pragma once

#include "phistep.h"

G_BEGIN_DECLS

/* Appends to `matches` each position from `first` to `last` whose step has every word of `query`.
 * Case is ignored. A word that starts with % or @ matches only a whole name. */
void app_search_steps(PhistepTrace *trace, PhistepId function, guint first, guint last,
                      const char *query, GArray *matches, GCancellable *cancellable);

G_END_DECLS
