/* The user's settings, and where the program's own data is. */
#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Whether it came with the program, as a lesson does, also when a link leads to it. */
gboolean app_is_installed_file(const char *path);

/* The one instance. data/org.phistep.Phistep.gschema.xml has its keys. */
GSettings *app_get_settings(void);

/* Stores the value unless it is there already. Takes a floating reference. */
void app_settings_store(const char *key, GVariant *value);

G_END_DECLS
