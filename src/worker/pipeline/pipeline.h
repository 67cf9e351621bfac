/* Makes a pipeline as people type it into one that `opt` takes and that does what they meant. */
#pragma once

#include "pipeline/syntax.h"

gboolean pipeline_needs_target(const char *typed);

/* Hands the pipeline to LLVM and returns it as `opt` would take it. Exits if it is refused. */
char *pipeline_parse(const char *typed);
