/* LLVM IR as a dialect of the mirror. */
#pragma once

#include "worker/mirror/entities.h"

extern const Dialect llvm_ir_dialect;
