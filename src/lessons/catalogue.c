#include "lessons/lesson.h"

#include "config.h"
#include "files/installation.h"

#include <glib/gi18n-lib.h>
#include <string.h>

char *lessons_dup_user_folder(void)
{
    return g_build_filename(g_get_user_data_dir(), "phistep", "lessons", NULL);
}

static void add_files(GHashTable *paths, const char *folder)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);

    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (lesson_has_suffix(name) && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_hash_table_insert(paths, lesson_dup_name(name), g_steal_pointer(&path));
    }
}

/* From a lesson's name to its path. */
static GHashTable *find_files(void)
{
    GHashTable *paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *data = installation_dup_data_folder();
    g_autofree char *installed = g_build_filename(data, "lessons", NULL);
    g_autofree char *own = lessons_dup_user_folder();

    add_files(paths, installed);
    add_files(paths, own);
    return paths;
}

static int compare_lessons(gconstpointer first, gconstpointer second)
{
    const Lesson *a = *(Lesson *const *)first;
    const Lesson *b = *(Lesson *const *)second;

    return a->order != b->order ? (int)a->order - (int)b->order : strcmp(a->name, b->name);
}

GPtrArray *lessons_list(GStrv *mistakes)
{
    GPtrArray *lessons = g_ptr_array_new_with_free_func((GDestroyNotify)lesson_free);
    g_autoptr(GStrvBuilder) messages = g_strv_builder_new();
    g_autoptr(GHashTable) files = find_files();
    g_autoptr(GList) paths = g_list_sort(g_hash_table_get_values(files), (GCompareFunc)strcmp);

    for (const GList *path = paths; path; path = path->next) {
        g_autoptr(GError) error = NULL;
        Lesson *lesson = lesson_load(path->data, &error);
        if (lesson)
            g_ptr_array_add(lessons, lesson);
        else
            g_strv_builder_add(messages, error->message);
    }
    g_ptr_array_sort(lessons, compare_lessons);
    if (mistakes)
        *mistakes = g_strv_builder_end(messages);
    return lessons;
}

const char *lessons_get_heading(const GPtrArray *lessons, guint index)
{
    const Lesson *const *all = (const Lesson *const *)lessons->pdata;

    if (g_strcmp0(all[index]->part, index ? all[index - 1]->part : NULL) == 0)
        return NULL;
    return all[index]->part ?: _("Other lessons");
}

char *lessons_find(const char *name)
{
    g_autoptr(GHashTable) files = find_files();

    return g_strdup(g_hash_table_lookup(files, name));
}
