/* explain-structurizecfg: rewrites control flow so that it consists of nothing but sequences,
 * `if` without `else`, and loops that end in their only exit. A GPU needs that, as it runs many
 * threads through the same instructions and can only switch some of them off for a while.
 *
 * Start at structurize_function(), at the bottom. plan.h explains the idea. */
#include "passes/common/unreachable.h"
#include "passes/narration.h"
#include "passes/passes.h"
#include "passes/structurizecfg/phases.h"

static GPtrArray *survey(LLVMValueRef function)
{
    g_autoptr(Flow) flow = flow_new(function);
    g_autoptr(CfgLoops) loops = cfg_loops_new(flow->graph, flow->dominators);
    GPtrArray *regions = find_regions(flow, loops);

    find_obstacles(regions, flow, loops);
    return regions;
}

static bool has_obstacle(const GPtrArray *regions)
{
    for (guint i = 0; i < regions->len; i++) {
        if (((const Region *)regions->pdata[i])->obstacle.kind != OBSTACLE_NONE)
            return true;
    }
    return false;
}

/* Leaves only two-way branches and one exit, except in regions that will be declined. */
static bool prepare(LLVMValueRef function, GPtrArray *phis)
{
    g_autoptr(GPtrArray) regions = survey(function);
    unsigned n_blocks = LLVMCountBasicBlocks(function);

    if (!has_obstacle(regions))
        delete_unreachable_blocks(function, N_("No path leads there from the entry, so that code "
                                               "has no place in any region."));

    bool changed = LLVMCountBasicBlocks(function) != n_blocks;
    for (guint i = 0; i < regions->len; i++) {
        const Region *region = regions->pdata[i];
        if (region->obstacle.kind != OBSTACLE_NONE)
            continue;
        changed |= lower_switches(region);
        if (!region->exit)
            changed |= unify_exits(function, phis);
    }
    return changed;
}

static void narrate_structured(const Region *region)
{
    narrate(&(Narration){
        .rule = "already-structured",
        .summary = N_("The region from {0} to {1} is already structured"),
        .why = N_("Each of its branches either skips the blocks that come next, or ends a loop as "
                  "its only back edge and its only exit. It needs no Flow block."),
        .words = {say_block(region->entry), say_block(region->exit)},
        .subjects = (LLVMValueRef[]){LLVMBasicBlockAsValue(region->entry)},
        .n_subjects = 1,
    });
}

/* Returns how many Flow blocks it took. */
static guint structurize_region(Region *region, guint n_earlier_flow_blocks, GPtrArray *phis)
{
    g_autoptr(Plan) plan = plan_new(region);

    order_stops(plan);
    plan_wires(plan);
    if (plan->n_flow_blocks == 0) {
        narrate_structured(region);
    } else {
        narrate_order(plan);
        gather_predicates(plan);
        insert_flow_blocks(plan, n_earlier_flow_blocks, phis);
        rebuild_phis(plan, phis);
    }

    const GArray *last = plan_stop(plan, plan->stops->len - 1)->arrivals;
    for (guint i = 0; i < last->len; i++)
        g_ptr_array_add(region->leaving, g_array_index(last, Wire, i).from->block);
    return plan->n_flow_blocks;
}

static bool structurize_regions(const GPtrArray *regions, GPtrArray *phis)
{
    guint n_flow_blocks = 0;

    for (guint i = 0; i < regions->len; i++) {
        Region *region = regions->pdata[i];
        if (region_is_straight(region)) {
            region_keep(region);
        } else if (region->obstacle.kind != OBSTACLE_NONE) {
            narrate_obstacle(region);
            region_keep(region);
        } else {
            n_flow_blocks += structurize_region(region, n_flow_blocks, phis);
        }
    }
    return n_flow_blocks > 0;
}

static bool structurize_function(LLVMValueRef function, bool before_fix)
{
    if (decline_function(function))
        return false;

    g_autoptr(GPtrArray) phis = g_ptr_array_new();
    bool changed = prepare(function, phis);
    g_autoptr(GPtrArray) regions = survey(function);
    changed |= structurize_regions(regions, phis);
    if (!changed)
        return false;

    g_autoptr(Flow) flow = flow_new(function);
    if (!has_obstacle(regions))
        sort_blocks(flow);
    rebuild_ssa(flow, phis);
    simplify_phis(flow, phis, before_fix);
    return true;
}

const ExplainedPass explained_structurizecfg = {
    .name = "explain-structurizecfg",
    .description = N_("Turns control flow into nested ifs and loops, then simplifies the new PHIs"),
    .run_on_function = structurize_function,
};
