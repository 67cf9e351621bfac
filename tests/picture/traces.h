#pragma once

#include "phistep.h"

PhistepTrace *record(const char *path, const char *pipeline);
PhistepTrace *record_text(const char *text, const char *pipeline);
PhistepTrace *record_shapes(const char *pipeline);

/* A block or an instruction of the input, by name. */
PhistepId find_id(PhistepTrace *trace, PhistepId function, const char *name);
