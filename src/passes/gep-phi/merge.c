/* Merging a GEP of a GEP into one. */
#include "passes/common/insertion.h"
#include "passes/common/ir-extras.h"
#include "passes/common/values.h"
#include "passes/gep-phi/gep-phi.h"

/* The merged GEP, which starts from the inner one's base. */
typedef struct {
    LLVMTypeRef type;
    GPtrArray *indices;
} Merged;

/* In `why`, {0} is the outer GEP and {1} the inner. */
typedef struct {
    bool (*fits)(LLVMValueRef outer, LLVMValueRef inner);
    void (*merge)(IrBuilder *builder, LLVMValueRef outer, LLVMValueRef inner, Merged *merged);
    const char *why;
} Method;

static void take_indices(Merged *merged, LLVMValueRef gep, int first_operand)
{
    for (int i = first_operand; i < LLVMGetNumOperands(gep); i++)
        g_ptr_array_add(merged->indices, LLVMGetOperand(gep, i));
}

/* gep T, (gep T, p, a), b, ...  =  gep T, p, a + b, ... */
static bool has_same_stride(LLVMValueRef outer, LLVMValueRef inner)
{
    return LLVMGetNumIndices(inner) == 1 && LLVMGetNumIndices(outer) >= 1 &&
           LLVMGetGEPSourceElementType(inner) == LLVMGetGEPSourceElementType(outer);
}

/* A GEP sign-extends its indices first. Added in a narrower type, they could wrap. */
static LLVMValueRef widen_first_index(IrBuilder *builder, LLVMValueRef gep)
{
    LLVMValueRef index = LLVMGetOperand(gep, 1);
    g_autofree char *name = value_derive_name(index, "offset");
    return LLVMBuildIntCast2(builder, index, ir_gep_index_type(gep), true, name);
}

static void add_indices(IrBuilder *builder, LLVMValueRef outer, LLVMValueRef inner, Merged *merged)
{
    g_autofree char *name = value_derive_name(outer, "sum");
    LLVMValueRef first = widen_first_index(builder, inner);
    LLVMValueRef second = widen_first_index(builder, outer);

    merged->type = LLVMGetGEPSourceElementType(inner);
    g_ptr_array_add(merged->indices, LLVMBuildAdd(builder, first, second, name));
    take_indices(merged, outer, 2);
}

/* gep U, (gep T, p, a, ...), 0, b, ...  =  gep T, p, a, ..., b, ...  if the inner GEP selects a U
 */
static bool goes_deeper(LLVMValueRef outer, LLVMValueRef inner)
{
    return LLVMGetNumIndices(inner) >= 1 && LLVMGetNumIndices(outer) >= 1 &&
           LLVMIsNull(LLVMGetOperand(outer, 1)) &&
           ir_gep_result_element_type(inner) == LLVMGetGEPSourceElementType(outer);
}

static void join_indices(IrBuilder *builder, LLVMValueRef outer, LLVMValueRef inner, Merged *merged)
{
    merged->type = LLVMGetGEPSourceElementType(inner);
    take_indices(merged, inner, 1);
    take_indices(merged, outer, 2);
}

static bool has_constant_offsets(LLVMValueRef outer, LLVMValueRef inner)
{
    return ir_gep_constant_offset(outer) && ir_gep_constant_offset(inner);
}

static void add_bytes(IrBuilder *builder, LLVMValueRef outer, LLVMValueRef inner, Merged *merged)
{
    merged->type = LLVMInt8TypeInContext(LLVMGetTypeContext(LLVMTypeOf(outer)));
    g_ptr_array_add(merged->indices,
                    LLVMConstAdd(ir_gep_constant_offset(inner), ir_gep_constant_offset(outer)));
}

static const Method methods[] = {
    {goes_deeper, join_indices,
     N_("{0} starts with index 0, so it only goes deeper into what {1} selects. One GEP can take "
        "both lists of indices. A flag stays only if it is sure to hold of the whole step.")},
    {has_same_stride, add_indices,
     N_("{1} and {0} step over the same type, so one GEP can take the sum of their indices. A flag "
        "stays only if it is sure to hold of the whole step.")},
    {has_constant_offsets, add_bytes,
     N_("{1} and {0} each add a fixed number of bytes, so one GEP can add the total. A flag stays "
        "only if it is sure to hold of the whole step.")},
};

/* Both must promise a flag. Even then nusw does not survive alone: two offsets that each fit may
 * overflow when added. With inbounds they cannot, as both ends lie in one object. */
