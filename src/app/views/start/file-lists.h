/* Lists of things to open. */
#pragma once

#include <gtk/gtk.h>

void app_fill_with_lessons(GtkListBox *list);
void app_fill_with_recent_files(GtkListBox *list);
