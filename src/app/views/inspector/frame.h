/* The inspector's table of a coroutine's frame. */
#pragma once

#include "phistep.h"

#include <gtk/gtk.h>

void app_frame_show(GtkBox *table, const PhistepStep *step);
