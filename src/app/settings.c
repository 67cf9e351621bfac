#include "app/settings.h"

#include "config.h"
#include "files/installation.h"

gboolean app_is_installed_file(const char *path)
{
    g_autofree char *folder = installation_dup_data_folder();
    g_autofree char *real_folder = realpath(folder, NULL);
    g_autofree char *prefix = g_strconcat(real_folder ?: folder, "/", NULL);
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
    g_autofree char *folder = installation_dup_data_folder();
    g_autoptr(GSettingsSchemaSource) source =
        g_settings_schema_source_new_from_directory(folder, NULL, TRUE, &error);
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

void app_settings_keep(const char *key, gpointer object, const char *property)
{
    g_settings_bind(app_get_settings(), key, object, property,
                    G_SETTINGS_BIND_GET | G_SETTINGS_BIND_GET_NO_CHANGES | G_SETTINGS_BIND_SET |
                        G_SETTINGS_BIND_NO_SENSITIVITY);
}
