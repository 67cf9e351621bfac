#include "worker/machine/text/registers.h"

#include "ir/machine-syntax.h"
#include "ir/names.h"

static const char *skip_string(const char *quote)
{
    const char *end = strchrnul(quote + 1, '"');
    return end + (*end != '\0');
}

static gboolean has_prefix(Name name, const char *prefix)
{
    for (const char *at = name.text; *prefix; at++, prefix++) {
        if (*at != *prefix)
            return FALSE;
    }
    return TRUE;
}

/* What starts so is no register, and has no subregister after a dot. */
static gboolean is_numbered_object(Name name)
{
    static const char *const prefixes[] = {"%bb.",    "%stack.",      "%fixed-stack.",
                                           "%const.", "%jump-table.", "%subreg.",
                                           "%ir.",    "%ir-block."};

    for (gsize i = 0;
         *name.text == '%' && g_ascii_isalpha(name.text[1]) && i < G_N_ELEMENTS(prefixes); i++) {
        if (has_prefix(name, prefixes[i]))
            return TRUE;
    }
    return FALSE;
}

/* The stretches are too short for strcspn() to pay. */
static const char *skip_plain_text(const char *at)
{
    static const bool ends[256] = {['\0'] = 1, ['%'] = 1, ['$'] = 1,
                                   ['@'] = 1,  ['"'] = 1, [':'] = 1};

    while (!ends[(guchar)*at])
        at++;
    return at;
}

gboolean name_next(Name *name)
{
    const char *at = name->text + name->length;

    while (*(at = skip_plain_text(at)) == '"' || *at == ':') {
        if (at[0] == ':' && at[1] == ':')
            return FALSE;
        at = *at == '"' ? skip_string(at) : at + 1;
    }
    if (!*at)
        return FALSE;
    *name = (Name){at, 1};

    gboolean takes_dots = *at == '@' || is_numbered_object(*name);
    for (char c = 0; (c = at[name->length]) > ' ' && c != ',' && ir_is_name_char(c) &&
                     (takes_dots || c != '.');)
        name->length++;
    if (name->length == 1 && at[1] == '"')
        name->length = skip_string(at + 1) - at;
    return TRUE;
}

gboolean name_is_register(Name name)
{
    if (*name.text == '$')
        return g_ascii_isalpha(name.text[1]) && !has_prefix(name, "$noreg");
    return *name.text == '%' && name.length > 1 && !is_numbered_object(name);
}

gboolean name_is_stack_slot(Name name)
{
    return has_prefix(name, "%stack.") || has_prefix(name, "%fixed-stack.");
}

static Entity *new_value(MachineBody *body)
{
    return entity_new(body->function->dialect, NULL, LEVEL_ARGUMENT);
}

static void add_unit(const char *name, guint unit, gpointer units)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);

    g_hash_table_insert(units, g_strconcat("$", lower, NULL), GUINT_TO_POINTER(unit + 1));
}

/* The number that overlapping registers share, from 1; or 0. */
static guint find_unit(MachineBody *body, const char *name)
{
    static GHashTable *units;

    if (!units) {
        units = g_hash_table_new(g_str_hash, g_str_equal);
        mir_visit_physical_registers(body->code, add_unit, units);
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(units, name));
}

static Entity *numbered_value(MachineBody *body, GPtrArray *values, guint number)
{
    if (number >= values->len)
        g_ptr_array_set_size(values, (int)number + 1);
    return values->pdata[number] = values->pdata[number] ?: new_value(body);
}

Entity *name_entity(MachineBody *body, Name name)
{
    static GString *spelling;
    guint number = 0;
    gsize end = 1;

    for (; end < name.length && g_ascii_isdigit(name.text[end]); end++)
        number = 10 * number + (name.text[end] - '0');
    if (end == name.length)
        return numbered_value(body, body->virtual_registers, number);
    spelling = g_string_truncate(spelling ?: g_string_new(NULL), 0);

    const char *key = g_string_append_len(spelling, name.text, name.length)->str;
    guint unit = *key == '$' ? find_unit(body, key) : 0;
    if (unit)
        return numbered_value(body, body->physical_registers, unit);

    Entity *entity = g_hash_table_lookup(body->named, key);
    if (!entity)
        g_hash_table_insert(body->named, g_strdup(key), entity = new_value(body));
    return entity;
}

const char *register_get_name(MachineBody *body, MirRegister reg)
{
    g_autoptr(GString) name = g_string_new(NULL);

    mir_register_print(body->code, reg, name);
    return g_intern_string(name->str);
}

Entity *register_entity(MachineBody *body, MirRegister reg)
{
    const char *name = register_get_name(body, reg);
    return name_entity(body, (Name){name, strlen(name)});
}
