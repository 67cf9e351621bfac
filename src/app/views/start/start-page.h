/* What the window shows before a file is open, and the menus of its Open and Lessons buttons.
 * All are built when they are first needed. */
#pragma once

#include <adwaita.h>

GtkWidget *app_start_page_new(void);
void app_open_button_attach(GtkMenuButton *button);
void app_lessons_button_attach(GtkMenuButton *button);
