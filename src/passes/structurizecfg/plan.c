#include "passes/structurizecfg/plan.h"

#include <stdlib.h>

static void clear_stop(gpointer data)
{
    Stop *stop = data;

    g_ptr_array_unref(stop->passed);
    g_array_unref(stop->arrivals);
}

static void free_junction(gpointer data)
{
    Junction *junction = data;

    g_array_unref(junction->routes);
    g_clear_pointer(&junction->inputs, g_array_unref);
    g_free(junction);
}

Plan *plan_new(const Region *region)
{
    Plan *plan = g_new0(Plan, 1);

    plan->region = region;
    plan->stops = g_array_new(FALSE, FALSE, sizeof(Stop));
    g_array_set_clear_func(plan->stops, clear_stop);
    plan->run_stop = g_new(guint, region->members->len + 1);
    plan->repeat_stop = g_new(guint, region->members->len);
    plan->junctions = g_ptr_array_new_with_free_func(free_junction);
    return plan;
}

void plan_free(Plan *plan)
{
    g_array_unref(plan->stops);
    g_free(plan->run_stop);
    g_free(plan->repeat_stop);
    g_ptr_array_unref(plan->junctions);
    g_free(plan);
}

guint plan_add_stop(Plan *plan, StopKind kind, guint member)
{
    Stop stop = {
        .kind = kind,
        .block =
            kind == STOP_EXIT ? plan->region->exit : region_member(plan->region, member)->block,
        .member = member,
        .passed = g_ptr_array_new(),
        .arrivals = g_array_new(FALSE, FALSE, sizeof(Wire)),
    };
    guint index = plan->stops->len;

    (kind == STOP_REPEAT ? plan->repeat_stop : plan->run_stop)[member] = index;
    g_array_append_val(plan->stops, stop);
    return index;
}

Stop *plan_stop(const Plan *plan, guint index)
{
    return &g_array_index(plan->stops, Stop, index);
}

Junction *plan_add_junction(Plan *plan, LLVMBasicBlockRef block)
{
    Junction *junction = g_new(Junction, 1);

    *junction = (Junction){block, g_array_new(FALSE, FALSE, sizeof(Route))};
    g_ptr_array_add(plan->junctions, junction);
    return junction;
}

void junction_add_route(Junction *junction, guint stop)
{
    Wire all = junction_wire(junction);
    guint place = all.n_routes;

    if (wire_find_route(all, stop))
        return;
    while (place > 0 && all.routes[place - 1].stop > stop)
        place--;
    g_array_insert_vals(junction->routes, place, &(Route){stop}, 1);
}

Wire junction_wire(Junction *junction)
{
    return (Wire){junction, (Route *)junction->routes->data, junction->routes->len};
}

static int compare_routes(const void *first, const void *second)
{
    return (int)((const Route *)first)->stop - (int)((const Route *)second)->stop;
}

Route *wire_find_route(Wire wire, guint stop)
{
    if (wire.n_routes == 0)
        return NULL;
    return bsearch(&(Route){stop}, wire.routes, wire.n_routes, sizeof(Route), compare_routes);
}
