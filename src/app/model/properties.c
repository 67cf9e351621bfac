/* A property's id is the offset of its field. */
#include "app/model/properties.h"

static void get_property(GObject *object, guint offset, GValue *value, GParamSpec *spec)
{
    gconstpointer field = G_STRUCT_MEMBER_P(object, offset);

    if (G_VALUE_HOLDS_OBJECT(value))
        g_value_set_object(value, *(GObject *const *)field);
    else if (G_VALUE_HOLDS_POINTER(value))
        g_value_set_pointer(value, *(void *const *)field);
    else if (G_VALUE_HOLDS_STRING(value))
        g_value_set_string(value, *(char *const *)field);
    else if (G_VALUE_HOLDS_DOUBLE(value))
        g_value_set_double(value, *(const double *)field);
    else
        value->data[0].v_int = *(const int *)field;
}

static void set_property(GObject *object, guint offset, const GValue *value, GParamSpec *spec)
{
    void (*on_set)(gpointer) = g_param_spec_get_qdata(spec, g_quark_from_static_string("on-set"));

    if (G_VALUE_HOLDS_STRING(value)) {
        g_free(G_STRUCT_MEMBER(char *, object, offset));
        G_STRUCT_MEMBER(char *, object, offset) = g_value_dup_string(value);
    } else {
        G_STRUCT_MEMBER(int, object, offset) = value->data[0].v_int;
    }
    on_set(object);
}

static GParamSpec *new_spec(const char *name, GType type, GParamFlags flags)
{
    switch (type) {
    case G_TYPE_BOOLEAN:
        return g_param_spec_boolean(name, NULL, NULL, FALSE, flags);
    case G_TYPE_INT:
        return g_param_spec_int(name, NULL, NULL, G_MININT, G_MAXINT, 0, flags);
    case G_TYPE_UINT:
        return g_param_spec_uint(name, NULL, NULL, 0, G_MAXUINT, 0, flags);
    case G_TYPE_DOUBLE:
        return g_param_spec_double(name, NULL, NULL, -G_MAXDOUBLE, G_MAXDOUBLE, 0, flags);
    case G_TYPE_STRING:
        return g_param_spec_string(name, NULL, NULL, NULL, flags);
    case G_TYPE_POINTER:
        return g_param_spec_pointer(name, NULL, NULL, flags);
    default:
        return g_param_spec_object(name, NULL, NULL, type, flags);
    }
}

void app_install_properties(gpointer class, const AppProperty *properties)
{
    G_OBJECT_CLASS(class)->get_property = get_property;
    G_OBJECT_CLASS(class)->set_property = set_property;
    for (const AppProperty *each = properties; each->name; each++) {
        GParamSpec *spec =
            new_spec(each->name, each->type, each->on_set ? G_PARAM_READWRITE : G_PARAM_READABLE);
        g_param_spec_set_qdata(spec, g_quark_from_static_string("on-set"), each->on_set);
        g_object_class_install_property(class, each->offset, spec);
    }
}

void app_update_string(gpointer object, const char *name, char **field, const char *value)
{
    g_autofree char *old = *field;

    *field = g_strdup(value);
    if (g_strcmp0(old, *field) != 0)
        g_object_notify(object, name);
}

void app_follow_properties(gpointer object, const char *names, GCallback handler, gpointer self)
{
    g_auto(GStrv) each = g_strsplit(names, " ", -1);

    for (char **name = each; *name; name++) {
        g_autofree char *signal = g_strconcat("notify::", *name, NULL);
        g_assert(g_object_class_find_property(G_OBJECT_GET_CLASS(object), *name));
        g_signal_connect_object(object, signal, handler, self, G_CONNECT_SWAPPED);
    }
    ((void (*)(gpointer))handler)(self);
}

void app_install_signal(gpointer class, const char *name, GType parameter)
{
    g_signal_new(name, G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, parameter != G_TYPE_NONE, parameter);
}

void app_add_property_actions(gpointer action_map, gpointer object, const char *names)
{
    g_auto(GStrv) each = g_strsplit(names, " ", -1);

    for (char **name = each; *name; name++) {
        g_autoptr(GPropertyAction) action = g_property_action_new(*name, object, *name);
        g_action_map_add_action(action_map, G_ACTION(action));
    }
}
