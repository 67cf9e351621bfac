/* Restores the rule that a definition dominates its uses. It breaks where a loop was left from the
 * middle: the way out now leads through the loop's end, which other paths reach as well. */
#include "passes/common/values.h"
#include "passes/narration.h"
#include "passes/ssa/updater.h"
#include "passes/structurizecfg/phases.h"

/* NULL if there are none. */
static GPtrArray *find_stranded_uses(const Flow *flow, LLVMValueRef value)
{
    LLVMBasicBlockRef home = LLVMGetInstructionParent(value);
    GPtrArray *uses = NULL;

    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
        LLVMBasicBlockRef block = ssa_use_block(use);
        if (block == home || !flow_reaches(flow, block) || flow_dominates(flow, home, block))
            continue;
        if (!uses)
            uses = g_ptr_array_new();
        g_ptr_array_add(uses, use);
    }
    return uses;
}

static void reach_uses(const Flow *flow, LLVMValueRef value, const GPtrArray *uses, GPtrArray *phis)
{
    LLVMBasicBlockRef home = LLVMGetInstructionParent(value);
    LLVMBasicBlockRef first_reader = ssa_use_block(uses->pdata[0]);
    g_autofree char *name = value_derive_name(value, "out");
    g_autoptr(SsaUpdater) updater = ssa_updater_new(flow, LLVMTypeOf(value), name);

    ssa_define(updater, home, value);
    /* No use reads a value from an earlier lap, so poison keeps it from being carried round. */
    for (guint i = 0; i < uses->len; i++) {
        guint fork = cfg_dominators_common(flow->dominators, flow_node(flow, home),
                                           flow_node(flow, ssa_use_block(uses->pdata[i])));
        ssa_define(updater, flow->blocks[fork], LLVMGetPoison(LLVMTypeOf(value)));
    }
    for (guint i = 0; i < uses->len; i++)
        ssa_rewrite_use(updater, uses->pdata[i]);

    const GPtrArray *inserted = ssa_inserted_phis(updater);
    g_ptr_array_extend(phis, (GPtrArray *)inserted, NULL, NULL);
    narrate(&(Narration){
        .rule = "rebuild-ssa",
        .summary = N_("Carry {0} out of its loop"),
        .why = N_("The graph now has a path to {2} that skips {1}, so {0} no longer dominates its "
                  "use there. The use gets it through {3}. The predicates never send control "
                  "along that path, so its input is poison."),
        .point = N_("where paths with and without the value meet"),
        .words = {say(value), say_block(home), say_block(first_reader), say_all(inserted)},
        .subjects = &value,
        .n_subjects = 1,
    });
}

void rebuild_ssa(const Flow *flow, GPtrArray *phis)
{
    for (guint node = 0; node < flow->n_blocks; node++) {
        LLVMValueRef value = LLVMGetFirstInstruction(flow->blocks[node]);
        for (; value; value = LLVMGetNextInstruction(value)) {
            g_autoptr(GPtrArray) uses = find_stranded_uses(flow, value);
            if (uses)
                reach_uses(flow, value, uses, phis);
        }
    }
}
