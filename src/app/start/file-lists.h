/* Lists of things to open. */
#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

void app_fill_with_lessons(GtkListBox *list);
void app_fill_with_recent_files(GtkListBox *list);

G_END_DECLS
