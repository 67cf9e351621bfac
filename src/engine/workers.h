/* The installed workers, one for each LLVM. */
#pragma once

#include "phistep.h"

/* The path of the worker for a major version, or for 0 of the newest. */
char *workers_find(guint llvm_version, GError **error);
