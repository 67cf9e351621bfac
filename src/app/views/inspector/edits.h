/* The inspector's list of a step's edits. */
#pragma once

#include "phistep.h"

#include <gtk/gtk.h>

void app_edits_show(GtkBox *list, PhistepTrace *trace, const PhistepStep *step);
