/* Rebuilds the PHIs whose edges now pass through Flow blocks. A PHI picks its value by the edge
 * that control came by, so each Flow block on the way needs a PHI to hand that value on. */
#include "passes/common/ir-extras.h"
#include "passes/common/values.h"
#include "passes/narration.h"
#include "passes/ssa/updater.h"
#include "passes/structurizecfg/phases.h"
#include "passes/structurizecfg/rewire.h"

static LLVMValueRef value_on(Wire wire, guint stop, LLVMValueRef phi)
{
    const Route *route = wire_find_route(wire, stop);

    if (!route)
        return LLVMGetPoison(LLVMTypeOf(phi));
    if (wire.from->inputs)
        return route->value;
    return LLVMGetIncomingValue(phi, ir_phi_find_block(phi, wire.from->block));
}

static void carry_value(Junction *flow, guint stop, LLVMValueRef phi, GPtrArray *phis)
{
    Route *route = wire_find_route(junction_wire(flow), stop);
    const Wire *inputs = (Wire *)flow->inputs->data;

    if (flow->inputs->len == 1) {
        route->value = value_on(inputs[0], stop, phi);
        return;
    }

    g_autofree char *name = value_derive_name(phi, "%s", LLVMGetBasicBlockName(flow->block));
    bool all_bound = true;
    route->value = ssa_add_phi(flow->block, LLVMTypeOf(phi), name);
    g_ptr_array_add(phis, route->value);
    for (guint i = 0; i < flow->inputs->len; i++) {
        phi_add_input(route->value, value_on(inputs[i], stop, phi), inputs[i].from->block);
        all_bound &= wire_find_route(inputs[i], stop) != NULL;
    }
    narrate(&(Narration){
        .rule = "carry-value",
        .summary = N_("Carry the value for {0} through {1}"),
        .why = all_bound ? N_("Edges that led to {2} now merge in {1} first, so {3} picks there "
                              "the value that {0} would have picked.")
                         : N_("Edges that led to {2} now pass through {1}, so {3} holds there the "
                              "value that {0} would have picked. On an edge that is not bound for "
                              "{0} nothing will read it, so it is poison."),
        .point = N_("among the PHIs at the top of the block"),
        .words = {say(phi), say_block(flow->block), say_block(LLVMGetInstructionParent(phi)),
                  say(route->value)},
        .subjects = &phi,
        .n_subjects = 1,
    });
}

static void drop_old_inputs(const Junction *flow, guint stop, LLVMValueRef phi)
{
    for (guint i = 0; i < flow->inputs->len; i++) {
        Wire input = g_array_index(flow->inputs, Wire, i);
        if (!input.from->inputs && wire_find_route(input, stop))
            phi_remove_inputs(phi, input.from->block);
    }
}

static void rebuild_phi(const Stop *stop, guint index, LLVMValueRef phi, GPtrArray *phis)
{
    g_autoptr(GPtrArray) predecessors = g_ptr_array_new();

    for (guint i = 0; i < stop->passed->len; i++)
        carry_value(stop->passed->pdata[i], index, phi, phis);
    for (guint i = 0; i < stop->passed->len; i++)
        drop_old_inputs(stop->passed->pdata[i], index, phi);
    for (guint i = 0; i < stop->arrivals->len; i++) {
        Wire arrival = g_array_index(stop->arrivals, Wire, i);
        if (!arrival.from->inputs)
            continue;
        phi_add_input(phi, arrival.routes[0].value, arrival.from->block);
        g_ptr_array_add(predecessors, LLVMBasicBlockAsValue(arrival.from->block));
    }
    narrate(&(Narration){
        .rule = "rebuild-phi",
        .summary = N_("Give {0} its values by way of {1}"),
        .why = N_("A PHI has one input for each edge into its block. Edges that led straight to "
                  "{2} now get there through {1}, and so do their values."),
        .words = {say(phi), say_all(predecessors), say_block(stop->block)},
    });
}

void rebuild_phis(const Plan *plan, GPtrArray *phis)
{
    for (guint index = 0; index < plan->stops->len; index++) {
        const Stop *stop = plan_stop(plan, index);
        LLVMValueRef phi = LLVMGetFirstInstruction(stop->block);
        for (; stop->passed->len > 0 && LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi))
            rebuild_phi(stop, index, phi, phis);
    }
}
