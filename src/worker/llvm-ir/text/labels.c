#include "worker/llvm-ir/text/labels.h"

#include "ir/names.h"

void append_number(GString *out, guint number)
{
    if (number >= 10)
        append_number(out, number / 10);
    g_string_append_c(out, '0' + number % 10);
}

/* Appends nothing if the present number still holds. */
static gboolean append_fresh_number(GString *label, Entity *entity, gboolean is_global)
{
    static guint n_strays;
    LLVMValueRef function = is_global ? NULL : value_function(entity->object);
    Entity *scope = function ? value_entity(function) : NULL;
    PhistepId scope_id = scope ? entity_id(scope) : G_MAXUINT32;

    if (entity->numbered_in && (entity->numbered_in == scope_id || !scope))
        return FALSE;
    entity->numbered_in = scope_id;
    if (scope || is_global) {
        append_number(label, (scope ?: &global_root)->next_number++);
    } else {
        g_string_append(label, "detached.");
        append_number(label, n_strays++);
    }
    return TRUE;
}

/* Returns whether a label that was in use has changed. */
static gboolean refresh_label(Entity *entity)
{
    static GString *label;
    gboolean is_global =
        entity->level == PHISTEP_LEVEL_FUNCTION || entity->level == PHISTEP_LEVEL_GLOBAL;
    gsize length = 0;
    const char *name = LLVMGetValueName2(entity->object, &length);

    if (length > 0 && entity->label && *entity->label && !entity->numbered_in &&
        strlen(name) == length && g_str_equal(entity->label + 1, name) && *name != '"')
        return FALSE;
    label = g_string_truncate(label ?: g_string_new(NULL), 0);
    g_string_append_c(label, is_global ? '@' : '%');
    if (length > 0) {
        entity->numbered_in = 0;
        bridge_print_name(name, length, label);
    } else if (LLVMGetTypeKind(LLVMTypeOf(entity->object)) == LLVMVoidTypeKind) {
        g_string_truncate(label, 0);
    } else if (!append_fresh_number(label, entity, is_global)) {
        return FALSE;
    }
    if (g_strcmp0(entity->label, label->str) == 0)
        return FALSE;

    gboolean was_in_use = entity->label != NULL;
    g_free(entity->label);
    entity->label = g_memdup2(label->str, label->len + 1);
    return was_in_use;
}

void entity_follow_rename(Entity *entity)
{
    if (!entity->label || !refresh_label(entity))
        return;
    entity_mark(entity, STALE_TEXT);
    value_mark_users(entity->object, STALE_TEXT);
    if (entity->level == LEVEL_ARGUMENT)
        value_mark(LLVMGetParamParent(entity->object), STALE_TEXT);
    if (entity->level == PHISTEP_LEVEL_BLOCK) /* a PHI names a block without using it */
        terminator_mark_phis(LLVMGetLastInstruction(LLVMValueAsBasicBlock(entity->object)),
                             STALE_TEXT);
}

const char *entity_label(Entity *entity)
{
    if (!entity->label && entity->object)
        refresh_label(entity);
    return entity->label ?: "";
}

/* Numbers keys from 0, in the order that they are first seen. */
static guint number_in(GHashTable **numbers, gconstpointer key)
{
    *numbers = *numbers ?: g_hash_table_new(NULL, NULL);

    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(*numbers, key));
    if (!number) {
        number = g_hash_table_size(*numbers) + 1;
        g_hash_table_insert(*numbers, (gpointer)key, GUINT_TO_POINTER(number));
    }
    return number - 1;
}

static GPtrArray *attribute_texts;

guint attribute_group_number(gconstpointer group)
{
    static GHashTable *numbers;
    guint number = number_in(&numbers, group);

    attribute_texts = attribute_texts ?: g_ptr_array_new();
    if (number == attribute_texts->len)
        g_ptr_array_add(attribute_texts, bridge_print_attribute_group(group));
    return number;
}

const char *attribute_group_text(guint number)
{
    return attribute_texts && number < attribute_texts->len ? attribute_texts->pdata[number] : "";
}

void append_metadata(GString *out, LLVMMetadataRef metadata)
{
    static GHashTable *numbers;

    static GHashTable *inline_texts;

    if (!bridge_is_printed_in_place(metadata)) {
        append_number(g_string_append_c(out, '!'), number_in(&numbers, metadata));
        return;
    }
    inline_texts = inline_texts ?: g_hash_table_new(NULL, NULL);

    char *text = g_hash_table_lookup(inline_texts, metadata);
    if (!text)
        g_hash_table_insert(inline_texts, metadata, text = bridge_print_metadata(metadata));
    g_string_append(out, text);
}

void append_attachment_name(GString *out, guint kind)
{
    static GPtrArray *names;

    names = names ?: g_ptr_array_new();
    while (names->len <= kind)
        g_ptr_array_add(names,
                        bridge_attachment_name(LLVMGetModuleContext(worker.module), names->len));

    const char *name = names->pdata[kind];
    g_string_append_c(out, '!');
    for (const char *at = name; *at; at++) {
        if (ir_is_name_char(*at) && (at > name || !g_ascii_isdigit(*at)))
            g_string_append_c(out, *at);
        else
            g_string_append_printf(out, "\\%02X", (guchar)*at);
    }
}
