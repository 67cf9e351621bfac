#include "app/views/start/start-page.h"

#include "app/settings.h"
#include "app/views/start/recent.h"
#include "app/widgets/labels.h"
#include "app/widgets/pane.h"

#include <glib/gi18n.h>

static void clear(GtkListBox *list)
{
    GtkListBoxRow *row;

    while ((row = gtk_list_box_get_row_at_index(list, 0)))
        gtk_list_box_remove(list, GTK_WIDGET(row));
}

static GtkWidget *add_row(GtkListBox *list, const char *title, const char *subtitle, int lines)
{
    g_autofree char *title_markup = g_markup_escape_text(title, -1);
    g_autofree char *subtitle_markup = g_markup_escape_text(subtitle, -1);
    GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title_markup, "subtitle",
                                  subtitle_markup, "title-lines", 1, "subtitle-lines", lines, NULL);

    gtk_list_box_append(list, row);
    return row;
}

static void make_openable(GtkWidget *row, const char *uri, const char *pipeline)
{
    gtk_list_box_row_set_activatable(GTK_LIST_BOX_ROW(row), TRUE);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(row), APP_FILE_TO_OPEN, uri, pipeline);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(row), "win.open-uri");
}

static void put_heading(GtkListBoxRow *row, GtkListBoxRow *before, gpointer data)
{
    const char *heading = g_object_get_data(G_OBJECT(row), "heading");

    if (heading && !gtk_list_box_row_get_header(row))
        gtk_list_box_row_set_header(
            row, g_object_new(GTK_TYPE_LABEL, "label", heading, "xalign", 0.0, "wrap", TRUE,
                              "margin-start", 12, "margin-top", 14, "margin-bottom", 4,
                              "css-classes", (const char *[]){"heading", "accent", NULL}, NULL));
}

static void fill_with_lessons(GtkListBox *list)
{
    g_auto(GStrv) mistakes = NULL;
    g_autoptr(GPtrArray) lessons = lessons_list(&mistakes);

    clear(list);
    for (guint i = 0; i < lessons->len; i++) {
        const Lesson *lesson = lessons->pdata[i];
        g_autofree char *summary =
            g_strndup(lesson->introduction, strcspn(lesson->introduction, "\n"));
        g_autoptr(GFile) file = g_file_new_for_path(lesson->path);
        g_autofree char *uri = g_file_get_uri(file);
        GtkWidget *row = add_row(list, lesson->title, summary, 2);
        make_openable(row, uri, "");
        g_object_set_data_full(G_OBJECT(row), "heading", g_strdup(lessons_get_heading(lessons, i)),
                               g_free);
    }
    gtk_list_box_set_header_func(list, put_heading, NULL, NULL);
    for (char **mistake = mistakes; *mistake; mistake++)
        gtk_widget_add_css_class(add_row(list, _("A lesson has a mistake"), *mistake, 0), "error");
}

static void fill_with_recent_files(GtkListBox *list)
{
    g_autoptr(GVariant) files = app_recent_list();
    GVariantIter iter;
    const char *uri, *pipeline;

    clear(list);
    g_variant_iter_init(&iter, files);
    while (g_variant_iter_next(&iter, "(&s&s)", &uri, &pipeline)) {
        g_autofree char *name = app_recent_dup_name(uri);
        g_autofree char *folder = app_recent_dup_folder(uri);
        g_autofree char *subtitle = g_strconcat(pipeline, *pipeline ? " · " : "", folder, NULL);
        make_openable(add_row(list, name, subtitle, 1), uri, pipeline);
    }
}

GtkWidget *app_start_page_new(void)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(APP_UI("start-page"));
    GObject *recent = gtk_builder_get_object(builder, "recent");

    g_signal_connect(gtk_builder_get_object(builder, "lessons"), "map",
                     G_CALLBACK(fill_with_lessons), NULL);
    g_signal_connect_object(app_get_settings(), "changed::recent-files",
                            G_CALLBACK(fill_with_recent_files), recent, G_CONNECT_SWAPPED);
    fill_with_recent_files(GTK_LIST_BOX(recent));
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

    fill_with_lessons(GTK_LIST_BOX(list));
    gtk_menu_button_set_popover(button, GTK_WIDGET(popover));
}

void app_lessons_button_attach(GtkMenuButton *button)
{
    gtk_menu_button_set_create_popup_func(button, fill_lessons_menu, NULL, NULL);
}
