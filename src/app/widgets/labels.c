#include "app/widgets/labels.h"

#include "app/model/words.h"

#include <glib/gi18n.h>

#define LONGEST_ITEM 72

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
    /* Without a least width, GTK measures the text at one letter a line. */
    gtk_label_set_width_chars(label, 12);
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

GtkWidget *app_label_new_remark(const char *text)
{
    GtkWidget *label = app_label_new(text, "dim-label");

    gtk_widget_add_css_class(label, "caption");
    return label;
}

void app_label_add_rest(GtkBox *list, guint rest)
{
    g_autofree char *text = g_strdup_printf(ngettext("and %u more", "and %u more", rest), rest);

    if (rest)
        gtk_box_append(list, app_label_new(text, "dim-label"));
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

void app_menu_append(GMenu *menu, const char *text, const char *action, GVariant *target)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *start =
        g_utf8_substring(valid, 0, MIN(g_utf8_strlen(valid, -1), LONGEST_ITEM));
    g_autoptr(GString) label = g_string_new(start);

    g_string_append(label, strlen(start) < strlen(valid) ? "…" : "");
    g_string_replace(label, "_", "__", 0);
    g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
    g_menu_item_set_action_and_target_value(item, action, target);
    g_menu_append_item(menu, item);
}

void app_remove_children(gpointer container)
{
    GtkWidget *child;

    while ((child = gtk_widget_get_first_child(container)))
        gtk_widget_unparent(child);
}

void app_set_css_class(gpointer widget, const char *name, gboolean is_set)
{
    (is_set ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(widget, name);
}
