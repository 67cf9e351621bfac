/* What a request means where it leaves a member zero, or a path without its folder. */
#pragma once

#include "phistep.h"

/* In seconds. */
guint input_get_timeout(const PhistepRequest *request);

/* A major version. */
guint input_get_llvm_version(const PhistepRequest *request);

/* The loader, and so opt, seeks a name without a slash only among the system's libraries. This
 * gives "./" to one that is a file in the current folder. */
GStrv input_locate_plugins(const PhistepRequest *request);
