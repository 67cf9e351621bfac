/* A layout for one child that takes the width it is given, and is only asked how tall it then is.
 * A viewport or a horizontal box also asks
 * what width suits its height, and GTK finds that by bisection, laying out
 * every wrapped label dozens of times. */
#pragma once

#include <adwaita.h>

#define APP_TYPE_COLUMN (app_column_get_type())
G_DECLARE_FINAL_TYPE(AppColumn, app_column, APP, COLUMN, GtkLayoutManager)

/* A widget with this layout, that expands. Put a wrapped label in one within a horizontal box. */
GtkWidget *app_column_wrap(gpointer child);

typedef void (*AppAddEntry)(GtkBox *list, guint index, gpointer data);

/* Empties the list, and fills it with the first `most` of `count` entries, a few a frame: wrapped
 * labels are slow to measure. Frees `data` when it is done or is called again. */
void app_column_fill(GtkBox *list, guint count, guint most, AppAddEntry add, gpointer data,
                     GDestroyNotify free_data);
void app_column_clear(GtkBox *list);
