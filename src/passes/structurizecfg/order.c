/* Lines up a region's members so that only back edges point backwards, each loop stays together,
 * and each member is followed by those that it dominates, which can then be skipped along with it.
 *
 * That is a walk of the dominator tree, with one change: what follows a loop hangs from the loop's
 * header, after the loop's end, and not from the block in the loop that dominates it. */
#include "passes/common/ir-extras.h"
#include "passes/common/values.h"
#include "passes/narration.h"
#include "passes/structurizecfg/phases.h"

/* A member in the tree. Lists of children are linked by `next` and end at 0, which is the root. */
typedef struct {
    guint parent;
    guint inside; /* children */
    guint after;  /* children that follow the loop that it heads */
    guint next;
    bool in_loop; /* the walk has yet to end the loop that it heads */
} Branch;

/* Whether it can stay with its predecessor, like the body of `if (c) { …; break; }`. After the
 * loop, each such block would take a predicate in every Flow block on the way there. But a
 * convergent call must wait for the threads that are still in the loop. */
static bool is_side_exit(const Region *region, guint index, const CfgDominators *dominators)
{
    const Member *member = region_member(region, index);
    CfgNodes successors = cfg_graph_successors(region->graph, index);

    if (member->inner || cfg_graph_predecessors(region->graph, index).count > 1 ||
        successors.count > 1 || cfg_dominates(dominators, index, successors.nodes[0]))
        return false;
    LLVMValueRef row = LLVMGetFirstInstruction(member->block);
    while (row && !ir_is_convergent(row))
        row = LLVMGetNextInstruction(row);
    return !row;
}

static void hang(Branch *tree, const Region *region, guint member, const CfgDominators *dominators,
                 const CfgLoops *loops)
{
    guint parent = cfg_dominators_parent(dominators, member);
    guint *siblings = &tree[parent].inside;
    guint loop =
        is_side_exit(region, member, dominators) ? CFG_NONE : cfg_loops_innermost(loops, parent);

    for (; loop != CFG_NONE && !cfg_loop_contains(loops, loop, member);
         loop = cfg_loops_parent(loops, loop)) {
        parent = loop;
        siblings = &tree[loop].after;
    }
    tree[member].parent = parent;
    tree[member].next = *siblings;
    *siblings = member;
}

static Branch *build_tree(const Region *region)
{
    g_autoptr(CfgDominators) dominators = cfg_dominators_new(region->graph);
    g_autoptr(CfgLoops) loops = cfg_loops_new(region->graph, dominators);
    Branch *tree = g_new0(Branch, region->members->len);

    tree[0].parent = CFG_NONE;
    /* Backwards, so that siblings end up in reverse post-order. */
    for (guint member = region->members->len; member-- > 0;) {
        tree[member].in_loop = cfg_loops_innermost(loops, member) == member;
        if (member > 0)
            hang(tree, region, member, dominators, loops);
    }
    return tree;
}

void order_stops(Plan *plan)
{
    g_autofree Branch *tree = build_tree(plan->region);

    plan_add_stop(plan, STOP_RUN, 0);
    for (guint member = 0; member != CFG_NONE;) {
        Branch *branch = &tree[member];
        if (branch->inside) {
            member = branch->inside;
            branch->inside = tree[member].next;
            plan_add_stop(plan, STOP_RUN, member);
        } else if (branch->in_loop) {
            plan_add_stop(plan, STOP_REPEAT, member);
            branch->in_loop = false;
            branch->inside = branch->after;
        } else {
            plan_stop(plan, plan->run_stop[member])->end = plan->stops->len;
            member = branch->parent;
        }
    }
    plan_add_stop(plan, STOP_EXIT, plan->region->members->len);
}

void narrate_order(const Plan *plan)
{
    g_autoptr(GPtrArray) blocks = g_ptr_array_new();
    bool has_inner = false;

    for (guint i = 0; i < plan->stops->len; i++) {
        const Stop *stop = plan_stop(plan, i);
        if (stop->kind != STOP_RUN)
            continue;
        g_ptr_array_add(blocks, LLVMBasicBlockAsValue(stop->block));
        has_inner |= region_member(plan->region, stop->member)->inner != NULL;
    }
    narrate(&(Narration){
        .rule = "order-blocks",
        .summary = N_("Order the region from {0} to {1}"),
        .why = has_inner ? N_("Control enters only at {0} and leaves only for {1}. It will pass "
                              "{2} in this order, and skip what it is not bound for. An inner "
                              "region counts as its first block.")
                         : N_("Control enters only at {0} and leaves only for {1}. It will pass "
                              "{2} in this order, and skip what it is not bound for."),
        .words = {say_block(plan->region->entry), say_block(plan->region->exit), say_all(blocks)},
        .subjects = (LLVMValueRef *)blocks->pdata,
        .n_subjects = blocks->len,
    });
}

void sort_blocks(const Flow *flow)
{
    g_autoptr(GArray) order = cfg_graph_reverse_post_order(flow->graph, 0);
    bool moved = false;

    for (guint rank = 1; rank < order->len; rank++) {
        LLVMBasicBlockRef previous = flow->blocks[g_array_index(order, guint, rank - 1)];
        LLVMBasicBlockRef block = flow->blocks[g_array_index(order, guint, rank)];
        if (LLVMGetNextBasicBlock(previous) != block) {
            LLVMMoveBasicBlockAfter(block, previous);
            moved = true;
        }
    }
    if (!moved)
        return;
    narrate(&(Narration){
        .rule = "sort-blocks",
        .summary = N_("List the blocks in the order that they run"),
        .why = N_("No edge changes. The text now reads from top to bottom: a branch either skips "
                  "forwards or repeats a loop."),
    });
}
