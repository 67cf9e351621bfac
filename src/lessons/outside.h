/* What a file may not ask of LLVM: to load code, start a program, or read or write another file. */
#pragma once

#include <glib.h>

/* `option` is one word, such as "-unroll-count=4". */
gboolean option_reaches_outside(const char *option);

/* The pipeline without such passes, which are added to `left_out`. */
char *pipeline_keep_inside(const char *pipeline, GPtrArray *left_out);
