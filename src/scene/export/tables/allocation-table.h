/* A figure's table for a step that allocates registers or lays out the frame. */
#pragma once

#include "scene/export/figure.h"

/* Without a title for any other step. */
Table allocation_table_new(PhistepTrace *trace, PhistepId function, guint step);
