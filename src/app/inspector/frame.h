/* The inspector's table of a coroutine's frame. */
#pragma once

#include "phistep.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

void app_frame_show(GtkBox *table, const PhistepStep *step);

G_END_DECLS
