/* Limits are counted in work rather than time, so that verdicts repeat. A unit is about what it
 * takes to interpret one row. */
#pragma once

#include <glib.h>

extern guint64 work_done;

/* The solver gives up on reaching this. */
extern guint64 work_deadline;
