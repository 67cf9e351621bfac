#include "app/views/start/file-lists.h"

#include "app/views/start/recent.h"
#include "lessons/lesson.h"

#include <adwaita.h>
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

void app_fill_with_lessons(GtkListBox *list)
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
        make_openable(add_row(list, lesson->title, summary, 2), uri, "");
    }
    for (char **mistake = mistakes; *mistake; mistake++)
        gtk_widget_add_css_class(add_row(list, _("A lesson has a mistake"), *mistake, 0), "error");
}

void app_fill_with_recent_files(GtkListBox *list)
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
