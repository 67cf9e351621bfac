/* Machine IR, for the mirror. */
#pragma once

#include "worker/mirror/entities.h"

extern const Dialect machine_dialect;
