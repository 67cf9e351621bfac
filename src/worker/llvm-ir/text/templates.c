#include "worker/llvm-ir/text/templates.h"

#include "worker/llvm-ir/text/labels.h"

/* In a template, a hole is this byte, the hole's index, and this byte again. */
#define HOLE_MARK "\001"

enum { MOST_HOLES_TO_KEEP = 32 };

typedef struct {
    Entity *entity;
    PhistepRefKind kind;
} Hole;

/* The value being printed: what decides its template, and what fills the holes. */
static struct {
    guint64 hash;
    GArray *holes;
    gboolean names_globals; /* named globals are holes too */
} shape;

static GHashTable *templates; /* by the hash of a shape */
static GHashTable *type_names;
static gboolean have_expired;

/* ---- Shapes ---- */

static void begin_shape(gboolean names_globals)
{
    shape.holes = g_array_set_size(shape.holes ?: g_array_new(FALSE, FALSE, sizeof(Hole)), 0);
    shape.hash = 1;
    shape.names_globals = names_globals;
}

static Hole *hole_at(guint index)
{
    return &g_array_index(shape.holes, Hole, index);
}

static void add_hole(Entity *entity, gboolean is_weak)
{
    static const PhistepRefKind kinds[] = {PHISTEP_REF_VALUE, PHISTEP_REF_BLOCK, PHISTEP_REF_GLOBAL,
                                           PHISTEP_REF_GLOBAL, PHISTEP_REF_VALUE};
    Hole hole = {entity, kinds[entity->level]};
    gsize length = 0;

    if (hole.kind == PHISTEP_REF_GLOBAL && !shape.names_globals &&
        LLVMGetValueName2(entity->object, &length) && length > 0)
        return;
    if (is_weak && hole.kind != PHISTEP_REF_GLOBAL)
        hole.kind = PHISTEP_REF_WEAK;
    if (entity->hole >= shape.holes->len || hole_at(entity->hole)->entity != entity) {
        entity->hole = shape.holes->len;
        g_array_append_val(shape.holes, hole);
    } else if (!is_weak) {
        hole_at(entity->hole)->kind = hole.kind;
    }
    shape.hash = hash_mix(shape.hash, (guint64)LLVMTypeOf(entity->object) << 16 ^ entity->hole);
    /* Calls of some intrinsics are printed with comments. */
    if (entity->level == PHISTEP_LEVEL_FUNCTION)
        shape.hash = hash_mix(shape.hash, LLVMGetIntrinsicID(entity->object));
}

static void add_operands(LLVMValueRef user, gboolean is_weak);

static void add_operand(LLVMValueRef value, gpointer is_weak)
{
    if (value && value_has_identity(value)) {
        add_hole(value_entity(value), is_weak != NULL);
    } else if (value && LLVMGetValueKind(value) == LLVMMetadataAsValueValueKind) {
        LLVMMetadataRef metadata = LLVMValueAsMetadata(value);
        shape.hash = hash_mix(shape.hash, bridge_is_argument_list(metadata));
        if (!bridge_visit_wrapped_values(metadata, add_operand, &shape))
            shape.hash = hash_mix(shape.hash, (guint64)metadata);
    } else {
        shape.hash = hash_mix(shape.hash, (guint64)value);
        if (LLVMIsABlockAddress(value)) {
            LLVMBasicBlockRef block = LLVMGetBlockAddressBasicBlock(value);
            add_operand(LLVMGetBasicBlockParent(block), &shape);
            add_operand(LLVMBasicBlockAsValue(block), &shape);
        } else if (LLVMIsAUser(value) && LLVMGetNumOperands(value) > 0) {
            add_operands(value, TRUE);
        }
    }
}

static void add_operands(LLVMValueRef user, gboolean is_weak)
{
    int n_operands = LLVMGetNumOperands(user);

    shape.hash = hash_mix(shape.hash, bridge_hash_own_state(user) + n_operands);
    for (int i = 0; i < n_operands; i++)
        add_operand(LLVMGetOperand(user, i), is_weak ? &shape : NULL);
}

static void take_shape(Entity *entity)
{
    LLVMValueRef value = entity->object;

    begin_shape(entity->level == PHISTEP_LEVEL_INSTRUCTION);
    if (*entity_label(entity))
        add_hole(entity, FALSE);
    add_operands(value, FALSE);
    if (entity->level == PHISTEP_LEVEL_FUNCTION && !LLVMIsDeclaration(value)) {
        for (LLVMValueRef at = LLVMGetFirstParam(value); at; at = LLVMGetNextParam(at))
            add_operand(at, NULL);
    }
    for (guint i = 0; LLVMIsAPHINode(value) && i < LLVMCountIncoming(value); i++)
        add_operand(LLVMBasicBlockAsValue(LLVMGetIncomingBlock(value, i)), NULL);
}

/* ---- Making a template ---- */

static void count_attachment(guint kind, LLVMMetadataRef node, gpointer count)
{
    ++*(guint *)count;
}

static void cut_attachments(GString *text, LLVMValueRef instruction)
{
    guint n_attachments = 0;

    bridge_visit_attachments(instruction, count_attachment, &n_attachments);
    for (const char *at = NULL; n_attachments-- > 0 && (at = g_strrstr(text->str, ", !"));)
        g_string_truncate(text, at - text->str);
}

/* Copies a quoted string or name, in which nothing has any meaning. */
static const char *copy_quoted(GString *out, const char *at)
{
    const char *end = strchrnul(at + 1, '"');

    end += *end != '\0';
    g_string_append_len(out, at, end - at);
    return end;
}

