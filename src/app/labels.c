#include "app/labels.h"

#include "app/words.h"

/* A hyphen at a line break would read as part of a name. */
static void set_text(GtkLabel *label, const char *text)
{
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    g_autofree char *shown = app_words_shorten(text);

    if (g_str_equal(shown, gtk_label_get_text(label)))
        return;
    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
    gtk_label_set_attributes(label, attributes);
    gtk_label_set_wrap(label, TRUE);
    gtk_label_set_wrap_mode(label, PANGO_WRAP_WORD_CHAR);
    gtk_label_set_xalign(label, 0);
    gtk_label_set_selectable(label, TRUE);
    gtk_widget_set_focusable(GTK_WIDGET(label), FALSE);
    gtk_label_set_text(label, shown);
}

GtkWidget *app_label_new(const char *text, const char *style)
{
    GtkWidget *label = gtk_label_new(NULL);

    set_text(GTK_LABEL(label), text);
    if (style)
        gtk_widget_add_css_class(label, style);
    return label;
}

void app_label_fill(GtkLabel *label, gpointer section, const char *text)
{
    gtk_widget_set_visible(section, text && *text);
    set_text(label, text ? text : "");
}

void app_label_fill_lines(GtkLabel *label, gpointer section, const char *const *lines)
{
    g_autofree char *text = lines ? g_strjoinv("\n", (char **)lines) : NULL;

    app_label_fill(label, section, text);
}

void app_remove_children(gpointer container)
{
    GtkWidget *child;

    while ((child = gtk_widget_get_first_child(container)))
        gtk_widget_unparent(child);
}
