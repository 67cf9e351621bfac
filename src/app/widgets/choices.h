/* A list below an entry, whose rows have a name and a dim note: functions, or pass names. */
#pragma once

#include <gtk/gtk.h>

/* A handler for GtkSignalListItemFactory::setup. */
void app_choices_setup(GtkListItemFactory *factory, GtkListItem *slot);
void app_choices_show(GtkListItem *slot, const char *name, const char *note);

/* Moves the list's GtkSingleSelection if `key` is Up or Down, and says whether it was. */
gboolean app_choices_move(GtkListView *list, guint key);
