/* GObject properties that are plain fields of their object, and a way to follow them.
 * Where the struct is in a header, anyone reads its fields, and only its own file writes them.
 * Where a function takes `names`, they are separated by spaces. */
#pragma once

#include <gio/gio.h>

typedef struct {
    const char *name;
    GType type; /* an object, a pointer, a string, a double, or an int, guint or gboolean */
    gsize offset;
    GCallback on_set; /* NULL for a read-only one */
} AppProperty;

/* For a string, int, guint or gboolean. Calls `on_set(object)` after each write, even one of the
 * same value. */
#define APP_WRITABLE(on_set) G_CALLBACK(on_set)

/* The list ends with {0}. Takes over the class's get_property and set_property. */
void app_install_properties(gpointer class, const AppProperty *properties);

/* A signal with one parameter, or none for G_TYPE_NONE. */
void app_install_signal(gpointer class, const char *name, GType parameter);

/* Adds an action for each property, named as that is. Each holds a reference to the object. */
void app_add_property_actions(gpointer action_map, gpointer object, const char *names);

/* Sets a string property's field to a copy of `value`, and notifies if it differs. */
void app_update_string(gpointer object, const char *name, char **field, const char *value);

/* Calls `handler(self)` now, and whenever `object` notifies one of the properties, for as long as
 * the GObject `self` lives. */
#define app_follow(object, names, handler, self)                                                   \
    app_follow_properties(object, names, G_CALLBACK(handler), self)
void app_follow_properties(gpointer object, const char *names, GCallback handler, gpointer self);
