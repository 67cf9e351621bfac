/* Labels for text that comes from the user's program. None of it is read as markup. */
#pragma once

#include <gtk/gtk.h>

/* A wrapping label that can be copied from. `style` is a CSS class, or NULL. */
GtkWidget *app_label_new(const char *text, const char *style);

/* The same in small, dim type. */
GtkWidget *app_label_new_remark(const char *text);

/* Ends a list that leaves out `rest` entries, if any, by saying so. */
void app_label_add_rest(GtkBox *list, guint rest);

/* Shows `section` with `text` in `label`, or hides it if there is no text. */
void app_label_fill(GtkLabel *label, gpointer section, const char *text);

/* The same for lines, NULL-terminated. */
void app_label_fill_lines(GtkLabel *label, gpointer section, const char *const *lines);

/* Adds an item whose label has no mnemonic, and is short enough for a menu. */
void app_menu_append(GMenu *menu, const char *text, const char *action, GVariant *target);

void app_remove_children(gpointer container);
void app_set_css_class(gpointer widget, const char *name, gboolean is_set);
