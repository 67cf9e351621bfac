#include "worker/llvm-ir/text/rows.h"

#include "worker/llvm-ir/focus.h"
#include "worker/llvm-ir/source-lines.h"
#include "worker/llvm-ir/text/demangle.h"
#include "worker/llvm-ir/text/labels.h"
#include "worker/llvm-ir/text/templates.h"

enum { LOCATION_KIND = 0 }; /* !dbg */

typedef struct {
    GString *text;
    const char *separator;
} Attachments;

static void append_attachment(guint kind, LLVMMetadataRef node, gpointer data)
{
    Attachments *attachments = data;

    if (kind == LOCATION_KIND && bridge_hides_locations)
        return;
    append_attachment_name(g_string_append(attachments->text, attachments->separator), kind);
    append_metadata(g_string_append_c(attachments->text, ' '), node);
}

static PhistepRowFlags flags_of(const Entity *entity)
{
    LLVMValueRef value = entity->object;

    if (entity->level == PHISTEP_LEVEL_FUNCTION)
        return LLVMIsDeclaration(value) ? 0 : PHISTEP_ROW_DEFINITION;
    if (entity->level != PHISTEP_LEVEL_INSTRUCTION)
        return 0;
    return (LLVMIsAPHINode(value) ? PHISTEP_ROW_PHI : 0) |
           (LLVMIsATerminatorInst(value) ? PHISTEP_ROW_TERMINATOR : 0) |
           (LLVMIsAInvokeInst(value) ? PHISTEP_ROW_INVOKE : 0) |
           (bridge_is_eh_pad(value) ? PHISTEP_ROW_EH_PAD : 0);
}

const PhistepRow *render_row(Entity *entity)
{
    static GString *text;
    static GArray *refs;
    static PhistepRow row;

    text = g_string_truncate(text ?: g_string_new(NULL), 0);
    refs = g_array_set_size(refs ?: g_array_new(FALSE, FALSE, sizeof(PhistepRef)), 0);
    row = (PhistepRow){.id = entity_id(entity), .level = entity->level, .flags = flags_of(entity)};

    if (entity->level >= PHISTEP_LEVEL_FUNCTION) {
        g_autofree char *demangled = entity->is_recorded ? NULL : demangle_announce(entity->object);
        focus_note_name(entity, demangled);
        focus_note_name(entity, LLVMGetValueName2(entity->object, &(gsize){0}) ?: "");
        focus_note_name(entity, entity_label(entity)); /* it may have only a number */
    }

    Printed printed = {text, refs};
    if (entity->level == PHISTEP_LEVEL_BLOCK)
        printed.name_length = g_string_append(text, entity_label(entity))->len;
    else
        print_entity(entity, &printed);
    if (entity->level == PHISTEP_LEVEL_INSTRUCTION)
        bridge_visit_attachments(entity->object, append_attachment, &(Attachments){text, ", "});
    else if (row.flags & PHISTEP_ROW_DEFINITION)
        bridge_visit_attachments(entity->object, append_attachment, &(Attachments){text, " "});

    SourceLine source = entity->level == PHISTEP_LEVEL_INSTRUCTION ? source_line_of(entity->object)
                                                                   : (SourceLine){0};
    row.source_file = source.file;
    row.source_line = source.line;
    row.text = text->str;
    row.refs = (PhistepRef *)refs->data;
    row.n_refs = refs->len;
    row.name_start = printed.name_start;
    row.name_length = printed.name_length;
    return &row;
}

static void separate(GString *out)
{
    if (out->str[out->len - 1] != '(')
        g_string_append(out, ", ");
}

static void append_typed_value(LLVMValueRef value, gpointer out)
{
    separate(out);
    print_type(LLVMTypeOf(value), out);
    print_operand(value, g_string_append_c(out, ' '));
}

static void append_record(const char *keyword, const LLVMMetadataRef *operands, guint n_operands,
                          gpointer data)
{
    GString *out = g_string_append(data, "#dbg_");

    g_string_append_c(g_string_append(out, keyword), '(');
    for (guint i = 0; i < n_operands; i++) {
        if (bridge_is_argument_list(operands[i])) {
            separate(out);
            g_string_append(out, "!DIArgList(");
            bridge_visit_wrapped_values(operands[i], append_typed_value, out);
            g_string_append_c(out, ')');
        } else if (!bridge_visit_wrapped_values(operands[i], append_typed_value, out)) {
            separate(out);
            append_metadata(out, operands[i]);
        }
    }
    g_string_append(out, ")\n");
}

const char *render_debug_records(gpointer instruction)
{
    static GString *text;

    text = g_string_truncate(text ?: g_string_new(NULL), 0);
    bridge_visit_debug_records(instruction, append_record, text);
    return text->str;
}
