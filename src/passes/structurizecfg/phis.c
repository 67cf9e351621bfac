/* Rebuilds the PHIs whose edges now pass through Flow blocks. A PHI picks its value by the edge
 * that control came by, so each Flow block on the way needs a PHI to hand that value on. */
#include "passes/common/values.h"
#include "passes/narration.h"
#include "passes/ssa/updater.h"
#include "passes/structurizecfg/phases.h"
#include "passes/structurizecfg/rewire.h"

/* Where a wire starts at an old block, this takes the value out of the PHI. */
static LLVMValueRef value_on(Wire wire, guint stop, LLVMValueRef phi)
{
    const Route *route = wire_find_route(wire, stop);

    if (!route)
        return LLVMGetPoison(LLVMTypeOf(phi));
    return wire.from->inputs ? route->value : phi_take_input(phi, wire.from->block);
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

static void receive_value(Wire arrival, LLVMValueRef phi)
{
    phi_add_input(phi, arrival.routes[0].value, arrival.from->block);
    narrate(&(Narration){
        .rule = "rebuild-phi",
        .summary = N_("Give {0} its input from {1}"),
        .why = N_("A PHI has one input for each edge into its block. {1} is a new predecessor of "
                  "{2}, and brings {3}."),
        .words = {say(phi), say_block(arrival.from->block),
                  say_block(LLVMGetInstructionParent(phi)), say(arrival.routes[0].value)},
    });
}

void rebuild_phis(const Plan *plan, GPtrArray *phis)
{
    for (guint index = 0; index < plan->stops->len; index++) {
        const Stop *stop = plan_stop(plan, index);
        LLVMValueRef phi = LLVMGetFirstInstruction(stop->block);
        for (; LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi)) {
            for (guint i = 0; i < stop->passed->len; i++)
                carry_value(stop->passed->pdata[i], index, phi, phis);
            for (guint i = 0; i < stop->arrivals->len; i++) {
                Wire arrival = g_array_index(stop->arrivals, Wire, i);
                if (arrival.from->inputs)
                    receive_value(arrival, phi);
            }
        }
    }
}
