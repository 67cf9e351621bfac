/* Assertions about a finished layout. */
#pragma once

#include "layout/layout.h"

/* No box overlaps another, a group's frame holds its own boxes only, and every edge runs from its
 * source to its target without crossing a box. No label touches another. */
void assert_sound_layout(const Layout *layout);
