#include "worker/machine/text/rows.h"

#include "ir/machine-syntax.h"
#include "ir/names.h"
#include "worker/llvm-ir/source-lines.h"
#include "worker/llvm-ir/text/labels.h"
#include "worker/machine/dag/graph.h"
#include "worker/machine/text/registers.h"
#include "worker/steps/open-step.h"

static GString *text;
static GArray *refs;

static void add_ref(Entity *entity, gsize start, gsize length, PhistepRefKind kind)
{
    g_array_append_val(refs, ((PhistepRef){entity_id(entity), start, length, kind}));
}

/* LLVM prints the names of blocks, slots and variables as they are. */
static void escape_from(gsize start)
{
    for (gsize i = start; i < text->len; i++) {
        guchar byte = text->str[i];
        if (byte < ' ' || byte >= 0x7f) {
            char escape[4];
            g_snprintf(escape, sizeof escape, "\\%02X", byte);
            g_string_insert(g_string_erase(text, (gssize)i, 1), (gssize)i, escape);
        }
    }
}

/* ---- Blocks ---- */

static void print_label(MirBlock *block)
{
    gsize length = 0;
    const char *name =
        mir_block_get_ir(block) ? LLVMGetValueName2(mir_block_get_ir(block), &length) : "";

    mir_block_print_name(block, text);
    if (length > 0)
        g_string_append_c(text, '.');
    for (gsize i = 0; i < length; i++)
        g_string_append_c(text, ir_is_name_char(name[i]) ? name[i] : '_');
}

static void print_probability(guint32 probability)
{
    char spelling[] = "(0x00000000)";

    for (char *digit = strchr(spelling, ')'); probability; probability >>= 4)
        *--digit = "0123456789abcdef"[probability & 0xf];
    g_string_append(text, spelling);
}

static void print_successors(MirBlock *block)
{
    g_string_append(text, MACHINE_SUCCESSORS);
    for (guint i = 0; i < mir_block_count_successors(block); i++) {
        guint32 probability = 0;
        MirBlock *successor = mir_block_get_successor(block, i, &probability);
        gsize start = g_string_append(text, i ? ", " : "")->len;
        mir_block_print_name(successor, text);
        if (mir_block_get_number(successor) >= 0)
            add_ref(object_entity(object_new(successor, OBJECT_BLOCK)), start, text->len - start,
                    PHISTEP_REF_BLOCK);
        if (probability != G_MAXUINT32)
            print_probability(probability);
    }
    /* While its branches are nodes of a DAG, LLVM takes it to have none. */
    if (block != dag_graph.block && mir_block_get_fall_through(block)) {
        g_string_append(text, MACHINE_FALLS_THROUGH);
        mir_block_print_name(mir_block_next(block), text);
    }
}

static void print_live_ins(MachineBody *body, MirBlock *block)
{
    g_string_append(text, MACHINE_LIVE_INS);
    for (guint i = 0; i < mir_block_count_live_ins(block); i++) {
        guint64 lanes = 0;
        gsize start = g_string_append(text, i ? ", " : "")->len;
        mir_register_print(body->code, mir_block_get_live_in(block, i, &lanes), text);
        add_ref(name_entity(body, (Name){text->str + start, text->len - start}), start,
                text->len - start, PHISTEP_REF_WEAK);
        if (lanes != G_MAXUINT64)
            g_string_append_printf(text, ":0x%016" G_GINT64_MODIFIER "X", lanes);
    }
}

/* ---- Instructions ---- */

/* LLVM would list the registers, where a .mir file has the name of the set. */
static void name_mask(MirInstr *instr)
{
    const char *name = mir_instr_get_mask_name(instr);
    const char *start = name ? strstr(text->str, " " MACHINE_MASK " ") : NULL;

    if (start) {
        g_autofree char *lower = g_ascii_strdown(name, -1);
        gssize offset = start + 1 - text->str;
        g_string_insert(g_string_erase(text, offset, (gssize)strcspn(start, ">")), offset, lower);
    }
}

static Entity *find_global(MirInstr *instr, Name name)
{
    for (guint i = 0; i < mir_instr_count_operands(instr); i++) {
        Entity *global = value_find_entity(mir_instr_get_global(instr, i));
        const char *label = global ? entity_label(global) : "";
        if (strlen(label) == name.length && strncmp(label, name.text, name.length) == 0)
            return global;
    }
    return NULL;
}

static Entity *find_block(MachineBody *body, Name name)
{
    const char *number = name.text + strlen("%bb.");
    MirBlock *block = g_str_has_prefix(name.text, "%bb.") && g_ascii_isdigit(*number)
                          ? mir_function_find_block(body->code, strtoul(number, NULL, 10))
                          : NULL;

    return block ? object_entity(object_new(block, OBJECT_BLOCK)) : NULL;
}

