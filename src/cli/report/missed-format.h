#pragma once

#include "phistep.h"

/* `list` holds PhistepMissed. Steps are numbered among those of `function`. */
void format_missed(PhistepTrace *trace, PhistepId function, const GArray *list, gboolean as_json,
                   GString *out);
