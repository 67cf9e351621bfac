/* Reads off the old branches when control is bound for each stop that a Flow block will test.
 *
 * Most edges say it by being taken, and the predicate is a constant on each. A branch's condition
 * is needed only where both of its edges become one wire. A predicate is poison only if that
 * condition is, and then the old branch was undefined too. */
#include "passes/common/insertion.h"
#include "passes/common/values.h"
#include "passes/narration.h"
#include "passes/structurizecfg/phases.h"

/* A Flow block's inputs must supply the predicate that it tests, and those it passes on. */
static void ask_inputs(Junction *flow)
{
    Wire output = junction_wire(flow);

    output.routes[0].asked |= flow->decides;
    for (guint i = 0; i < flow->inputs->len; i++) {
        Wire input = g_array_index(flow->inputs, Wire, i);
        for (guint r = 0; input.n_routes > 1 && r < input.n_routes; r++)
            input.routes[r].asked = wire_find_route(output, input.routes[r].stop)->asked;
    }
}

static bool is_two_way(LLVMValueRef terminator)
{
    return LLVMIsABranchInst(terminator) && LLVMIsConditional(terminator) &&
           LLVMGetSuccessor(terminator, 0) != LLVMGetSuccessor(terminator, 1);
}

static void narrate_edge(LLVMValueRef branch, const Stop *stop)
{
    Narration narration = {
        .rule = "gather-predicate",
        .summary = N_("{0} leads to {1}"),
        .why = stop->kind == STOP_REPEAT
                   ? N_("This is a back edge. One Flow block will decide whether the loop at {1} "
                        "goes round again, so it must learn that control came this way.")
                   : N_("A Flow block will decide whether {1} runs, so it must learn that "
                        "control came this way."),
        .words = {say_block(LLVMGetInstructionParent(branch)), say_block(stop->block)},
        .subjects = &branch,
        .n_subjects = 1,
    };

    if (is_two_way(branch)) {
        narration.words[2] = say(LLVMGetCondition(branch));
        narration.summary = LLVMGetSuccessor(branch, 0) == stop->block
                                ? N_("{0} leads to {1} if {2} is true")
                                : N_("{0} leads to {1} if {2} is false");
    }
    narrate(&narration);
}

static LLVMValueRef invert_condition(LLVMValueRef branch, const Stop *stop)
{
    LLVMValueRef condition = LLVMGetCondition(branch);
    g_autoptr(IrBuilder) builder = insertion_builder(insertion_before(branch), branch);
    g_autofree char *name = value_derive_name(condition, "not");
    LLVMValueRef inverse = LLVMBuildNot(builder, condition, name);

    narrate(&(Narration){
        .rule = "invert-condition",
        .summary = N_("Invert {0}"),
        .why = stop->kind == STOP_REPEAT
                   ? N_("The end of the loop at {1} will ask whether to leave it. That is {2}, "
                        "as the loop goes round again when {0} is true.")
                   : N_("A Flow block will ask whether to run {1}. That is {2}, as {1} follows "
                        "when {0} is false."),
        .point = N_("above the branch that it stands in for"),
        .words = {say(condition), say_block(stop->block), say(inverse)},
    });
    return inverse;
}

static void gather_from_block(const Plan *plan, Junction *junction)
{
    LLVMValueRef branch = LLVMGetBasicBlockTerminator(junction->block);
    Wire output = junction_wire(junction);
    LLVMValueRef inverse = NULL;

    for (guint r = 0; r < output.n_routes; r++) {
        Route *route = &output.routes[r];
        const Stop *stop = plan_stop(plan, route->stop);
        if (stop->tested)
            narrate_edge(branch, stop);
        if (!route->asked)
            continue;
        bool inverted = (LLVMGetSuccessor(branch, 0) == stop->block) == (stop->kind == STOP_REPEAT);
        if (inverted && !inverse)
            inverse = invert_condition(branch, stop);
        route->predicate = inverted ? inverse : LLVMGetCondition(branch);
    }
}

void gather_predicates(const Plan *plan)
{
    for (guint i = plan->junctions->len; i-- > 0;) {
        Junction *junction = plan->junctions->pdata[i];
        if (junction->inputs)
            ask_inputs(junction);
    }
    for (guint i = 0; i < plan->junctions->len; i++) {
        Junction *junction = plan->junctions->pdata[i];
        if (!junction->inputs)
            gather_from_block(plan, junction);
    }
}
