/* Scatter: getting at the lanes of a vector that has not been split. */
#include "passes/common/values.h"
#include "passes/narration.h"
#include "passes/scalarizer/scalarizer.h"

bool is_vector(LLVMValueRef value)
{
    LLVMTypeKind kind = LLVMGetTypeKind(LLVMTypeOf(value));
    return kind == LLVMVectorTypeKind || kind == LLVMScalableVectorTypeKind;
}

guint count_lanes(LLVMValueRef value)
{
    return is_vector(value) ? LLVMGetVectorSize(LLVMTypeOf(value)) : 1;
}

LLVMTypeRef lane_type(LLVMValueRef value)
{
    return is_vector(value) ? LLVMGetElementType(LLVMTypeOf(value)) : LLVMTypeOf(value);
}

LLVMValueRef lane_index(LLVMValueRef vector, guint lane)
{
    return LLVMConstInt(LLVMInt32TypeInContext(LLVMGetTypeContext(LLVMTypeOf(vector))), lane,
                        false);
}

/* A value in unreachable code can be an input of a PHI, but never arrives there. */
static bool is_unreachable(const Scalarizer *scalarizer, LLVMValueRef value)
{
    return LLVMIsAInstruction(value) &&
           !flow_reaches(scalarizer->flow, LLVMGetInstructionParent(value));
}

bool has_lanes(const Scalarizer *scalarizer, LLVMValueRef value)
{
    return !is_vector(value) || LLVMIsAConstant(value) || is_unreachable(scalarizer, value) ||
           g_hash_table_contains(scalarizer->lanes, value);
}

LLVMValueRef lane_of(const Scalarizer *scalarizer, LLVMValueRef value, guint lane)
{
    if (!is_vector(value))
        return value;
    if (LLVMIsAConstant(value))
        return LLVMConstExtractElement(value, lane_index(value, lane));
    if (is_unreachable(scalarizer, value))
        return LLVMGetPoison(lane_type(value));

    const GPtrArray *lanes = g_hash_table_lookup(scalarizer->lanes, value);
    return lanes->pdata[lane];
}

static void make_room(InsertionPoint *point, LLVMValueRef vector)
{
    LLVMBasicBlockRef block = insertion_split(point);
    if (block)
        narrate(&(Narration){
            .rule = "split-edge",
            .summary = N_("Add {0} to hold the lanes of {1}"),
            .why = N_("{1} exists only once its call has returned, and its lanes are needed before "
                      "the next block starts. So the edge between them gets a block."),
            .words = {say_block(block), say(vector)},
        });
}

static const char *explain_scatter(const Scalarizer *scalarizer, LLVMValueRef vector,
                                   LLVMValueRef user)
{
    if (LLVMIsAPHINode(vector) && scalarizer->scatter_policy == STRAIGHT_AFTER_PHI)
        return N_("The lanes of {0} are needed before it has any. Before the fix, the extracts "
                  "went straight after the definition even for a PHI. If another PHI follows, they "
                  "now stand between PHIs, where nothing else may.");
    if (LLVMIsAPHINode(user) && LLVMIsAInstruction(vector))
        return N_("A PHI needs the lanes of {0}, which has not been split, so they are extracted. "
                  "If {0} is split later, as a value that comes round a loop may be, its real "
                  "lanes will take over.");
    return N_("{0} stays a vector, so each lane is extracted from it. That is done once, next to "
              "the definition, where every later use can share the result.");
}

void scatter(Scalarizer *scalarizer, LLVMValueRef vector, LLVMValueRef user)
{
    InsertionPoint point = insertion_after_definition(vector, scalarizer->scatter_policy);
    make_room(&point, vector);

    g_autoptr(IrBuilder) builder = insertion_builder(point, vector);
    GPtrArray *lanes = g_ptr_array_new();
    for (guint i = 0; i < count_lanes(vector); i++) {
        g_autofree char *name = value_derive_name(vector, "e%u", i);
        g_ptr_array_add(lanes,
                        LLVMBuildExtractElement(builder, vector, lane_index(vector, i), name));
    }
    g_hash_table_insert(scalarizer->lanes, vector, lanes);

    Batch batch = {say(vector), g_ptr_array_ref(lanes)};
    g_array_append_val(scalarizer->batches, batch);
    narrate(&(Narration){
        .rule = "scatter",
        .summary = N_("Scatter {0} into its lanes"),
        .why = explain_scatter(scalarizer, vector, user),
        .point = point.phrase,
        .words = {batch.vector},
        .subjects = &user,
        .n_subjects = 1,
    });
}

static void supersede_extracts(Scalarizer *scalarizer, LLVMValueRef vector,
                               const GPtrArray *extracts, const GPtrArray *lanes)
{
    for (guint i = 0; i < extracts->len; i++) {
        LLVMReplaceAllUsesWith(extracts->pdata[i], lanes->pdata[i]);
        g_hash_table_add(scalarizer->is_doomed, extracts->pdata[i]);
    }
    narrate(&(Narration){
        .rule = "use-real-lanes",
        .summary = N_("Use the real lanes of {0} in place of its extracts"),
        .why = N_("A PHI needed the lanes of {0} before it was split, and got {1}. Now it can have "
                  "{2}. The extracts are dead, but stay until the clean-up."),
        .words = {say(vector), say_all(extracts), say_all(lanes)},
    });
}

void set_lanes(Scalarizer *scalarizer, LLVMValueRef vector, GPtrArray *lanes)
{
    const GPtrArray *extracts = g_hash_table_lookup(scalarizer->lanes, vector);
    if (extracts)
        supersede_extracts(scalarizer, vector, extracts, lanes);

    g_hash_table_insert(scalarizer->lanes, vector, g_ptr_array_ref(lanes));
    g_ptr_array_add(scalarizer->originals, vector);
    g_hash_table_add(scalarizer->is_doomed, vector);
}
