/* For tests/faults/fuzz, until it takes the new names. */
#pragma once

#include "scene/export/export.h"
