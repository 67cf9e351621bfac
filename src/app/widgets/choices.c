#include "app/widgets/choices.h"

void app_choices_setup(GtkListItemFactory *factory, GtkListItem *slot)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    GtkWidget *note = gtk_label_new(NULL);

    gtk_widget_set_css_classes(note, (const char *[]){"caption", "dim-label", NULL});
    gtk_box_append(GTK_BOX(row), g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE,
                                              "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL));
    gtk_box_append(GTK_BOX(row), note);
    gtk_list_item_set_child(slot, row);
}

void app_choices_show(GtkListItem *slot, const char *name, const char *note)
{
    GtkWidget *row = gtk_list_item_get_child(slot);

    gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(row)), name);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(row)), note);
    gtk_widget_set_tooltip_text(row, name);
}

gboolean app_choices_move(GtkListView *list, guint key)
{
    GtkSingleSelection *selection = GTK_SINGLE_SELECTION(gtk_list_view_get_model(list));
    guint count = g_list_model_get_n_items(G_LIST_MODEL(selection));
    guint row = gtk_single_selection_get_selected(selection);

    if (count == 0 || (key != GDK_KEY_Up && key != GDK_KEY_Down))
        return FALSE;
    if (key == GDK_KEY_Down)
        row = row < count - 1 ? row + 1 : 0;
    else
        row = row > 0 && row < count ? row - 1 : count - 1;
    gtk_single_selection_set_selected(selection, row);
    gtk_widget_activate_action(GTK_WIDGET(list), "list.scroll-to-item", "u", row);
    return TRUE;
}
