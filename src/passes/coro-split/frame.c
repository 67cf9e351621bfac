/* The frame's layout:
 *
 *     resume function | destroy function | promise | locals and spills | resume index
 *
 * The first three are fixed by the ABI, since callers reach them through the handle.
 */
#include "passes/coro-split/phases.h"

static guint64 align_up(guint64 offset, guint64 alignment)
{
    return (offset + alignment - 1) / alignment * alignment;
}

static LLVMTypeRef bytes_type(const Coroutine *coroutine, guint64 count)
{
    return LLVMArrayType2(LLVMInt8TypeInContext(coroutine->context), count);
}

static Field describe(const Coroutine *coroutine, LLVMTypeRef type, const char *content)
{
    return (Field){FIELD_FIXED,
                   {.type = type,
                    .size = LLVMABISizeOfType(coroutine->target, type),
                    .alignment = LLVMABIAlignmentOfType(coroutine->target, type),
                    .content = content}};
}

static guint64 declared_alignment(LLVMValueRef local)
{
    if (LLVMIsAAllocaInst(local))
        return LLVMGetAlignment(local);

    LLVMValueRef function = LLVMGetParamParent(local);
    guint index = 0;
    while (LLVMGetParam(function, index) != local)
        index++;
    LLVMAttributeRef align =
        LLVMGetEnumAttributeAtIndex(function, index + 1, attribute_kind("align"));
    return align ? LLVMGetEnumAttributeValue(align) : 0;
}

static Field describe_local(const Coroutine *coroutine, LLVMValueRef local, const char *content)
{
    Field field = describe(coroutine, local_type(local), content);
    guint64 alignment = declared_alignment(local);

    /* LLVM would give the type itself its usual alignment, and so another offset. */
    if (alignment && alignment < field.layout.alignment)
        field.layout.type = bytes_type(coroutine, field.layout.size);
    if (alignment)
        field.layout.alignment = alignment;
    field.kind = FIELD_LOCAL;
    field.layout.value = local;
    return field;
}

static Field describe_spill(const Coroutine *coroutine, const Crossing *crossing)
{
    Field field = describe(coroutine, LLVMTypeOf(crossing->value), "{0}");

    field.kind = FIELD_SPILL;
    field.layout.value = crossing->value;
    field.crossing = crossing;
    return field;
}

static void append_field(Coroutine *coroutine, Field field)
{
    guint64 offset = align_up(coroutine->frame_size, field.layout.alignment);
    guint64 natural = LLVMABIAlignmentOfType(coroutine->target, field.layout.type);

    /* A struct type pads for its members' types, but knows nothing of an alloca's `align`. */
    if (offset != align_up(coroutine->frame_size, natural))
        append_field(coroutine,
                     describe(coroutine, bytes_type(coroutine, offset - coroutine->frame_size),
                              N_("padding")));

    field.layout.offset = offset;
    g_array_append_val(coroutine->fields, field);
    coroutine->frame_size = offset + field.layout.size;
    coroutine->frame_alignment = MAX(coroutine->frame_alignment, field.layout.alignment);
}

/* A module without a target aligns i64 to 4 bytes, though it prefers 8. Going by the preference too
 * keeps the offsets the same on the machine that later runs it. */
static guint64 rank(const Field *field, LLVMTargetDataRef target)
{
    return field->layout.alignment << 16 | LLVMPreferredAlignmentOfType(target, field->layout.type);
}

static int compare_alignments(gconstpointer first, gconstpointer second, gpointer target)
{
    guint64 one = rank(first, target);
    guint64 other = rank(second, target);
    return (one < other) - (one > other);
}

static void append_locals_and_spills(Coroutine *coroutine)
{
    g_autoptr(GArray) fields = g_array_new(FALSE, FALSE, sizeof(Field));

    for (guint i = 0; i < coroutine->frame_locals->len; i++) {
        Field field =
            describe_local(coroutine, coroutine->frame_locals->pdata[i], N_("memory of {0}"));
        g_array_append_val(fields, field);
    }
    for (guint i = 0; i < coroutine->crossings->len; i++) {
        const Crossing *crossing = coroutine->crossings->pdata[i];
        if (!is_local(crossing->value)) {
            Field field = describe_spill(coroutine, crossing);
            g_array_append_val(fields, field);
        }
    }
    g_array_sort_with_data(fields, compare_alignments, coroutine->target); /* stable */
    for (guint i = 0; i < fields->len; i++)
        append_field(coroutine, g_array_index(fields, Field, i));
}

