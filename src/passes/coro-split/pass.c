/* explain-coro-split: turns a switch-lowered coroutine into ordinary functions.
 *
 * A coroutine returns to its caller at each suspend point, and its registers and stack are gone by
 * the time it is resumed. So what it needs afterwards goes into a frame on the heap, along with the
 * number of the suspend point. The function is then copied, and each copy starts with a switch on
 * that number.
 *
 * The fix that this re-enacts is the choice of where to spill a PHI: see spill.c.
 */
#include "passes/coro-split/phases.h"
#include "passes/passes.h"

static bool split(LLVMValueRef function, PhiPolicy policy)
{
    g_autoptr(Coroutine) coroutine = coroutine_new(function);
    LLVMValueRef parts[N_PARTS];

    if (!accept_coroutine(coroutine))
        return false;

    prepare_coroutine(coroutine);
    find_crossings(coroutine);
    place_locals(coroutine);
    lay_out_frame(coroutine);
    move_locals_to_frame(coroutine);
    spill_and_reload(coroutine, policy);
    cut_suspends(coroutine);
    for (PartKind kind = 0; kind < N_PARTS; kind++)
        parts[kind] = create_part(coroutine, kind);
    finish_ramp(coroutine, parts);
    narrate_frame(NULL, NULL, 0);
    return true;
}

static bool run(LLVMModuleRef module, bool before_fix)
{
    g_autoptr(GPtrArray) functions = g_ptr_array_new(); /* splitting adds more */
    bool changed = false;

    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function))
        if (!LLVMIsDeclaration(function))
            g_ptr_array_add(functions, function);

    for (guint i = 0; i < functions->len; i++)
        changed |= split(functions->pdata[i], before_fix ? STRAIGHT_AFTER_PHI : AFTER_ALL_PHIS);
    return changed;
}

const ExplainedPass explained_coro_split = {
    .name = "explain-coro-split",
    .description = N_("Spill what lives across a suspend point, and split the coroutine"),
    .run_on_module = run,
};
