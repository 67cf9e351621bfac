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
    return g_str_has_prefix(name.text, prefix);
}

/* What starts so is no register, and has no subregister after a dot. */
static gboolean is_numbered_object(Name name)
{
    static const char *const prefixes[] = {"%bb.",    "%stack.",      "%fixed-stack.",
                                           "%const.", "%jump-table.", "%subreg.",
                                           "%ir.",    "%ir-block."};

    for (gsize i = 0; g_ascii_isalpha(name.text[1]) && i < G_N_ELEMENTS(prefixes); i++) {
        if (has_prefix(name, prefixes[i]))
            return TRUE;
    }
    return FALSE;
}

gboolean name_next(Name *name)
{
    const char *at = name->text + name->length;

    for (at += strcspn(at, "%$@\":"); *at == '"' || *at == ':'; at += strcspn(at, "%$@\":")) {
        if (at[0] == ':' && at[1] == ':')
            return FALSE;
        at = *at == '"' ? skip_string(at) : at + 1;
    }
    if (!*at)
        return FALSE;
    *name = (Name){at, 1};

    gboolean takes_dots = *at == '@' || is_numbered_object(*name);
    while (ir_is_name_char(at[name->length]) && (takes_dots || at[name->length] != '.'))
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

    g_hash_table_insert(units, g_strconcat("$", lower, NULL), g_strdup_printf("unit %u", unit));
}

/* The key that overlapping registers share. */
static const char *find_unit(MachineBody *body, const char *name)
{
    static GHashTable *units;

    if (!units) {
        units = g_hash_table_new(g_str_hash, g_str_equal);
        mir_visit_physical_registers(body->code, add_unit, units);
    }
    return g_hash_table_lookup(units, name) ?: name;
}

Entity *name_entity(MachineBody *body, Name name)
{
    static GString *spelling;

    if (g_ascii_isdigit(name.text[1]) && strspn(name.text + 1, "0123456789") + 1 == name.length) {
        GPtrArray *registers = body->virtual_registers;
        guint number = strtoul(name.text + 1, NULL, 10);
        if (number >= registers->len)
            g_ptr_array_set_size(registers, (int)number + 1);
        return registers->pdata[number] = registers->pdata[number] ?: new_value(body);
    }
    spelling = g_string_truncate(spelling ?: g_string_new(NULL), 0);

    const char *key = find_unit(body, g_string_append_len(spelling, name.text, name.length)->str);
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
