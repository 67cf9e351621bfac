/* Makes IR of C and C++ with the installed clang. */
#pragma once

#include "phistep.h"

/* Whether the request's name or flags say that this clean text is C or C++, and it is not IR. */
gboolean compile_is_needed(const PhistepRequest *request, GBytes *text);

/* Blocks until clang is gone. */
GBytes *compile_source(const PhistepRequest *request, GBytes *text, GCancellable *cancellable,
                       GError **error);

/* If the trace, which the request made or opened, is of C or C++: a command that prints its IR. */
GStrv compile_describe(const PhistepRequest *request, PhistepTrace *trace);