static void append_index(Coroutine *coroutine)
{
    guint bits = g_bit_storage(MAX(coroutine->suspends->len, 1) - 1);

    coroutine->index_field = coroutine->fields->len;
    append_field(coroutine, describe(coroutine, LLVMIntTypeInContext(coroutine->context, bits),
                                     N_("resume index")));
}

static void create_frame_type(Coroutine *coroutine)
{
    guint count = coroutine->fields->len;
    g_autofree LLVMTypeRef *types = g_new(LLVMTypeRef, count);
    g_autofree NarrationField *table = g_new(NarrationField, count);
    g_autofree char *name = value_derive_name(coroutine->function, "Frame");

    for (guint i = 0; i < count; i++) {
        table[i] = frame_field(coroutine, i)->layout;
        types[i] = table[i].type;
    }
    coroutine->frame_type = LLVMStructCreateNamed(coroutine->context, name);
    LLVMStructSetBody(coroutine->frame_type, types, count, false);

    g_autofree char *spelling = g_strconcat("%", LLVMGetStructName(coroutine->frame_type), NULL);
    narrate_frame(spelling, table, count);
    narrate(&(Narration){
        .rule = "frame-layout",
        .summary = N_("Lay out {0}"),
        .why = N_("The frame takes {1} bytes and is aligned to {2}. It starts with the two "
                  "functions that a handle can call, and ends with the index of the suspend point. "
                  "Values go in order of falling alignment, which wastes little on padding."),
        .words = {spelling, say_number(coroutine->frame_size),
                  say_number(coroutine->frame_alignment)},
        .function = coroutine->function,
    });
}

static void explain_over_alignment(const Coroutine *coroutine)
{
    for (guint i = 0; i < coroutine->fields->len; i++) {
        const NarrationField *field = &frame_field(coroutine, i)->layout;

        if (field->alignment > LLVMPreferredAlignmentOfType(coroutine->target, field->type))
            narrate(&(Narration){
                .rule = "frame-alignment",
                .summary = N_("Align {0} to {1} bytes"),
                .why = N_("{0} asks for more alignment than its type has. It gets offset {2}, a "
                          "multiple of {1}, and the frame as a whole must be as well aligned."),
                .words = {say(field->value), say_number(field->alignment),
                          say_number(field->offset)},
                .subjects = &field->value,
                .n_subjects = LLVMIsAInstruction(field->value) ? 1 : 0,
                .function = coroutine->function,
                .field_number = i + 1,
            });
    }
}

static void fill_in(const Coroutine *coroutine, const char *intrinsic, guint64 number,
                    const char *why)
{
    g_autoptr(GPtrArray) calls = list_calls(coroutine->flow, intrinsic);

    for (guint i = 0; i < calls->len; i++)
        answer_intrinsic(calls->pdata[i], "frame-size",
                         LLVMConstInt(LLVMTypeOf(calls->pdata[i]), number, false), why);
}

void lay_out_frame(Coroutine *coroutine)
{
    LLVMTypeRef function_pointer = LLVMTypeOf(coroutine->function);

    append_field(coroutine, describe(coroutine, function_pointer, N_("resume function")));
    append_field(coroutine, describe(coroutine, function_pointer, N_("destroy function")));
    if (coroutine->promise)
        append_field(coroutine, describe_local(coroutine, coroutine->promise, N_("promise {0}")));
    append_locals_and_spills(coroutine);
    append_index(coroutine);
    coroutine->frame_size = align_up(coroutine->frame_size, coroutine->frame_alignment);

    create_frame_type(coroutine);
    explain_over_alignment(coroutine);
    fill_in(coroutine, "coro.size", coroutine->frame_size,
            N_("llvm.coro.size stood for the size of the frame, which is now known."));
    fill_in(coroutine, "coro.align", coroutine->frame_alignment,
            N_("llvm.coro.align stood for the alignment of the frame, which is now known."));
}

const Field *frame_field(const Coroutine *coroutine, guint field)
{
    return &g_array_index(coroutine->fields, Field, field);
}

LLVMValueRef build_field_address(const Coroutine *coroutine, IrBuilder *builder, LLVMValueRef frame,
                                 guint field, const char *name)
{
    return LLVMBuildStructGEP2(builder, coroutine->frame_type, frame, field, name);
}

void build_field_store(const Coroutine *coroutine, IrBuilder *builder, guint field,
                       LLVMValueRef value, const char *name)
{
    LLVMBuildStore(builder, value,
                   build_field_address(coroutine, builder, coroutine->begin, field, name));
}
