/* Tells what a file is from what it holds. */
#pragma once

#include "phistep.h"

gboolean kinds_is_trace(GBytes *contents);

/* Whether clean text starts as IR does, and as C and C++ do not. */
gboolean kinds_starts_as_ir(GBytes *text);

/* Refuses object files, archives and other binary data, of which the start is enough. */
gboolean kinds_check_start(const char *path, GBytes *contents, GError **error);

/* Says what text that LLVM has refused is, if it is not one module of IR; else NULL. */
const char *kinds_describe_text(GBytes *text);
