/* explain-scalarizer: replaces operations on fixed vectors with one scalar operation per lane.
 *
 *   1. Visit each instruction after those that it uses. Scatter the operands that have no lanes
 *      yet (scatter.c), then build its lanes (split-*.c). The vector instruction stays for now.
 *   2. Gather lanes into a vector for whatever was not split (gather.c).
 *   3. Delete the vector instructions, and the lanes that nobody wanted (clean-up.c).
 *
 * After Scalarizer.cpp in LLVM.
 */
#include "passes/scalarizer/scalarizer.h"

#include "passes/common/ir-extras.h"
#include "passes/common/values.h"
#include "passes/narration.h"
#include "passes/passes.h"

enum { MAX_LANES = 1024 };

/* The vector that it makes, else the first that it reads; NULL if it has to do with none. */
static LLVMValueRef find_vector(LLVMValueRef instruction)
{
    if (is_vector(instruction))
        return instruction;
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
        if (is_vector(LLVMGetOperand(instruction, i)))
            return LLVMGetOperand(instruction, i);
    return NULL;
}

static const Splitter *choose_splitter(LLVMValueRef instruction)
{
    const Splitter *(*const kinds[])(LLVMValueRef) = {bitcast_splitter, memory_splitter,
                                                      move_splitter, lane_wise_splitter};
    const Splitter *splitter = NULL;
    for (guint i = 0; i < G_N_ELEMENTS(kinds) && !splitter; i++)
        splitter = kinds[i](instruction);
    return splitter;
}

static bool needs_scatter(const Scalarizer *scalarizer, const Splitter *splitter,
                          LLVMValueRef instruction, guint operand)
{
    return !has_lanes(scalarizer, LLVMGetOperand(instruction, operand)) &&
           (!splitter->reads_operand || splitter->reads_operand(instruction, operand));
}

static const char *find_type_obstacle(LLVMValueRef value)
{
    if (LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMScalableVectorTypeKind)
        return N_("A scalable vector's number of lanes is only known when the program runs.");
    if (count_lanes(value) > MAX_LANES)
        return N_("A vector here has more than {1} lanes, which is too many to write out.");
    return NULL;
}

static const char *find_obstacle(const Scalarizer *scalarizer, const Splitter *splitter,
                                 LLVMValueRef instruction)
{
    const char *why = find_type_obstacle(instruction);
    for (int i = 0; !why && i < LLVMGetNumOperands(instruction); i++)
        why = find_type_obstacle(LLVMGetOperand(instruction, i));
    if (why)
        return why;

    if (!splitter)
        return LLVMIsACallInst(instruction) || LLVMIsATerminatorInst(instruction)
                   ? N_("This call deals in whole vectors. Only an intrinsic that treats each "
                        "lane alone and returns one vector can be split.")
                   : N_("This instruction deals in whole vectors. It has no form for one lane.");
    if (splitter->find_obstacle && (why = splitter->find_obstacle(scalarizer, instruction)))
        return why;

    if (is_vector(instruction) &&
        insertion_after_definition(instruction, AFTER_ALL_PHIS).state != INSERTION_READY)
        return N_("Nothing may be inserted after {0}, so its lanes could not be gathered again.");
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
        if (needs_scatter(scalarizer, splitter, instruction, i) &&
            insertion_after_definition(LLVMGetOperand(instruction, i), AFTER_ALL_PHIS).state ==
                INSERTION_IMPOSSIBLE)
            return N_("An operand's lanes cannot be extracted: there is no one place after its "
                      "definition where an instruction may go.");
    return NULL;
}

static void decline(LLVMValueRef instruction, const char *why)
{
    narrate(&(Narration){
        .rule = "decline-split",
        .summary = N_("Keep {0} whole here"),
        .why = why,
        .words = {say(find_vector(instruction)), say_number(MAX_LANES)},
        .subjects = &instruction,
        .n_subjects = 1,
    });
}

