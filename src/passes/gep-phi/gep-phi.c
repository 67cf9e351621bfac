/* explain-gep-phi: a small InstCombine that knows only about GEPs and PHIs.
 *
 * Every instruction goes on a worklist. The first rule that fits one rewrites it, and whatever that
 * may have opened up is visited next. No rule changes the control flow.
 *
 * After foldGEPOfPhi, foldPHIArgGEPIntoPHI and visitGEPOfGEP in LLVM.
 */
#include "passes/gep-phi/gep-phi.h"

#include "passes/common/values.h"
#include "passes/passes.h"

static bool visit(Combiner *combiner, LLVMValueRef instruction)
{
    return delete_if_dead(combiner, instruction) || fold_trivial_phi(combiner, instruction) ||
           fold_phi_of_geps(combiner, instruction) || fold_gep_of_phi(combiner, instruction) ||
           fold_gep_of_gep(combiner, instruction);
}

static bool combine_once(Combiner *combiner, LLVMValueRef function)
{
    g_autoptr(GPtrArray) instructions = values_in_flow_order(function);
    bool changed = false;

    for (guint i = instructions->len; i-- > 0;)
        combiner_push(combiner, instructions->pdata[i]);
    for (LLVMValueRef next; (next = combiner_pop(combiner));)
        changed |= visit(combiner, next);
    return changed;
}

static void sum_up(Census before, Census after)
{
    narrate(&(Narration){
        .rule = "sum-up",
        .summary = N_("GEPs: {0} → {1}. Pointers live around a loop: {2} → {3}"),
        .why = after.n_loop_pointers > before.n_loop_pointers
                   ? N_("No rule applies any more. Each pointer that is live around a loop takes a "
                        "register for the whole loop, and now there are more of them.")
                   : N_("No rule applies any more. Each GEP costs an addition, and each pointer "
                        "that is live around a loop takes a register for the whole loop."),
        .words = {say_number(before.n_geps), say_number(after.n_geps),
                  say_number(before.n_loop_pointers), say_number(after.n_loop_pointers)},
    });
}

static bool run(LLVMValueRef function, bool before_fix)
{
    g_autoptr(Combiner) combiner = combiner_new(function, before_fix);
    Census before = census_take(function, combiner->flow);
    bool changed = false;

    while (combine_once(combiner, function))
        changed = true;
    if (before.n_geps > 0 && (changed || combiner->any_declined))
        sum_up(before, census_take(function, combiner->flow));
    return changed;
}

const ExplainedPass explained_gep_phi = {
    .name = "explain-gep-phi",
    .description = N_("Moves GEPs through PHIs and merges them"),
    .run_on_function = run,
};
