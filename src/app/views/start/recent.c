#include "app/views/start/recent.h"

#include "app/settings.h"

#include <gtk/gtk.h>

#define MOST_RECENT 8

static gboolean is_allowed(void)
{
    gboolean allowed;

    g_object_get(gtk_settings_get_default(), "gtk-recent-files-enabled", &allowed, NULL);
    return allowed;
}

GVariant *app_recent_list(void)
{
    return (is_allowed() ? g_settings_get_value : g_settings_get_default_value)(app_get_settings(),
                                                                                "recent-files");
}

/* "" if the file brings this pipeline itself. */
static const char *choose_pipeline(AppRecording *recording)
{
    const AppSource *source = recording->source;
    const char *pipeline = phistep_trace_get_pipeline(recording->trace);
    const char *own = app_source_get_pipeline(source, recording->run_line);

    return own && (!*own || g_str_equal(own, pipeline)) ? "" : pipeline;
}

void app_recent_add(AppRecording *recording)
{
    const AppSource *source = recording->source;

    if (!source->stamp || app_is_installed_file(source->path) || !is_allowed())
        return;
    g_autoptr(GFile) file = g_file_new_for_path(source->path);
    g_autofree char *uri = g_file_get_uri(file);
    g_autofree char *pipeline = g_utf8_make_valid(choose_pipeline(recording), -1);
    g_autoptr(GVariant) old = app_recent_list();
    GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" APP_FILE_TO_OPEN));
    GVariantIter iter;
    const char *other, *its_pipeline;
    guint count = 1;

    g_variant_builder_add(&list, APP_FILE_TO_OPEN, uri, pipeline);
    g_variant_iter_init(&iter, old);
    while (g_variant_iter_next(&iter, "(&s&s)", &other, &its_pipeline)) {
        if (!g_str_equal(other, uri) && count++ < MOST_RECENT)
            g_variant_builder_add(&list, APP_FILE_TO_OPEN, other, its_pipeline);
    }
    app_settings_store("recent-files", g_variant_builder_end(&list));
}

void app_recent_clear(void)
{
    g_settings_reset(app_get_settings(), "recent-files");
}

char *app_recent_dup_name(const char *uri)
{
    g_autofree char *path = g_filename_from_uri(uri, NULL, NULL);

    return g_filename_display_basename(path ?: uri);
}

char *app_recent_dup_folder(const char *uri)
{
    g_autofree char *path = g_filename_from_uri(uri, NULL, NULL);
    g_autofree char *folder = g_path_get_dirname(path ?: uri);
    gsize length = strlen(g_get_home_dir());
    gboolean at_home = g_str_has_prefix(folder, g_get_home_dir()) && strchr("/", folder[length]);
    g_autofree char *shown = g_filename_display_name(folder + (at_home ? length : 0));

    return g_strconcat(at_home ? "~" : "", shown, NULL);
}
