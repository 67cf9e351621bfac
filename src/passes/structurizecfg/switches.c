/* Lowers each switch to a chain of tests, one for each block that its cases lead to. */
#include "passes/common/ir-extras.h"
#include "passes/narration.h"
#include "passes/structurizecfg/phases.h"
#include "passes/structurizecfg/rewire.h"

typedef struct {
    LLVMBasicBlockRef to;
    GPtrArray *values;
} Arm;

static void free_arm(gpointer data)
{
    g_ptr_array_unref(((Arm *)data)->values);
    g_free(data);
}

/* A case that goes where the default goes needs no test. */
static GPtrArray *group_cases(LLVMValueRef instruction)
{
    g_autoptr(GHashTable) by_block = g_hash_table_new(NULL, NULL);
    GPtrArray *arms = g_ptr_array_new_with_free_func(free_arm);

    for (unsigned i = 1; i < LLVMGetNumSuccessors(instruction); i++) {
        LLVMBasicBlockRef to = LLVMGetSuccessor(instruction, i);
        if (to == LLVMGetSwitchDefaultDest(instruction))
            continue;
        Arm *arm = g_hash_table_lookup(by_block, to);
        if (!arm) {
            arm = g_memdup2(&(Arm){to, g_ptr_array_new()}, sizeof(Arm));
            g_hash_table_insert(by_block, to, arm);
            g_ptr_array_add(arms, arm);
        }
        g_ptr_array_add(arm->values, ir_switch_case_value(instruction, i));
    }
    return arms;
}

static LLVMValueRef build_test(IrBuilder *builder, LLVMValueRef selector, const Arm *arm)
{
    g_autofree char *name = name_after_block("case", arm->to);
    LLVMValueRef test = NULL;

    for (guint i = 0; i < arm->values->len; i++) {
        LLVMValueRef equal =
            LLVMBuildICmp(builder, LLVMIntEQ, selector, arm->values->pdata[i], name);
        test = test ? LLVMBuildOr(builder, test, equal, name) : equal;
    }
    return test;
}

static LLVMBasicBlockRef add_test_block(LLVMBasicBlockRef previous, const Arm *arm)
{
    g_autofree char *name = name_after_block("test", arm->to);
    return add_block_after(previous, name);
}

/* Returns the block of the last test. */
static LLVMBasicBlockRef build_tests(LLVMValueRef instruction, const GPtrArray *arms)
{
    g_autoptr(IrBuilder) builder = insertion_builder(insertion_before(instruction), instruction);
    LLVMBasicBlockRef first = LLVMGetInstructionParent(instruction);
    LLVMBasicBlockRef block = first;

    for (guint i = 0; i < arms->len; i++) {
        const Arm *arm = arms->pdata[i];
        bool last = i + 1 == arms->len;
        LLVMBasicBlockRef next = last ? LLVMGetSwitchDefaultDest(instruction)
                                      : add_test_block(block, arms->pdata[i + 1]);
        LLVMBuildCondBr(builder, build_test(builder, LLVMGetOperand(instruction, 0), arm), arm->to,
                        next);
        move_phi_inputs(arm->to, first, block);
        if (!last)
            LLVMPositionBuilderAtEnd(builder, block = next);
    }
    if (arms->len == 0)
        LLVMBuildBr(builder, LLVMGetSwitchDefaultDest(instruction));
    return block;
}

static void lower_switch(LLVMValueRef instruction)
{
    LLVMBasicBlockRef block = LLVMGetInstructionParent(instruction);
    LLVMBasicBlockRef fallback = LLVMGetSwitchDefaultDest(instruction);
    const char *selector = say(LLVMGetOperand(instruction, 0));
    g_autoptr(GPtrArray) arms = group_cases(instruction);

    move_phi_inputs(fallback, block, build_tests(instruction, arms));
    LLVMInstructionEraseFromParent(instruction);
    narrate(&(Narration){
        .rule = "lower-switch",
        .summary = N_("Lower the switch in {0}"),
        .why = arms->len == 0
                   ? N_("It goes to {2} whatever {1} is, so a plain branch does the same.")
                   : N_("A predicate is one bit, so a branch may have only two ways to go. {1} is "
                        "now tested for each destination in turn, and {2} is reached when no test "
                        "matches."),
        .words = {say_block(block), selector, say_block(fallback)},
    });
}

bool lower_switches(const Region *region)
{
    bool changed = false;

    for (guint i = 0; i < region->members->len; i++) {
        const Member *member = region_member(region, i);
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(member->block);
        if (!member->inner && LLVMIsASwitchInst(terminator)) {
            lower_switch(terminator);
            changed = true;
        }
    }
    return changed;
}
