/* What a file may not ask of LLVM: to load code, start a program, or read or write another file. */
#pragma once

#include "pipeline/syntax.h"

/* `option` is one word, such as "-unroll-count=4". */
gboolean option_reaches_outside(const char *option);
