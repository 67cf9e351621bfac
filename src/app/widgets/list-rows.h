/* Helps a GtkListView whose rows change their content while the model's items stay. */
#pragma once

#include <gtk/gtk.h>

typedef void (*AppShowRow)(gpointer owner, GtkListItem *slot);

/* Calls `show` for each row that comes into use. The list must have a GtkSignalListItemFactory. */
void app_rows_attach(GtkListView *list, AppShowRow show, gpointer owner);

/* Like gtk_list_view_set_model(), for a model that shrinks while the user scrolls. */
void app_rows_set_model(GtkListView *list, GtkSelectionModel *model);

/* For a list with an empty item for each element of the owner's array. GTK may show rows at any
 * point, so shrink to the new count, change the array, and then grow to that count. */
void app_rows_shrink(GtkStringList *items, guint most);
void app_rows_grow(GtkStringList *items, guint count);

/* Calls `show` again for every row in use. */
void app_rows_refresh(GtkListView *list);

/* Gives the list the focus, and passes it on to a row once there are some. */
gboolean app_rows_focus(GtkListView *list);

/* Scrolls no more than it takes to show the row with `context` rows on each side.
 * GTK_INVALID_LIST_POSITION leaves the list where it is. */
void app_rows_reveal(GtkListView *list, guint row, guint context);