static const char *copy_hole(GString *out, const char *at)
{
    const char *suffix = at + 1 + strlen(HOLE_PREFIX);
    char *end = NULL;

    if (g_str_has_prefix(suffix, "type")) {
        g_string_append_c(out, '%');
        return suffix + strlen("type");
    }
    guint64 index = g_ascii_strtoull(suffix, &end, 10);
    if (index >= shape.holes->len || *end != '_') {
        g_string_append_c(out, *at);
        return at + 1;
    }
    append_number(g_string_append_c(out, *HOLE_MARK), index);
    g_string_append_c(out, *HOLE_MARK);
    return end + 1;
}

static const char *copy_metadata(GString *out, const char *at)
{
    char *end = NULL;

    append_metadata(out, GSIZE_TO_POINTER(g_ascii_strtoull(at + 1, &end, 16)));
    return end + 1;
}

/* Replaces what LLVM could not number, and drops its closing comment. */
static char *finish_template(const char *at, gconstpointer attribute_group)
{
    GString *out = g_string_new(NULL);

    while (*at && !(at[0] == ' ' && at[1] == ';')) {
        if (*at == '"') {
            at = copy_quoted(out, at);
        } else if ((*at == '%' || *at == '@') && g_str_has_prefix(at + 1, HOLE_PREFIX)) {
            at = copy_hole(out, at);
        } else if (*at == '<' && g_str_has_prefix(at, "<0x")) {
            at = copy_metadata(out, at);
        } else if (*at == '#' && attribute_group) {
            append_number(g_string_append_c(out, '#'), attribute_group_number(attribute_group));
            at += 1 + strspn(at + 1, "-" G_CSET_DIGITS);
        } else {
            g_string_append_c(out, *at++);
        }
    }
    return g_string_free(out, FALSE);
}

static char *make_template(LLVMValueRef value, gboolean as_operand)
{
    g_autofree LLVMValueRef *holes = g_new(LLVMValueRef, shape.holes->len);
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; i < shape.holes->len; i++)
        holes[i] = hole_at(i)->entity->object;
    bridge_print(value, as_operand, holes, shape.holes->len, text);
    if (LLVMIsAInstruction(value))
        cut_attachments(text, value);
    return finish_template(text->str, bridge_attribute_group(value));
}

/* ---- Filling it ---- */

static void fill_template(const char *template, const Entity *self, Printed *out)
{
    for (const char *at = template;; at++) {
        const char *mark = strchrnul(at, HOLE_MARK[0]);
        g_string_append_len(out->text, at, mark - at);
        if (!*mark)
            return;

        guint index = 0;
        for (at = mark + 1; *at != HOLE_MARK[0]; at++)
            index = index * 10 + (*at - '0');
        const Hole *hole = hole_at(index);
        guint start = out->text->len;
        guint length = g_string_append(out->text, entity_label(hole->entity))->len - start;
        if (hole->entity == self && out->name_length == 0) {
            out->name_start = start;
            out->name_length = length;
        } else if (out->refs) {
            PhistepRef ref = {entity_id(hole->entity), start, length, hole->kind};
            g_array_append_val(out->refs, ref);
        }
    }
}

static void print_shape(LLVMValueRef value, const Entity *self, gboolean may_keep, Printed *out)
{
    templates = templates ?: g_hash_table_new_full(NULL, NULL, NULL, g_free);
    may_keep &= shape.holes->len <= MOST_HOLES_TO_KEEP;

    char *template = may_keep ? g_hash_table_lookup(templates, GSIZE_TO_POINTER(shape.hash)) : NULL;
    if (!template) {
        template = make_template(value, self == NULL);
        if (may_keep)
            g_hash_table_insert(templates, GSIZE_TO_POINTER(shape.hash), template);
    }
    fill_template(template, self, out);
    if (!may_keep)
        g_free(template);
}

/* A named function or global is printed under its own name, which decides how its comdat reads. */
static void find_own_name(Entity *entity, Printed *out)
{
    const char *label = entity_label(entity);

    out->name_length = strlen(label);
    for (const char *at = out->text->str; *at; at++) {
        if (*at == '@') {
            out->name_start = at - out->text->str;
            return;
        }
        if (*at == '"')
            at = strchr(at + 1, '"') ?: at;
    }
}

void print_entity(Entity *entity, Printed *out)
{
    gboolean is_instruction = entity->level == PHISTEP_LEVEL_INSTRUCTION;

    take_shape(entity);
    print_shape(entity->object, entity, is_instruction, out);
    if (!is_instruction && out->name_length == 0)
        find_own_name(entity, out);
}

void print_operand(LLVMValueRef value, GString *out)
{
    if (!value) {
        g_string_append(out, "<null operand!>");
    } else if (value_has_identity(value)) {
        g_string_append(out, entity_label(value_entity(value)));
    } else {
        begin_shape(TRUE);
        add_operand(value, NULL);
        print_shape(value, NULL, TRUE, &(Printed){out});
    }
}

void print_type(LLVMTypeRef type, GString *out)
{
    type_names = type_names ?: g_hash_table_new_full(NULL, NULL, NULL, g_free);

    char *name = g_hash_table_lookup(type_names, type);
    if (!name) {
        g_autoptr(GString) text = g_string_new(NULL);
        bridge_print_type(type, text);
        name = finish_template(text->str, NULL);
        g_hash_table_insert(type_names, type, name);
    }
    g_string_append(out, name);
}

void templates_expire(void)
{
    have_expired = TRUE;
}

gboolean templates_renew(void)
{
    if (!have_expired)
        return FALSE;
    have_expired = FALSE;
    g_clear_pointer(&templates, g_hash_table_unref);
    g_clear_pointer(&type_names, g_hash_table_unref);
    bridge_number_types(worker.module);
    return TRUE;
}
