/* For tests/faults/fuzz, until it takes the new names. */
#pragma once

#include "scene/text/listing.h"

#define SceneSide DiffSide
#define SCENE_SIDE_BOTH DIFF_SIDE_BOTH
#define SCENE_SIDE_BEFORE DIFF_SIDE_BEFORE
#define SCENE_SIDE_AFTER DIFF_SIDE_AFTER
