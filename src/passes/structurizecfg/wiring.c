/* Decides where Flow blocks go. It walks the stops, holding the wires that have no end yet.
 * Where some of those are bound for the next stop and some are not, one branch must part them. */
#include "passes/structurizecfg/phases.h"

/* A wire that skips some stops, and comes back into play at stop `end`. */
typedef struct {
    Wire wire;
    guint end;
} Bypass;

typedef struct {
    Plan *plan;
    GArray *open;     /* Wire */
    GArray *bypasses; /* the innermost last */
} Wiring;

static Wire open_wire(const Wiring *wiring, guint index)
{
    return g_array_index(wiring->open, Wire, index);
}

static void open_only(Wiring *wiring, Wire wire)
{
    g_array_set_size(wiring->open, 0);
    g_array_append_val(wiring->open, wire);
}

/* Ends the open wires in a new Flow block, whose own wire is then the only open one. */
static Junction *bundle(Wiring *wiring)
{
    Junction *flow = plan_add_junction(wiring->plan, NULL);

    wiring->plan->n_flow_blocks++;
    flow->inputs = g_array_copy(wiring->open);
    for (guint i = 0; i < wiring->open->len; i++) {
        Wire input = open_wire(wiring, i);
        for (guint r = 0; r < input.n_routes; r++)
            junction_add_route(flow, input.routes[r].stop);
    }

    Wire output = junction_wire(flow);
    for (guint r = 0; r < output.n_routes; r++)
        g_ptr_array_add(plan_stop(wiring->plan, output.routes[r].stop)->passed, flow);
    open_only(wiring, output);
    return flow;
}

static bool all_bound_for(const Wiring *wiring, guint stop)
{
    for (guint i = 0; i < wiring->open->len; i++) {
        Wire wire = open_wire(wiring, i);
        if (wire.n_routes > 1 || wire.routes[0].stop != stop)
            return false;
    }
    return true;
}

/* Leaves open one wire, bound for the stop, and returns one with all the other routes. A block's
 * own branch serves if control can come no other way. */
static Wire part(Wiring *wiring, Stop *stop)
{
    if (wiring->open->len > 1 || open_wire(wiring, 0).from->inputs)
        stop->tested = bundle(wiring)->decides = true;

    /* Routes are in the order of stops, and no open one leads to an earlier stop. */
    Wire all = open_wire(wiring, 0);
    open_only(wiring, (Wire){all.from, all.routes, 1});
    return (Wire){all.from, all.routes + 1, all.n_routes - 1};
}

static void arrive(Wiring *wiring, Stop *stop)
{
    g_array_append_vals(stop->arrivals, wiring->open->data, wiring->open->len);
    g_array_set_size(wiring->open, 0);
}

static void leave_member(Wiring *wiring, guint index)
{
    Plan *plan = wiring->plan;
    const Member *member = region_member(plan->region, index);
    CfgNodes successors = cfg_graph_successors(plan->region->graph, index);
    guint n_blocks = member->inner ? member->inner->leaving->len : 1;

    for (guint i = 0; i < n_blocks; i++) {
        Junction *junction = plan_add_junction(
            plan, member->inner ? member->inner->leaving->pdata[i] : member->block);
        for (guint s = 0; s < successors.count; s++) {
            guint to = successors.nodes[s];
            junction_add_route(junction, to > index ? plan->run_stop[to] : plan->repeat_stop[to]);
        }
        Wire wire = junction_wire(junction);
        g_array_append_val(wiring->open, wire);
    }
}

/* Each `if` gets a join of its own: the wire that skipped it meets one wire from inside. */
static void end_bypasses(Wiring *wiring, guint stop)
{
    while (wiring->bypasses->len > 0) {
        Bypass bypass = g_array_index(wiring->bypasses, Bypass, wiring->bypasses->len - 1);
        if (bypass.end != stop)
            return;
        if (wiring->open->len > 1)
            bundle(wiring);
        g_array_append_val(wiring->open, bypass.wire);
        g_array_set_size(wiring->bypasses, wiring->bypasses->len - 1);
    }
}

static void wire_stop(Wiring *wiring, guint index)
{
    Stop *stop = plan_stop(wiring->plan, index);

    end_bypasses(wiring, index);
    if (stop->kind == STOP_REPEAT) {
        Wire onward = part(wiring, stop);
        arrive(wiring, stop);
        open_only(wiring, onward);
        return;
    }
    if (!all_bound_for(wiring, index))
        g_array_append_vals(wiring->bypasses, &(Bypass){part(wiring, stop), stop->end}, 1);
    arrive(wiring, stop);
    if (stop->kind == STOP_RUN)
        leave_member(wiring, stop->member);
}

void plan_wires(Plan *plan)
{
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(Wire));
    g_autoptr(GArray) bypasses = g_array_new(FALSE, FALSE, sizeof(Bypass));
    Wiring wiring = {plan, open, bypasses};

    for (guint index = 0; index < plan->stops->len; index++)
        wire_stop(&wiring, index);
}
