#include "app/settings.h"

#include "config.h"

/* The installation's share/phistep, or data in the build folder. */
static const char *get_data_folder(void)
{
    static char *folder;

    if (folder)
        return folder;
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *bin = g_path_get_dirname(program ?: "");
    g_autofree char *installed = g_canonicalize_filename(DATA_FROM_PROGRAM, bin);
    folder = g_file_test(installed, G_FILE_TEST_IS_DIR)
                 ? g_steal_pointer(&installed)
                 : g_canonicalize_filename("../../data", bin);
    return folder;
}

gboolean app_is_installed_file(const char *path)
{
    g_autofree char *real_folder = realpath(get_data_folder(), NULL);
    g_autofree char *prefix = g_strconcat(real_folder ?: get_data_folder(), "/", NULL);
    g_autofree char *target = realpath(path, NULL);

    return target && g_str_has_prefix(target, prefix);
}

/* The program brings its own compiled schema: GLib looks for them in only a few prefixes. */
GSettings *app_get_settings(void)
{
    static GSettings *settings;
    g_autoptr(GError) error = NULL;

    if (settings)
        return settings;
    g_autoptr(GSettingsSchemaSource) source =
        g_settings_schema_source_new_from_directory(get_data_folder(), NULL, TRUE, &error);
    if (!source) {
        g_printerr("phistep: %s\n", error->message);
        exit(EXIT_FAILURE);
    }
    g_autoptr(GSettingsSchema) schema =
        g_settings_schema_source_lookup(source, PHISTEP_APP_ID, FALSE);
    settings = g_settings_new_full(schema, NULL, NULL);
    return settings;
}

void app_settings_store(const char *key, GVariant *value)
{
    g_autoptr(GVariant) new = g_variant_ref_sink(value);
    g_autoptr(GVariant) old = g_settings_get_value(app_get_settings(), key);

    if (!g_variant_equal(old, new))
        g_settings_set_value(app_get_settings(), key, new);
}
