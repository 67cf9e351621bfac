/* Finds clang, and runs it under a request's limits. */
#pragma once

#include "phistep.h"

/* How clang opens its standard input. With "-" it would seek headers in the working directory. */
#define CLANG_INPUT_PATH "/dev/fd/0"

/* The name of the program, or NULL if none is installed. `is_own` gets whether it is of the LLVM
 * that the request runs on. */
char *clang_find(const PhistepRequest *request, gboolean *is_own);

/* Returns what the command prints, and in `cc1` the flags that clang's driver made of it. Blocks
 * until clang is gone. */
GBytes *clang_run(const PhistepRequest *request, GStrv command, const GString *input, GStrv *cc1,
                  GCancellable *cancellable, GError **error);
