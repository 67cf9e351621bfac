#include "app/views/inspector/link.h"

#include "app/widgets/column.h"
#include "app/widgets/labels.h"

#include <glib/gi18n.h>

static const AppLinkTarget *get_target(gpointer link)
{
    return g_object_get_data(link, "target");
}

/* The target is copied, because moving the cursor may destroy the link. */
static void on_clicked(GtkWidget *link, AppCursor *cursor)
{
    AppLinkTarget target = *get_target(link);

    app_cursor_go_to(cursor, target.function, target.number);
    if (target.value)
        app_cursor_reveal(cursor, target.value);
}

static void add_line(GtkBox *lines, GtkWidget *label)
{
    gtk_label_set_selectable(GTK_LABEL(label), FALSE);
    gtk_box_append(lines, label);
}

GtkWidget *app_link_new(AppCursor *cursor, AppLinkTarget target, const char *text,
                        const char *remark)
{
    guint position = phistep_trace_locate_step(cursor->trace, target.function, target.number);
    g_autofree char *number = g_strdup_printf("%u", position);
    /* Translators: a rewrite's number, and what it did. Read out by screen readers. */
    g_autofree char *spoken = g_strdup_printf(_("Go to rewrite %u: %s"), position, text);
    GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
    GtkBox *lines = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    GtkWidget *link =
        g_object_new(GTK_TYPE_BUTTON, "child", row, "focus-on-click", FALSE, "css-classes",
                     (const char *[]){"flat", "step-link", NULL}, NULL);

    gtk_box_append(row, g_object_new(GTK_TYPE_LABEL, "label", number, "width-chars", 3, "xalign",
                                     1.0, "yalign", 0.0, "css-classes",
                                     (const char *[]){"accent", "numeric", NULL}, NULL));
    gtk_box_append(row, app_column_wrap(lines));
    add_line(lines, app_label_new(text, NULL));
    if (remark)
        add_line(lines, app_label_new_remark(remark));
    gtk_accessible_update_property(GTK_ACCESSIBLE(link), GTK_ACCESSIBLE_PROPERTY_LABEL, spoken, -1);
    g_object_set_data_full(G_OBJECT(link), "target", g_memdup2(&target, sizeof target), g_free);
    g_signal_connect(link, "clicked", G_CALLBACK(on_clicked), cursor);
    return link;
}

void app_link_mark_current(GtkBox *box, AppCursor *cursor)
{
    const PhistepStep *step = app_cursor_get_current_step(cursor);

    for (GtkWidget *link = gtk_widget_get_first_child(GTK_WIDGET(box)); link;
         link = gtk_widget_get_next_sibling(link)) {
        const AppLinkTarget *target = get_target(link);
        app_set_css_class(link, "current",
                          target && target->number == (step ? step->number : 0) &&
                              target->function == cursor->function);
    }
}