static LLVMGEPNoWrapFlags merge_flags(LLVMValueRef outer, LLVMValueRef inner)
{
    LLVMGEPNoWrapFlags flags = LLVMGEPGetNoWrapFlags(outer) & LLVMGEPGetNoWrapFlags(inner);
    return flags & LLVMGEPFlagInBounds ? flags : flags & ~LLVMGEPFlagNUSW;
}

static void rewrite_in_place(Combiner *combiner, LLVMValueRef outer, LLVMValueRef inner,
                             const Merged *merged)
{
    LLVMGEPSetNoWrapFlags(outer, merge_flags(outer, inner));
    LLVMSetOperand(outer, 0, LLVMGetOperand(inner, 0));
    for (guint i = 0; i < merged->indices->len; i++)
        LLVMSetOperand(outer, 1 + i, merged->indices->pdata[i]);
    combiner_push_changed(combiner, outer);
    combiner_push_released(combiner, inner);
}

/* An instruction cannot gain or lose operands, so a GEP of another shape is a new one. */
static void replace(Combiner *combiner, IrBuilder *builder, LLVMValueRef outer, LLVMValueRef inner,
                    const Merged *merged)
{
    LLVMValueRef gep = LLVMBuildGEPWithNoWrapFlags(
        builder, merged->type, LLVMGetOperand(inner, 0), (LLVMValueRef *)merged->indices->pdata,
        merged->indices->len, "", merge_flags(outer, inner));
    if (LLVMIsAInstruction(gep))
        ir_take_name(gep, outer);
    combiner_replace(combiner, outer, gep);
}

static void merge(Combiner *combiner, LLVMValueRef outer, LLVMValueRef inner, const Method *method)
{
    g_autoptr(IrBuilder) builder = insertion_builder(insertion_before(outer), outer);
    g_autoptr(GPtrArray) indices = g_ptr_array_new();
    Merged merged = {.indices = indices};
    Narration narration = {
        .rule = "fold-gep-of-gep",
        .summary = N_("Merge {1} into {0}"),
        .why = method->why,
        .words = {say(outer), say(inner)},
        .subjects = &inner,
        .n_subjects = 1,
    };

    method->merge(builder, outer, inner, &merged);
    if (merged.type == LLVMGetGEPSourceElementType(outer) &&
        indices->len == LLVMGetNumIndices(outer)) {
        rewrite_in_place(combiner, outer, inner, &merged);
    } else {
        replace(combiner, builder, outer, inner, &merged);
        narration.point = N_("in the place of the outer GEP");
    }
    narrate(&narration);
}

static const Method *choose_method(LLVMValueRef outer, LLVMValueRef inner)
{
    for (guint i = 0; i < G_N_ELEMENTS(methods); i++)
        if (methods[i].fits(outer, inner))
            return &methods[i];
    return NULL;
}

static const char *find_obstacle(LLVMValueRef outer, LLVMValueRef inner)
{
    if (LLVMGetTypeKind(LLVMTypeOf(outer)) != LLVMPointerTypeKind)
        return N_("{0} computes a vector of addresses. This pass only merges single ones.");
    if (!choose_method(outer, inner))
        return N_("{1} and {0} step over different types, and not both by a fixed amount, so no "
                  "one list of indices describes both.");
    if (!value_only_user(inner) && !has_constant_offsets(outer, inner))
        return N_("{1} has other uses, so it would stay, and not all of the offset is constant. "
                  "Merging would repeat work in {0} and save none.");
    return NULL;
}

bool fold_gep_of_gep(Combiner *combiner, LLVMValueRef outer)
{
    if (!LLVMIsAGetElementPtrInst(outer) || !LLVMIsAGetElementPtrInst(LLVMGetOperand(outer, 0)))
        return false;

    LLVMValueRef inner = LLVMGetOperand(outer, 0);
    const char *obstacle = find_obstacle(outer, inner);
    if (obstacle)
        return combiner_decline(combiner, &(Narration){
                                              .rule = "decline-gep-of-gep",
                                              .summary = N_("Do not merge {1} into {0}"),
                                              .why = obstacle,
                                              .words = {say(outer), say(inner)},
                                              .subjects = (LLVMValueRef[]){outer, inner},
                                              .n_subjects = 2,
                                          });

    merge(combiner, outer, inner, choose_method(outer, inner));
    return true;
}