/* Builds the lanes of `shape`, which is the instruction or the vector that it stores. */
static GPtrArray *build_lanes(Scalarizer *scalarizer, const Splitter *splitter,
                              LLVMValueRef instruction, LLVMValueRef shape)
{
    LLVMValueRef above = LLVMGetPreviousInstruction(instruction);
    g_autoptr(IrBuilder) builder = insertion_builder(insertion_before(instruction), instruction);
    GPtrArray *lanes = g_ptr_array_new();

    for (guint i = 0; i < count_lanes(shape); i++) {
        g_autofree char *name = value_derive_name(shape, "i%u", i);
        g_ptr_array_add(lanes, splitter->build(&(Lane){scalarizer, instruction, builder, i, name}));
    }

    Batch batch = {say(shape), g_ptr_array_new()};
    LLVMValueRef made = above ? LLVMGetNextInstruction(above)
                              : LLVMGetFirstInstruction(LLVMGetInstructionParent(instruction));
    for (; made != instruction; made = LLVMGetNextInstruction(made))
        if (!LLVMIsAStoreInst(made))
            g_ptr_array_add(batch.instructions, made);
    g_array_append_val(scalarizer->batches, batch);
    return lanes;
}

static void split(Scalarizer *scalarizer, const Splitter *splitter, LLVMValueRef instruction)
{
    LLVMValueRef first_operand = LLVMGetOperand(instruction, 0);
    LLVMValueRef shape = LLVMIsAStoreInst(instruction) ? first_operand : instruction;
    Narration narration = {
        .rule = splitter->rule,
        .summary = splitter->summary,
        .why = splitter->why,
        .words = {say(shape), say_number(count_lanes(shape)), say_type(lane_type(shape)),
                  say(first_operand)},
    };
    LLVMValueRef above = LLVMGetPreviousInstruction(instruction);
    g_autoptr(GPtrArray) lanes = build_lanes(scalarizer, splitter, instruction, shape);

    narration.words[4] = shape == instruction ? say_all(lanes) : NULL;
    if (LLVMGetPreviousInstruction(instruction) != above)
        narration.point = LLVMIsAPHINode(instruction)
                              ? insertion_before(instruction).phrase
                              : N_("just before the instruction that is being split");
    if (is_vector(instruction)) {
        narration.subjects = &instruction;
        narration.n_subjects = 1;
        narrate(&narration);
        set_lanes(scalarizer, instruction, lanes);
        return;
    }

    /* A scalar or a store needs no gathering, so it can go at once. */
    if (shape == instruction)
        LLVMReplaceAllUsesWith(instruction, lanes->pdata[0]);
    ir_erase(instruction);
    narrate(&narration);
}

static bool visit(Scalarizer *scalarizer, LLVMValueRef instruction)
{
    if (!find_vector(instruction) || LLVMIsAReturnInst(instruction))
        return false;

    const Splitter *splitter = choose_splitter(instruction);
    const char *obstacle = find_obstacle(scalarizer, splitter, instruction);
    if (obstacle) {
        decline(instruction, obstacle);
        return false;
    }

    for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
        if (needs_scatter(scalarizer, splitter, instruction, i))
            scatter(scalarizer, LLVMGetOperand(instruction, i), instruction);
    split(scalarizer, splitter, instruction);
    return true;
}

static void clear_batch(gpointer batch)
{
    g_ptr_array_unref(((Batch *)batch)->instructions);
}

static bool run(LLVMValueRef function, bool before_fix)
{
    g_autoptr(GPtrArray) instructions = values_in_flow_order(function);
    g_autoptr(Flow) flow = flow_new(function);
    g_autoptr(GHashTable) lanes =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) originals = g_ptr_array_new();
    g_autoptr(GHashTable) is_doomed = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) batches = g_array_new(FALSE, FALSE, sizeof(Batch));
    PhiPolicy policy = before_fix ? STRAIGHT_AFTER_PHI : AFTER_ALL_PHIS;
    Scalarizer scalarizer = {policy, flow, lanes, originals, is_doomed, batches};
    bool changed = false;

    g_array_set_clear_func(batches, clear_batch);
    for (guint i = 0; i < instructions->len; i++)
        changed |= visit(&scalarizer, instructions->pdata[i]);
    gather_vectors(&scalarizer);
    clean_up(&scalarizer);
    return changed;
}

const ExplainedPass explained_scalarizer = {
    .name = "explain-scalarizer",
    .description = N_("Splits operations on vectors into one operation per lane"),
    .run_on_function = run,
};
