/* Inserts the Flow blocks, each with the PHIs that say where control is bound.
 *
 * Until a later Flow block takes it, a wire points at the first stop that it leads to. */
#include "passes/narration.h"
#include "passes/ssa/updater.h"
#include "passes/structurizecfg/phases.h"
#include "passes/structurizecfg/rewire.h"

static Wire input_of(const Junction *flow, guint index)
{
    return g_array_index(flow->inputs, Wire, index);
}

static void take_input(const Plan *plan, const Junction *flow, Wire input)
{
    bool both_edges = !input.from->inputs && input.n_routes == 2;

    if (both_edges)
        replace_terminator(input.from->block, flow->block);
    else
        redirect_edges(input.from->block, plan_stop(plan, input.routes[0].stop)->block,
                       flow->block);
}

static LLVMValueRef predicate_on(const Plan *plan, Wire wire, guint stop, LLVMTypeRef bit)
{
    const Route *route = wire_find_route(wire, stop);
    bool inverted = plan_stop(plan, stop)->kind == STOP_REPEAT;

    if (route && wire.n_routes > 1)
        return route->predicate;
    return LLVMConstInt(bit, (route != NULL) != inverted, false);
}

/* "run.else" where it is tested, and "run.else.Flow2" on the way there. */
static char *name_predicate(const Stop *stop, Junction *flow, const Route *route)
{
    g_autofree char *name =
        name_after_block(stop->kind == STOP_REPEAT ? "leave" : "run", stop->block);

    if (flow->decides && route == junction_wire(flow).routes)
        return g_steal_pointer(&name);
    return name_after_block(name, flow->block);
}

/* Returns whether it took a PHI. */
static bool build_predicate(const Plan *plan, Junction *flow, Route *route, GPtrArray *phis)
{
    const Stop *stop = plan_stop(plan, route->stop);
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(LLVMBasicBlockAsValue(flow->block)));
    LLVMTypeRef bit = LLVMInt1TypeInContext(context);

    if (flow->inputs->len == 1) {
        route->predicate = predicate_on(plan, input_of(flow, 0), route->stop, bit);
        return false;
    }

    g_autofree char *name = name_predicate(stop, flow, route);
    route->predicate = ssa_add_phi(flow->block, bit, name);
    g_ptr_array_add(phis, route->predicate);
    for (guint i = 0; i < flow->inputs->len; i++) {
        Wire input = input_of(flow, i);
        phi_add_input(route->predicate, predicate_on(plan, input, route->stop, bit),
                      input.from->block);
    }
    return true;
}

static const char *say_inputs(const Junction *flow)
{
    g_autofree LLVMValueRef *blocks = g_new(LLVMValueRef, flow->inputs->len);

    for (guint i = 0; i < flow->inputs->len; i++)
        blocks[i] = LLVMBasicBlockAsValue(input_of(flow, i).from->block);
    return say_list(blocks, flow->inputs->len);
}

static const Narration join_words = {
    .rule = "insert-join",
    .summary = N_("Insert {0} to join {1}"),
    .why = N_("These blocks lie inside an `if`, which must end in a single block. So their edges "
              "meet in {0} before they meet the edge that skips them."),
};

static const Narration guard_words = {
    .rule = "insert-flow",
    .summary = N_("Insert {0} to run or skip {2}"),
    .why = N_("Control that comes from {1} may be bound for {2} or for a later block. It now all "
              "passes through {0}, where {3} says whether {2} runs."),
};

static const Narration latch_words = {
    .rule = "close-loop",
    .summary = N_("Insert {0} to end the loop at {2}"),
    .why = N_("A structured loop has one back edge and one exit, both at its end. Every way round "
              "or out of the loop now passes through {0}, where {3} says whether to leave."),
};

static void insert_flow_block(const Plan *plan, Junction *flow, guint number, GPtrArray *phis)
{
    Route *routes = junction_wire(flow).routes;
    const Stop *stop = plan_stop(plan, routes[0].stop);
    LLVMBasicBlockRef last = input_of(flow, 0).from->block;
    g_autofree char *name = number > 0 ? g_strdup_printf("Flow%u", number) : g_strdup("Flow");

    flow->block = add_block_after(last, name);
    g_autoptr(IrBuilder) builder = builder_at_end(flow->block, LLVMGetBasicBlockTerminator(last));
    for (guint i = 0; i < flow->inputs->len; i++)
        take_input(plan, flow, input_of(flow, i));

    Narration narration = join_words;
    if (flow->decides) {
        LLVMBasicBlockRef onward = plan_stop(plan, routes[1].stop)->block;
        bool repeats = stop->kind == STOP_REPEAT;
        build_predicate(plan, flow, &routes[0], phis);
        LLVMBuildCondBr(builder, routes[0].predicate, repeats ? onward : stop->block,
                        repeats ? stop->block : onward);
        narration = repeats ? latch_words : guard_words;
        narration.words[2] = say_block(stop->block);
        narration.words[3] = say(routes[0].predicate);
    } else {
        LLVMBuildBr(builder, stop->block);
    }
    narration.words[0] = say_block(flow->block);
    narration.words[1] = say_inputs(flow);
    narrate(&narration);
}

static void carry_predicates(const Plan *plan, Junction *flow, GPtrArray *phis)
{
    Wire output = junction_wire(flow);

    for (guint r = 0; r < output.n_routes; r++) {
        Route *route = &output.routes[r];
        const Stop *stop = plan_stop(plan, route->stop);
        if (!route->asked || route->predicate || !build_predicate(plan, flow, route, phis))
            continue;
        narrate(&(Narration){
            .rule = "carry-predicate",
            .summary = stop->kind == STOP_REPEAT
                           ? N_("Remember in {0} whether to leave the loop at {1}")
                           : N_("Remember in {0} whether to run {1}"),
            .why = N_("A later Flow block decides that. Once the edges into {0} have merged, only "
                      "a PHI such as {2} can tell which one control came by."),
            .point = N_("among the PHIs at the top of the block"),
            .words = {say_block(flow->block), say_block(stop->block), say(route->predicate)},
        });
    }
}

void insert_flow_blocks(const Plan *plan, guint first_number, GPtrArray *phis)
{
    guint number = first_number;

    for (guint i = 0; i < plan->junctions->len; i++) {
        Junction *junction = plan->junctions->pdata[i];
        if (!junction->inputs)
            continue;
        insert_flow_block(plan, junction, number++, phis);
        carry_predicates(plan, junction, phis);
    }
}
