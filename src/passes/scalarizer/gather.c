/* Gather: putting lanes back together for the instructions that were not split. */
#include "passes/common/edges.h"
#include "passes/common/ir-extras.h"
#include "passes/common/values.h"
#include "passes/narration.h"
#include "passes/scalarizer/scalarizer.h"

static GPtrArray *list_surviving_uses(const Scalarizer *scalarizer, LLVMValueRef vector)
{
    GPtrArray *uses = g_ptr_array_new();
    for (LLVMUseRef use = LLVMGetFirstUse(vector); use; use = LLVMGetNextUse(use))
        if (!g_hash_table_contains(scalarizer->is_doomed, LLVMGetUser(use)))
            g_ptr_array_add(uses, use);
    return uses;
}

static LLVMValueRef build_vector(const Scalarizer *scalarizer, LLVMValueRef vector,
                                 InsertionPoint point)
{
    g_autoptr(IrBuilder) builder = insertion_builder(point, vector);
    LLVMValueRef whole = LLVMGetPoison(LLVMTypeOf(vector));

    for (guint i = 0; i < count_lanes(vector); i++) {
        g_autofree char *name = value_derive_name(vector, "upto%u", i);
        LLVMValueRef lane = lane_of(scalarizer, vector, i);
        if (!LLVMIsPoison(lane))
            whole = LLVMBuildInsertElement(builder, whole, lane, lane_index(vector, i), name);
    }
    return whole;
}

static bool is_misplaced(InsertionPoint point)
{
    LLVMValueRef row = point.before;
    while (row && !LLVMIsAPHINode(row) && !is_exception_pad(row))
        row = LLVMGetNextInstruction(row);
    return row;
}

static const char *explain_gather(const Scalarizer *scalarizer, InsertionPoint point)
{
    if (scalarizer->scatter_policy == STRAIGHT_AFTER_PHI && is_misplaced(point))
        return N_("{0} is still needed whole, so it is rebuilt at the block's first non-PHI. But "
                  "the stray extracts have pulled that point up, above rows that must come first. "
                  "The extracts will die; these insertelements will stay.");
    return N_("An instruction that was not split still needs {0} whole, so a chain of "
              "insertelements rebuilds it from its lanes.");
}

static void gather(const Scalarizer *scalarizer, LLVMValueRef vector)
{
    g_autoptr(GPtrArray) uses = list_surviving_uses(scalarizer, vector);
    if (uses->len == 0)
        return;

    InsertionPoint point = insertion_after_definition(vector, AFTER_ALL_PHIS);
    const char *why = explain_gather(scalarizer, point);
    LLVMValueRef whole = build_vector(scalarizer, vector, point);

    for (guint i = 0; i < uses->len; i++)
        ir_use_set(uses->pdata[i], whole);
    ir_redirect_debug_records(vector, whole);
    narrate(&(Narration){
        .rule = "gather",
        .summary = N_("Gather the lanes of {0} into {1}"),
        .why = LLVMIsAConstant(whole) ? N_("An instruction that was not split still needs {0} "
                                           "whole. Its lanes are constants, so it is one too.")
                                      : why,
        .point = LLVMIsAConstant(whole) ? NULL : point.phrase,
        .words = {say(vector), say(whole)},
    });
}

void gather_vectors(const Scalarizer *scalarizer)
{
    for (guint i = 0; i < scalarizer->originals->len; i++)
        gather(scalarizer, scalarizer->originals->pdata[i]);
}
