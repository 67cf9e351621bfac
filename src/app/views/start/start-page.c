#include "app/views/start/start-page.h"

#include "app/settings.h"
#include "app/views/start/file-lists.h"
#include "app/views/start/recent.h"
#include "app/widgets/labels.h"
#include "app/widgets/pane.h"

GtkWidget *app_start_page_new(void)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(APP_UI("start-page"));
    GObject *recent = gtk_builder_get_object(builder, "recent");

    g_signal_connect(gtk_builder_get_object(builder, "lessons"), "map",
                     G_CALLBACK(app_fill_with_lessons), NULL);
    g_signal_connect_object(app_get_settings(), "changed::recent-files",
                            G_CALLBACK(app_fill_with_recent_files), recent, G_CONNECT_SWAPPED);
    app_fill_with_recent_files(GTK_LIST_BOX(recent));
    GtkWidget *bin = adw_bin_new();
    adw_bin_set_child(ADW_BIN(bin), GTK_WIDGET(gtk_builder_get_object(builder, "page")));
    return bin;
}

static void fill_recent_menu(GMenu *section)
{
    g_autoptr(GVariant) files = app_recent_list();

    for (gsize i = 0; i < g_variant_n_children(files); i++) {
        g_autoptr(GVariant) file = g_variant_get_child_value(files, i);
        const char *uri;
        g_variant_get_child(file, 0, "&s", &uri);
        g_autofree char *name = app_recent_dup_name(uri);
        app_menu_append(section, name, "win.open-uri", file);
    }
}

static void fill_open_menu(GtkMenuButton *button, gpointer data)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(APP_UI("menus"));

    fill_recent_menu(G_MENU(gtk_builder_get_object(builder, "recent")));
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(gtk_builder_get_object(builder, "open")));
}

void app_open_button_attach(GtkMenuButton *button)
{
    gtk_menu_button_set_create_popup_func(button, fill_open_menu, NULL, NULL);
}

static void fill_lessons_menu(GtkMenuButton *button, gpointer data)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(APP_UI("lessons"));
    GObject *popover = gtk_builder_get_object(builder, "popover");
    GObject *list = gtk_builder_get_object(builder, "lessons");

    app_fill_with_lessons(GTK_LIST_BOX(list));
    gtk_menu_button_set_popover(button, GTK_WIDGET(popover));
}

void app_lessons_button_attach(GtkMenuButton *button)
{
    gtk_menu_button_set_create_popup_func(button, fill_lessons_menu, NULL, NULL);
}
