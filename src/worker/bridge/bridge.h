/* What the worker needs from LLVM and LLVM-C lacks. Returned strings are freed with g_free(). */
#pragma once

#include "worker/bridge/hooks.h"
#include "worker/bridge/inspect.h"
#include "worker/bridge/locations.h"
#include "worker/bridge/module.h"
#include "worker/bridge/passes.h"
#include "worker/bridge/print.h"
