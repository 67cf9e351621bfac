/* The user's settings, and where the program's own data is. */
#pragma once

#include <gio/gio.h>

/* Whether it came with the program, as a lesson does, also when a link leads to it. */
gboolean app_is_installed_file(const char *path);

/* The one instance. data/org.phistep.Phistep.gschema.xml has its keys. */
GSettings *app_get_settings(void);

/* Stores the value unless it is there already. Takes a floating reference. */
void app_settings_store(const char *key, GVariant *value);

/* Gives the property the key's value now, and stores it whenever it changes. A change by another
 * window, or a store that fails, does not come back to the property. */
void app_settings_keep(const char *key, gpointer object, const char *property);
