/* Makes a pipeline as people type it into one that `opt` takes and that does what they meant. */
#pragma once

#include <glib.h>

/* Splits at the commas that no bracket encloses. */
GStrv pipeline_split(const char *pipeline);

gboolean pipeline_needs_target(const char *typed);

/* Hands the pipeline to LLVM and returns it as `opt` would take it. Exits if it is refused. */
char *pipeline_parse(const char *typed);