static void print_instr(MachineBody *body, MirInstr *instr)
{
    mir_instr_print(instr, text);
    name_mask(instr);
    escape_from(0);

    gboolean only_mentions = mir_instr_get_traits(instr) & MIR_ONLY_MENTIONS;
    for (Name name = {text->str}; name_next(&name);) {
        gsize start = name.text - text->str;
        Entity *named = NULL;
        if (name_is_register(name))
            add_ref(name_entity(body, name), start, name.length,
                    only_mentions ? PHISTEP_REF_WEAK : PHISTEP_REF_VALUE);
        else if (name_is_stack_slot(name))
            add_ref(name_entity(body, name), start, name.length, PHISTEP_REF_WEAK);
        else if (*name.text == '@' && (named = find_global(instr, name)))
            add_ref(named, start, name.length, PHISTEP_REF_GLOBAL);
        else if ((named = find_block(body, name)))
            add_ref(named, start, name.length, PHISTEP_REF_BLOCK);
    }
}

static void render_instr(MirInstr *instr, PhistepRow *row)
{
    MachineBody *body = machine_body_of_block(mir_instr_get_block(instr));
    const char *assembly = body->assembly ? g_hash_table_lookup(body->assembly, instr) : NULL;
    MirTraits traits = mir_instr_get_traits(instr);
    SourceLine source = source_line_at(mir_instr_get_location(instr));

    row->flags = (traits & MIR_PHI ? PHISTEP_ROW_PHI : 0) |
                 (traits & MIR_TERMINATOR ? PHISTEP_ROW_TERMINATOR : 0);
    row->source_file = source.file;
    row->source_line = source.line;
    if (assembly) {
        row->dialect = DIALECT_ASSEMBLY;
        g_string_append(text, assembly);
    } else {
        print_instr(body, instr);
    }
}

static void render_header(Entity *function, PhistepRow *row)
{
    if (!function->is_recorded)
        function_root.dialect->render_row(function); /* which announces its demangled name */
    row->flags = PHISTEP_ROW_DEFINITION;
    row->name_start = g_string_append(text, MACHINE_HEADER)->len;
    row->name_length = g_string_append(text, entity_label(function))->len - row->name_start;
}

const PhistepRow *machine_render_row(Entity *entity)
{
    static PhistepRow row;
    ObjectKind kind = object_get_kind(entity->object);
    gpointer address = object_get_address(entity->object);

    text = g_string_truncate(text ?: g_string_new(NULL), 0);
    refs = g_array_set_size(refs ?: g_array_new(FALSE, FALSE, sizeof(PhistepRef)), 0);
    row = (PhistepRow){.id = entity_id(entity), .level = entity->level, .dialect = DIALECT_MACHINE};
    if (kind == OBJECT_INSTR) {
        render_instr(address, &row);
    } else if (kind == OBJECT_SUCCESSORS) {
        print_successors(address);
    } else if (kind == OBJECT_LIVE_INS) {
        print_live_ins(machine_body_of_block(address), address);
    } else if (kind == OBJECT_BLOCK) {
        print_label(address);
        row.name_length = text->len;
    } else {
        render_header(entity, &row);
    }
    if (!entity->is_recorded)
        entity->inserted_in = open_step.serial;
    row.text = text->str;
    row.refs = (PhistepRef *)refs->data;
    row.n_refs = refs->len;
    return &row;
}

/* ---- Assembly ---- */

static GHashTable *printed; /* of the function that the printer is at */

/* With debug info, most instructions come after a line number and labels. */
static gboolean is_for_debugger(const char *line)
{
    return g_str_has_prefix(line, ".loc ") || g_str_has_prefix(line, ".cv_") ||
           g_str_has_prefix(line, ".file ") ||
           (g_str_has_suffix(line, ":") && g_str_has_prefix(line + strspn(line, ".L$"), "tmp"));
}

/* With one space between them. */
static void append_words(const char *at, const char *end)
{
    gsize start = text->len;
    char *first = g_string_set_size(text, start + (end - at))->str + start;
    char *out = first;

    for (; at < end; at++) {
        if (!g_ascii_isspace(*at))
            *out++ = *at;
        else if (out > first && out[-1] != ' ')
            *out++ = ' ';
    }
    g_string_truncate(text, start + (out - first) - (out > first && out[-1] == ' '));
}

void machine_note_assembly(MirInstr *instr, const char *lines, gsize length)
{
    text = g_string_truncate(text ?: g_string_new(NULL), 0);
    for (const char *at = lines, *end = lines + length; at < end; at++) {
        const char *line_end = memchr(at, '\n', end - at) ?: end;
        gsize before = text->len;
        gsize start = g_string_append(text, before ? "\n  " : "")->len;
        append_words(at, line_end);
        at = line_end;
        escape_from(start);
        if (text->len == start || is_for_debugger(text->str + start))
            g_string_truncate(text, before);
    }
    printed = printed ?: g_hash_table_new_full(NULL, NULL, NULL, g_free);
    if (text->len > 0)
        g_hash_table_insert(printed, instr, g_strdup(text->str));
}

void machine_show_assembly(MachineBody *body)
{
    body->assembly = g_steal_pointer(&printed);
    for (Entity *block = body->function->first_child; body->assembly && block;
         block = block->next) {
        for (Entity *row = block->first_child; row; row = row->next) {
            if (object_get_kind(row->object) == OBJECT_SUCCESSORS)
                continue;
            if (g_hash_table_contains(body->assembly, object_get_address(row->object)))
                entity_mark(row, STALE_TEXT);
            else
                entity_condemn(row);
        }
    }
}
