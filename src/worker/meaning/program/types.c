#include "worker/meaning/program/types.h"

#include "worker/bridge/describe.h"
#include "worker/worker.h"

#include <llvm-c/Target.h>

enum { MOST_LANES = 4096, WIDEST_INTEGER = 1 << 16 };

static void set_float(Type *type, FloatFormat format, guint width)
{
    type->kind = TYPE_FLOAT;
    type->format = format;
    type->width = width;
}

static void classify(Type *type, LLVMTargetDataRef layout)
{
    switch (LLVMGetTypeKind(type->llvm)) {
    case LLVMVoidTypeKind:
    case LLVMLabelTypeKind:
    case LLVMMetadataTypeKind:
        type->kind = TYPE_VOID;
        break;
    case LLVMIntegerTypeKind:
        type->kind = TYPE_INTEGER;
        type->width = LLVMGetIntTypeWidth(type->llvm);
        break;
    case LLVMHalfTypeKind:
        set_float(type, FLOAT_HALF, 16);
        break;
    case LLVMBFloatTypeKind:
        set_float(type, FLOAT_BFLOAT, 16);
        break;
    case LLVMFloatTypeKind:
        set_float(type, FLOAT_SINGLE, 32);
        break;
    case LLVMDoubleTypeKind:
        set_float(type, FLOAT_DOUBLE, 64);
        break;
    case LLVMFP128TypeKind:
        set_float(type, FLOAT_QUAD, 128);
        break;
    case LLVMX86_FP80TypeKind:
        set_float(type, FLOAT_X87, 80);
        break;
    case LLVMPointerTypeKind:
        type->address_space = LLVMGetPointerAddressSpace(type->llvm);
        type->width = LLVMSizeOfTypeInBits(layout, type->llvm);
        type->index_width = bridge_index_width(worker.module, type->address_space);
        if (type->width <= 64 && bridge_is_integral(worker.module, type->address_space))
            type->kind = TYPE_POINTER;
        break;
    case LLVMVectorTypeKind:
        type->kind = TYPE_VECTOR;
        type->scalar = type_of(LLVMGetElementType(type->llvm));
        type->n_members = LLVMGetVectorSize(type->llvm);
        break;
    case LLVMArrayTypeKind:
        type->kind = TYPE_ARRAY;
        type->n_members = LLVMGetArrayLength2(type->llvm);
        break;
    case LLVMStructTypeKind:
        type->kind = type->is_sized ? TYPE_STRUCT : TYPE_OTHER;
        type->n_members = LLVMCountStructElementTypes(type->llvm);
        break;
    default:
        break;
    }
}

/* Returns false if there are too many, or a member is unsupported. */
static bool list_lanes(const Type *type, GArray *lanes)
{
    if (type->kind >= TYPE_INTEGER && type->kind <= TYPE_POINTER)
        g_array_append_val(lanes, ((LaneLayout){type, 0}));
    if (type->n_members > MOST_LANES)
        return false;
    for (guint i = 0; i < type->n_members; i++) {
        guint64 offset = 0;
        const Type *member = type_member(type, i, &offset, NULL);
        if (member->unsupported || lanes->len + member->n_lanes > MOST_LANES)
            return false;
        offset = type->kind == TYPE_VECTOR ? (guint64)i * member->width : offset * 8;
        for (guint j = 0; j < member->n_lanes; j++) {
            LaneLayout lane = {member->lanes[j].type, offset + member->lanes[j].bit_offset};
            g_array_append_val(lanes, lane);
        }
    }
    return true;
}

char *type_print(const Type *type)
{
    char *printed = LLVMPrintTypeToString(type->llvm);
    char *body = printed[0] == '%' ? strstr(printed, " = type ") : NULL;
    char *text = body ? g_strndup(printed, body - printed) : g_strdup(printed);

    LLVMDisposeMessage(printed);
    return text;
}

const Type *type_of(LLVMTypeRef llvm)
{
    static GHashTable *types;

    types = types ?: g_hash_table_new(NULL, NULL);
    Type *type = g_hash_table_lookup(types, llvm);
    if (type || !llvm)
        return type;

    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(worker.module);
    type = g_new(Type, 1);
    *type = (Type){llvm, TYPE_OTHER, .scalar = type, .is_sized = bridge_has_fixed_size(llvm)};
    g_hash_table_insert(types, llvm, type);
    classify(type, layout);
    if (type->is_sized) {
        type->store_size = LLVMStoreSizeOfType(layout, llvm);
        type->size = LLVMABISizeOfType(layout, llvm);
        type->alignment = LLVMABIAlignmentOfType(layout, llvm);
    }

    GArray *lanes = g_array_new(FALSE, FALSE, sizeof(LaneLayout));
    if (type->kind == TYPE_OTHER || type->width > WIDEST_INTEGER || !list_lanes(type, lanes)) {
        g_autofree char *name = type_print(type);
        type->unsupported = g_strdup_printf(_("a value of the type %s"), name);
        g_array_set_size(lanes, 0);
    }
    type->n_lanes = lanes->len;
    type->lanes = (LaneLayout *)g_array_free(lanes, FALSE);
    return type;
}

const Type *type_integer(guint width)
{
    return type_of(LLVMIntTypeInContext(LLVMGetModuleContext(worker.module), width));
}

const Type *type_pointer(void)
{
    return type_of(LLVMPointerTypeInContext(LLVMGetModuleContext(worker.module), 0));
}

bool types_are_big_endian(void)
{
    static int order = -1;

    if (order < 0)
        order = LLVMByteOrder(LLVMGetModuleDataLayout(worker.module));
    return order == LLVMBigEndian;
}

const Type *type_member(const Type *type, guint64 index, guint64 *byte_offset, guint *first_lane)
{
    bool is_struct = type->kind == TYPE_STRUCT;
    const Type *member = type_of(is_struct ? LLVMStructGetTypeAtIndex(type->llvm, index)
                                           : LLVMGetElementType(type->llvm));

    if (byte_offset)
        *byte_offset =
            is_struct
                ? LLVMOffsetOfElement(LLVMGetModuleDataLayout(worker.module), type->llvm, index)
                : index * (type->kind == TYPE_VECTOR ? member->store_size : member->size);
    if (first_lane) {
        *first_lane = is_struct ? 0 : index * member->n_lanes;
        for (guint i = 0; is_struct && i < index; i++)
            *first_lane += type_member(type, i, NULL, NULL)->n_lanes;
    }
    return member;
}
