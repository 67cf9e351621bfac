/* Labels for text that comes from the user's program. None of it is read as markup. */
#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* A wrapping label that can be copied from. `style` is a CSS class, or NULL. */
GtkWidget *app_label_new(const char *text, const char *style);

/* Shows `section` with `text` in `label`, or hides it if there is no text. */
void app_label_fill(GtkLabel *label, gpointer section, const char *text);

/* The same for lines, NULL-terminated. */
void app_label_fill_lines(GtkLabel *label, gpointer section, const char *const *lines);

void app_remove_children(gpointer container);

G_END_DECLS
