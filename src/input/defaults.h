/* What a request means where it leaves a member zero. */
#pragma once

#include "phistep.h"

/* In seconds. */
guint input_get_timeout(const PhistepRequest *request);

/* A major version. */
guint input_get_llvm_version(const PhistepRequest *request);
